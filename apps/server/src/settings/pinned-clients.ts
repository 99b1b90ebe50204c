import { readFile } from 'node:fs/promises';
import { describeIssues, type Settings } from '@stagedoor/gate';
import { z } from 'zod';
import { failsTo, StartError } from '../start-error';

const Documents = z.array(
  z.looseObject({ client_id: z.url({ protocol: /^https$/ }), redirect_uris: z.array(z.string()).min(1) }),
);

export async function readPinnedClients(file: string | undefined): Promise<Settings['pinnedClients']> {
  if (file === undefined) return [];
  const json = await readFile(file)
    .then((bytes): unknown => JSON.parse(new TextDecoder().decode(bytes)))
    .catch(failsTo('read STAGEDOOR_PINNED_CLIENTS as JSON in UTF-8'));
  const { data, error } = Documents.safeParse(json);
  if (!error) return data;
  throw new StartError(
    `STAGEDOOR_PINNED_CLIENTS must hold a list of documents. ${describeIssues(error.issues)}`,
  );
}
