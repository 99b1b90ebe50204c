import { SECOND } from '@stagedoor/kernel';
import pg from 'pg';
import {
  DataSource,
  DefaultNamingStrategy,
  MigrationExecutor,
  type EntityManager,
  type MigrationInterface,
  type ObjectType,
} from 'typeorm';

export interface DatabaseOptions {
  readonly connection: pg.PoolConfig;
  readonly entities: readonly ObjectType<unknown>[];
  readonly migrations: readonly (new () => MigrationInterface)[];
}

export type Database = DataSource;

class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(property: string): string {
    return property.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  }
}

/** It changes nothing. */
export function connectDatabase({ connection, entities, migrations }: DatabaseOptions): Promise<Database> {
  return new DataSource({
    type: 'postgres',
    driver: pg,
    extra: { connectionTimeoutMillis: 10 * SECOND, ...connection },
    entities: [...entities],
    migrations: [...migrations],
    namingStrategy: new SnakeCaseColumns(),
    installExtensions: false,
  }).initialize();
}

/** Within a transaction. The lock makes nodes that start together take turns. */
export async function migrate(db: EntityManager): Promise<void> {
  await db.query(`SELECT pg_advisory_xact_lock(hashtextextended('stagedoor:migrations', 0))`);
  const executor = new MigrationExecutor(db.dataSource, db.queryRunner);
  const known = db.dataSource.migrations.map(({ constructor }) => constructor.name);
  if ((await executor.getExecutedMigrations()).some(({ name }) => !known.includes(name)))
    throw new Error(
      'It was last used by a newer release of Stagedoor. Use that release, or restore a backup from this one.',
    );
  await executor.executePendingMigrations();
}
