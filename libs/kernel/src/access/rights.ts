/** Every right, with the words that finish "may …". */
export const RIGHTS = {
  'channel:read': 'see the channel',
  'connections:read': 'see the connected platforms',
  'automations:read': 'read automations and their runs',
  'overlays:read': 'read overlays',
  'widgets:read': 'read widgets',
  'extensions:read': 'read extensions',
  'bot:read': 'read the bot’s settings',
  'chat:read': 'read chat',
  'events:read': 'read channel events',
  'music:read': 'see what is playing',
  'sources:read': 'use the reading tools of sources',
  'chat:send': 'send chat messages',
  'music:control': 'control the music',
  'playlists:edit': 'edit playlists',
  'overlays:edit': 'edit overlays',
  'widgets:edit': 'edit widgets',
  'bot:edit': 'change the bot',
  'events:create': 'fire test events',
  'sources:write': 'use the writing tools of sources',
  'automations:create': 'create automations and change its own',
  'automations:execute': 'run automations',
  'chat:delete': 'delete chat messages',
  'chat:timeout': 'time viewers out',
  'chat:ban': 'ban viewers',
  'automations:edit': 'use webhooks and change anyone’s automations',
  'extensions:install': 'install extensions',
  'sources:risky': 'use the high-risk tools of sources',
  'apikeys:create': 'connect apps to the channel',
} as const;

export type Right = keyof typeof RIGHTS;

export const ALL_RIGHTS = Object.keys(RIGHTS) as Right[];
