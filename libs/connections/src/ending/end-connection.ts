import type { Work } from '@stagedoor/journal';
import { connectionIn, cutOf } from '../connection/authority';
import { connections, type Connection } from '../connection/connection';
import { revoke, type ConnectionRule } from '../connection/connection.rules';
import { OAuthRow } from '../oauth/records';

/**
 * Applies a rule that may end a connection. Its codes and tokens go in the same commit. A lockout or a block that
 * has not yet been written to its stream comes first, so that nothing can be kept by disconnecting just after one.
 */
export async function endConnection(work: Work, id: string, rule: ConnectionRule): Promise<Connection> {
  const cut = await cutOf(work, await connectionIn(work, id));
  if (cut) await work.change(connections, id, revoke(cut.reason, cut));
  await work.change(connections, id, rule);
  const connection = await connectionIn(work, id);
  if (connection.ended) work.write((db) => db.delete(OAuthRow, { connection: id }));
  return connection;
}
