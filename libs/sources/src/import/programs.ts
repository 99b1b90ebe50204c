import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { describeIssues, type Program } from '@stagedoor/gate';
import { z } from 'zod';
import { placeholderIn, serversIn } from './client-config';

const Entry = z.object({
  command: z.string().trim().min(1),
  args: z.array(z.coerce.string()).default([]),
  env: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String)).default({}),
  cwd: z.string().default('.'),
});

/** The operator's stdio servers. Each runs in the file's own folder, unless it names another. */
export async function readPrograms(file: string | undefined): Promise<Map<string, Program>> {
  if (file === undefined) return new Map();
  const programs = new Map<string, Program>();
  for (const [name, entry] of serversIn(await readFile(file, 'utf8'))) {
    const { data, error } = Entry.safeParse(entry);
    if (error) throw new Error(`“${name}” is not a program. ${describeIssues(error.issues)}`);
    if (programs.has(name)) throw new Error(`“${name}” is there twice.`);
    const placeholder = placeholderIn(data);
    if (placeholder)
      throw new Error(`“${name}” has ${placeholder}, which Stagedoor does not fill in. Write the value.`);
    programs.set(name, { ...data, cwd: resolve(dirname(file), data.cwd) });
  }
  return programs;
}
