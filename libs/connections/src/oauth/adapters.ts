import { later, now, SECOND } from '@stagedoor/kernel';
import Provider, { errors, type Adapter } from 'oidc-provider';
import type { DataSource } from 'typeorm';
import type { Grants } from './grants';
import type { OAuthRecords } from './records';
import type { Registrations } from './registrations';

const nothing = (): Promise<undefined> => Promise.resolve(undefined);

const forgetful: Adapter = {
  upsert: nothing,
  find: nothing,
  findByUid: nothing,
  findByUserCode: nothing,
  consume: nothing,
  destroy: nothing,
  revokeByGrantId: nothing,
};

/** How each of the library's models is stored. */
export function adapterFor(
  kind: string,
  records: OAuthRecords,
  grants: Grants,
  registrations: Registrations,
  database: DataSource,
): Adapter {
  // Codes and tokens are not destroyed one by one: they go in the commit that ends their connection.
  const stored: Adapter = {
    ...forgetful,
    upsert: (id, payload, seconds) => records.save(kind, id, payload, seconds),
    async find(id) {
      const record = await records.find(kind, id);
      return record && { ...record.payload, jti: id };
    },
  };

  switch (kind) {
    case 'Session':
      // People sign in with us. If the library remembered them too, it would skip consent the second time.
      return forgetful;
    case 'Grant':
      return {
        ...forgetful,
        find: (id) => grants.find(id),
        // Reuse is judged by `Grants` and `Rotation`, so the library destroys a grant only at `/revoke`.
        destroy: (id) => grants.end(id, 'app_signed_out'),
      };
    case 'Client':
      return { ...stored, upsert: (id, payload) => registrations.save(id, payload, Provider.ctx?.ip ?? '') };
    case 'AuthorizationCode':
      return {
        ...stored,
        consume: (code) => grants.redeem(code),
        // A used code never reads as expired, so that the library goes on to `consume`, which notices its reuse.
        async find(code) {
          const record = await records.find(kind, code);
          const unexpired = record?.usedAt && { exp: Math.ceil(now().getTime() / SECOND) + 60 };
          return record && { ...record.payload, ...unexpired, jti: code };
        },
      };
    case 'Interaction':
      return { ...stored, destroy: (id) => records.remove(kind, id) };
    case 'ReplayDetection':
      return {
        ...stored,
        // The library looks and then saves, which lets parallel copies of one assertion through.
        async upsert(id, payload, seconds = 0) {
          if (!(await records.add(database.manager, kind, id, payload, later(now(), seconds * SECOND)))) {
            throw new errors.InvalidClientAuth('client assertion tokens must only be used once');
          }
        },
      };
    default:
      return stored;
  }
}
