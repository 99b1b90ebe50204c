import { rightsOf } from './groups';
import { ALL_RIGHTS, type Right } from './rights';

export interface Role {
  readonly title: string;
  readonly rights: readonly Right[];
}

const viewing = rightsOf(['read', 'chat_read', 'events_read', 'music_read']);

export const ROLES = {
  owner: { title: 'Owner', rights: ALL_RIGHTS },
  administrator: { title: 'Administrator', rights: ALL_RIGHTS.filter((right) => right !== 'channel:own') },
  moderator: {
    title: 'Moderator',
    rights: [...viewing, ...rightsOf(['chat_send', 'moderation']), 'music:control'],
  },
  viewer: { title: 'Viewer', rights: viewing },
} satisfies Record<string, Role>;

type RoleName = keyof typeof ROLES;

export function isBuiltIn(role: string): role is RoleName {
  return Object.hasOwn(ROLES, role);
}
