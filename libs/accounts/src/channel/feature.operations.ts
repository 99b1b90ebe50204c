import { Catalogue, command, query } from '@stagedoor/gate';
import { ALL_FEATURES, ChannelRef, FEATURES, Id, listOf, Nothing, paging, toPage } from '@stagedoor/kernel';
import { LessThan } from 'typeorm';
import { z } from 'zod';
import { personIn } from '../person/person';
import { channels, featuresOn, switchFeature, withhold, type Channel } from './channel';
import { MemberRow } from './channel.view';
import { channelIn } from './seats';

const FeatureName = z.enum(ALL_FEATURES);
const Features = z.array(
  z.object({ feature: FeatureName, title: z.string(), on: z.boolean(), withheld: z.boolean() }),
);

/** The features that have an operation, and `feature:mcp_server`, which is the door to them all. */
function featuresOf({ features, withheld }: Channel, catalogue: Catalogue): z.input<typeof Features> {
  const used = catalogue
    .openTo('person', 'app')
    .map(({ guard }) => typeof guard === 'object' && guard.feature);
  return ALL_FEATURES.filter((feature) => feature === 'feature:mcp_server' || used.includes(feature)).map(
    (feature) => ({
      feature,
      title: FEATURES[feature],
      on: featuresOn({ features, withheld }).includes(feature),
      withheld: withheld.includes(feature),
    }),
  );
}

const listFeatures = query({
  name: 'feature_list',
  title: 'List a channel’s features',
  summary: 'Say which of a channel’s features are on, and which the admin withholds.',
  input: z.strictObject({ channel: ChannelRef }),
  output: z.object({ features: Features }),
  guard: { permission: 'channel:read', feature: null },
  callers: ['person'],
  handle: async ({ channel }, { work, use }) => ({
    features: featuresOf(await channelIn(work, channel), use(Catalogue)),
  }),
});

const setFeature = command({
  name: 'feature_set',
  title: 'Switch a feature',
  summary: 'Switch one of a channel’s features on or off, for people and apps alike.',
  input: z.strictObject({ channel: ChannelRef, feature: FeatureName, on: z.boolean() }),
  output: Nothing,
  guard: { permission: 'channel:edit', feature: null },
  callers: ['person'],
  async handle({ channel, feature, on }, { work }) {
    await work.change(channels, channel, switchFeature(feature, on));
    return {};
  },
});

const listAllChannels = query({
  name: 'admin_channel_list',
  title: 'List all channels',
  summary: 'List every channel, with its owner and its features.',
  input: z.strictObject(paging),
  output: listOf(
    z.object({ id: z.string(), name: z.string(), owner: z.string(), members: z.int(), features: Features }),
  ),
  guard: 'admin',
  callers: ['person'],
  async handle({ limit, after }, { db, work, use }) {
    const where = { owner: true, ...(after !== undefined && { channel: LessThan(after) }) };
    const owners = await db.find(MemberRow, { where, order: { channel: 'DESC' }, take: limit + 1 });
    const summaries = owners.map(async ({ channel: id, person }) => {
      const channel = await channelIn(work, id);
      const owner = (await personIn(work, person)).name;
      return {
        id,
        name: channel.name,
        owner,
        members: channel.members.size,
        features: featuresOf(channel, use(Catalogue)),
      };
    });
    return toPage(await Promise.all(summaries), limit);
  },
});

const withholdFeature = command({
  name: 'admin_feature_withhold',
  title: 'Withhold a feature',
  summary:
    'Keep a feature off in a channel whatever its owner says, or cease to. Never `feature:mcp_server`.',
  input: z.strictObject({ channel: Id, feature: FeatureName, withheld: z.boolean() }),
  output: Nothing,
  guard: 'admin',
  callers: ['person'],
  async handle({ channel, feature, withheld }, { work }) {
    work.attribute({ channel });
    await work.change(channels, channel, withhold(feature, withheld));
    return {};
  },
});

export const featureOperations = [listFeatures, setFeature, listAllChannels, withholdFeature];
