import type { Part } from '../manifest';

type Node = Part['nodes'][number];

export function say(id: string, text: string, everywhere = false): Node {
  return { id, type: 'chat_send', settings: { text, everywhere } };
}

/** Some nodes in a row, the last of which is answered in chat one way for yes and another for no. */
export function answered(
  steps: Node[],
  yes: string | Node,
  no: string,
  then: Node[] = [],
): Pick<Part, 'nodes' | 'edges'> {
  const ids = ['start', ...steps.map(({ id }) => id)];
  const from = ids.at(-1) ?? '';
  return {
    nodes: [...steps, ...then, typeof yes === 'string' ? say('yes', yes) : yes, say('no', no)],
    edges: [
      ...steps.map(({ id }, index) => ({ from: ids[index] ?? '', to: id })),
      ...[...then.map(({ id }) => id), 'yes'].map((to) => ({ from, to })),
      { from, to: 'no', when: 'no' },
    ],
  };
}

/** So that a crowd cannot flood the chat with answers. */
export const calm: Node = { id: 'calm', type: 'cooldown', settings: { seconds: '{{settings.cooldown}}' } };

export const cooldownSetting = {
  name: 'cooldown',
  title: 'Seconds between answers',
  type: 'number',
  default: 5,
  min: 1,
} as const;

export const levelSetting = {
  name: 'level',
  type: 'choice' as const,
  choices: ['viewer', 'subscriber', 'vip', 'moderator', 'broadcaster'],
  default: 'moderator',
};
