import { SECOND } from '@stagedoor/kernel';
import pg from 'pg';
import {
  DataSource,
  DefaultNamingStrategy,
  MigrationExecutor,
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

/** Connects, and brings the schema up to date. */
export async function openDatabase({ connection, entities, migrations }: DatabaseOptions): Promise<Database> {
  const database = await new DataSource({
    type: 'postgres',
    driver: pg,
    extra: { connectionTimeoutMillis: 10 * SECOND, ...connection },
    entities: [...entities],
    migrations: [...migrations],
    namingStrategy: new SnakeCaseColumns(),
    installExtensions: false,
  }).initialize();
  try {
    await migrate(database);
    return database;
  } catch (error) {
    await database.destroy();
    throw error;
  }
}

/** The lock makes nodes that start together take turns. */
async function migrate(database: DataSource): Promise<void> {
  await database.transaction(async (db) => {
    await db.query(`SELECT pg_advisory_xact_lock(hashtextextended('stagedoor:migrations', 0))`);
    await new MigrationExecutor(database, db.queryRunner).executePendingMigrations();
  });
}
