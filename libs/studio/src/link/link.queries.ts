import { query } from '@stagedoor/gate';
import { ChannelRef, listOf, paging, Time, untrusted, UNTRUSTED_NOTE } from '@stagedoor/kernel';
import { z } from 'zod';
import { LINK_STATES } from './link.tables';
import { Links } from './links';
import { LinkName, traitsOf } from './platforms';

/** A channel has one link to each platform at most, so there is never a second page. */
const input = z.strictObject({ channel: ChannelRef, ...paging });

const listLinks = query({
  name: 'channel_connections',
  title: 'List connected platforms',
  summary:
    'List the platforms that are connected to a channel, with what each supports, including those that need reconnection. Besides these, every channel has the practice chat.',
  input,
  output: listOf(
    z.object({
      platform: LinkName,
      title: z.string(),
      place: z.string().describe('The account or the room.'),
      state: z
        .enum(LINK_STATES)
        .describe('`connecting` heals by itself. `needs_reconnection` takes a person.'),
      detail: z.string().nullable().describe('What is wrong, if anything is.'),
      supports: z.array(z.string()),
    }),
  ),
  guard: { permission: 'connections:read', feature: 'feature:connections' },
  callers: ['person', 'app'],
  async handle({ channel }, { use }) {
    const items = (await use(Links).of(channel)).map((link) => {
      const { title, supports } = traitsOf(link.platform);
      return { ...link, title, supports: [...supports] };
    });
    return { items };
  },
});

const showStatus = query({
  name: 'channel_status',
  title: 'Show the stream’s status',
  summary: `List each platform’s last report on the stream. Platforms that have made none are left out, so an empty list says nothing about what is connected: channel_connections does. ${UNTRUSTED_NOTE}`,
  input,
  output: listOf(
    z.object({
      platform: LinkName,
      live: z.boolean().nullable(),
      viewers: z.int().nullable(),
      startedAt: Time.nullable(),
      reportedAt: Time,
      untrusted: untrusted({ title: z.string().nullable(), category: z.string().nullable() }),
    }),
  ),
  guard: { permission: 'channel:read', feature: 'feature:connections' },
  callers: ['person', 'app'],
  async handle({ channel }, { use }) {
    const items = (await use(Links).of(channel)).flatMap(({ platform, report }) => {
      if (!report) return [];
      const { live = null, viewers = null, startedAt = null, title = null, category = null, at } = report;
      return { platform, live, viewers, startedAt, reportedAt: at, untrusted: { title, category } };
    });
    return { items };
  },
});

export const linkQueries = [listLinks, showStatus];
