import type { Right } from './rights';

export const GROUP_KINDS = ['default', 'read', 'write', 'high_risk'] as const;

/** What a person ticks when they consent. A group's name is also its OAuth scope. */
interface Group {
  readonly kind: (typeof GROUP_KINDS)[number];
  readonly title: string;
  readonly summary: string;
  readonly rights: readonly Right[];
}

const groups = {
  read: {
    kind: 'default',
    title: 'Read',
    summary: 'See your channels and how they are set up. Changes nothing.',
    rights: [
      'channel:read',
      'connections:read',
      'automations:read',
      'overlays:read',
      'widgets:read',
      'extensions:read',
      'bot:read',
    ],
  },
  chat_read: { kind: 'read', title: 'Read chat', summary: 'See what viewers write.', rights: ['chat:read'] },
  events_read: {
    kind: 'read',
    title: 'Read events',
    summary: 'See follows, subscriptions, cheers and raids.',
    rights: ['events:read'],
  },
  music_read: { kind: 'read', title: 'Read music', summary: 'See what is playing.', rights: ['music:read'] },
  sources_read: {
    kind: 'read',
    title: 'Read from sources',
    summary: 'Use the reading tools of added MCP servers.',
    rights: ['sources:read'],
  },
  chat_send: { kind: 'write', title: 'Send chat', summary: 'Write in your chat.', rights: ['chat:send'] },
  music_control: {
    kind: 'write',
    title: 'Control music',
    summary: 'Play, pause, skip and edit playlists.',
    rights: ['music:control', 'playlists:edit'],
  },
  overlays: {
    kind: 'write',
    title: 'Edit overlays',
    summary: 'Create and change overlays and widgets, show alerts, and get the URLs that show them.',
    rights: ['overlays:edit', 'widgets:edit'],
  },
  bot: {
    kind: 'write',
    title: 'Edit the bot',
    summary:
      'Change or remove commands, timed messages and filters. One that posts or moderates needs that right too.',
    rights: ['bot:edit'],
  },
  events_test: {
    kind: 'write',
    title: 'Fire test events',
    summary:
      'Pretend that a follow or a raid happened. Bot replies and automations that react to tests then really post in your chat, with [Test] in front, even without Send chat. They show on stream only if the app asks for that.',
    rights: ['events:create'],
  },
  sources_write: {
    kind: 'write',
    title: 'Write to sources',
    summary: 'Use the writing tools of added MCP servers.',
    rights: ['sources:write'],
  },
  automations: {
    kind: 'write',
    title: 'Build automations',
    summary:
      'Create and run automations, and change or delete the ones it made. No webhooks, OBS or Streamer.bot.',
    rights: ['automations:create', 'automations:execute'],
  },
  moderation: {
    kind: 'high_risk',
    title: 'Moderate chat',
    summary: 'Delete messages, time viewers out and ban them.',
    rights: ['chat:delete', 'chat:timeout', 'chat:ban'],
  },
  automations_admin: {
    kind: 'high_risk',
    title: 'Full control of automations',
    summary:
      'Create, run and change anyone’s automations, see webhook addresses, send webhooks, and control OBS and Streamer.bot.',
    rights: ['automations:create', 'automations:execute', 'automations:edit'],
  },
  extensions: {
    kind: 'high_risk',
    title: 'Install extensions',
    summary: 'Install, configure and remove extensions.',
    rights: ['extensions:install'],
  },
  sources_risky: {
    kind: 'high_risk',
    title: 'High-risk source tools',
    summary: 'Use the tools of added MCP servers that are classed as high-risk.',
    rights: ['sources:risky'],
  },
} satisfies Record<string, Group>;

export type GroupName = keyof typeof groups;

export const GROUPS: Readonly<Record<GroupName, Group>> = groups;

export const ALL_GROUPS = Object.keys(GROUPS) as GroupName[];

export function rightsOf(names: readonly GroupName[]): Right[] {
  return [...new Set(names.flatMap((name) => GROUPS[name].rights))];
}

export function isHighRisk(names: readonly GroupName[]): boolean {
  return names.some((name) => GROUPS[name].kind === 'high_risk');
}

/** The mildest group that holds a right: groups are declared from mild to risky. */
export function groupWith(right: Right): Group | undefined {
  return Object.values(GROUPS).find((group) => group.rights.includes(right));
}

/** Whether only a high-risk group holds it. */
export function isHighRiskRight(right: Right): boolean {
  return groupWith(right)?.kind === 'high_risk';
}
