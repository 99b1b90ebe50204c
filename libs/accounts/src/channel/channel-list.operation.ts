import { Catalogue, query, Relay } from '@stagedoor/gate';
import {
  checkRights,
  demandOf,
  listOf,
  pageFrom,
  paging,
  reachableSeats,
  type Authority,
  type Seat,
} from '@stagedoor/kernel';
import { z } from 'zod';

const ChannelSummary = z.object({
  id: z.string(),
  name: z.string(),
  role: z.string().describe('The user’s role in the channel.'),
  write: z.boolean().describe('Whether Write & change is on for you here.'),
  appsPaused: z.boolean().describe('Whether every app is paused here.'),
  rights: z.array(z.string()).describe('The rights that you hold here. Those that write also need `write`.'),
  features: z.array(z.string()).describe('The features that are on here.'),
  tools: z.array(z.string()).describe('The tools that you can use here now.'),
});

export const listChannels = query({
  name: 'channel_list',
  title: 'List channels',
  summary: 'List the channels that you can reach, and what you may do in each. Start here.',
  input: z.strictObject(paging),
  output: listOf(ChannelSummary),
  guard: 'no-channel',
  callers: ['person', 'app'],
  async handle(page, { work, authorities, use }) {
    const summaries = [];
    for (const authority of authorities) {
      for (const seat of reachableSeats(authority)) {
        const summary = summarise(seat, authority, use(Catalogue));
        const relayed = await use(Relay).toolsFor(work, { ...authority, seats: [seat] });
        summaries.push({ ...summary, tools: [...summary.tools, ...relayed.map(({ name }) => name)] });
      }
    }
    return pageFrom(summaries, page);
  },
});

function summarise(seat: Seat, authority: Authority, catalogue: Catalogue): z.input<typeof ChannelSummary> {
  const { channel, name, role, features } = seat;
  const here = { ...authority, seats: [seat] };
  return {
    id: channel,
    name,
    role: role.title,
    appsPaused: seat.appsPaused ?? false,
    write: !checkRights(here, { channel, needs: [], writes: true }),
    rights: role.rights.filter((right) => authority.grant?.rights.includes(right) ?? true),
    features: [...features],
    tools: catalogue
      .openTo('app')
      .filter((tool) => tool.guard !== 'no-channel' && !checkRights(here, demandOf(tool, channel)))
      .map((tool) => tool.name),
  };
}
