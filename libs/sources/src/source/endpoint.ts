import { Injectable } from '@nestjs/common';
import { Keyring } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { notFound, Refusal } from '@stagedoor/kernel';
import { Column, DataSource, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';

const RESERVED =
  /^(host|connection|keep-alive|expect|content-.*|transfer-encoding|accept(-encoding)?|upgrade|mcp-.*)$/i;

export const Address = z
  .url({ protocol: /^https?$/, error: 'must be an http or https address' })
  .max(2000)
  .refine(
    (url) => !URL.parse(url)?.username && !URL.parse(url)?.password,
    'must not hold a password: put it in a header',
  );

export const HeaderSet = z
  .record(
    z.string(),
    z
      .string()
      .overwrite((value) => value.replaceAll('\u00a0', ' '))
      .trim()
      .max(8000)
      .regex(/^[\t -~]*$/, 'must be one line of ASCII'),
  )
  // Other clients' settings often state these two, which the protocol fixes.
  .overwrite((headers) =>
    Object.fromEntries(Object.entries(headers).filter(([name]) => !/^(accept|content-type)$/i.test(name))),
  )
  .superRefine((headers, context) => {
    const names = Object.keys(headers);
    if (names.length > 20) context.addIssue('must be at most 20');
    for (const name of names.filter((one) => !/^[\w!#$%&'*+.^`|~-]+$/.test(one) || RESERVED.test(one))) {
      context.addIssue(`“${name}” cannot be set as a header`);
    }
  });

export const OAuthClient = z.strictObject({
  id: z.string().trim().min(1).max(500),
  secret: z.string().trim().max(2000).optional(),
});

export interface HttpEndpoint {
  readonly url: string;
  /** Whether an admin entered it, so that it may be private. */
  readonly trusted: boolean;
  readonly headers: Record<string, string>;
  /** For a source whose authorization server registers no clients by itself. */
  readonly client?: z.output<typeof OAuthClient>;
}

export type Endpoint = HttpEndpoint | { readonly program: string };

@Entity('source_endpoints')
export class EndpointRow {
  @PrimaryColumn('text') source!: string;
  /** Encrypted. */
  @Column('text') endpoint!: string;
}

@Injectable()
export class Endpoints {
  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
  ) {}

  async of(source: string): Promise<Endpoint> {
    const row = await this.database.manager.findOneBy(EndpointRow, { source });
    if (!row) throw notFound('source');
    return this.keyring.decrypt('endpoint', row.endpoint) as Endpoint;
  }

  async httpOf(source: string): Promise<HttpEndpoint> {
    const endpoint = await this.of(source);
    if ('program' in endpoint)
      throw new Refusal('conflict', 'A program gets its credentials from the operator’s file.');
    return endpoint;
  }

  save(work: Work, source: string, endpoint: Endpoint): void {
    work.write((db) =>
      db.upsert(EndpointRow, { source, endpoint: this.keyring.encrypt('endpoint', endpoint) }, ['source']),
    );
  }
}
