import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Migrations only go forward: the way back is a backup. Their SQL must run on PostgreSQL 15. */
export abstract class SqlMigration implements MigrationInterface {
  protected abstract readonly sql: string;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(this.sql);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations cannot be reverted.'));
  }
}
