import { Injectable } from '@nestjs/common';
import { Budgets, randomToken } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { Refusal } from '@stagedoor/kernel';
import { Column, DataSource, Entity, PrimaryColumn } from 'typeorm';
import { people } from '../person/person';
import { PersonRow } from '../person/person.view';
import { guess } from '../sign-in/throttle';
import { hash, verify } from './argon';

@Entity('passwords')
export class PasswordRow {
  @PrimaryColumn('text') person!: string;
  @Column('text') hash!: string;
}

/** It goes with an event in the person's stream. */
export async function storePassword(work: Work, person: string, password: string): Promise<void> {
  const row = { person, hash: await hash(password) };
  work.write((db) => db.upsert(PasswordRow, row, ['person']));
}

@Injectable()
export class Passwords {
  /** Checked in place of a missing hash, so that the time taken does not tell which addresses have accounts. */
  private readonly decoy = hash(randomToken());

  constructor(
    private readonly database: DataSource,
    private readonly budgets: Budgets,
  ) {}

  /** The person whose address and password these are, if any. */
  async owner(work: Work, email: string, password: string, address: string): Promise<string | undefined> {
    const db = this.database.manager;
    const person = (await db.findOneBy(PersonRow, { email }))?.id ?? '';
    // The stream is loaded before the hash, so a password that changes meanwhile moves the fence.
    await work.load(people, person);
    const stored = await db.findOneBy(PasswordRow, { person });

    const charges = guess('sign-in', email, address);
    await this.budgets.spendOnce(work, ...charges);
    if (!(await verify(stored?.hash ?? (await this.decoy), password))) return undefined;
    await this.budgets.refund(work, charges);
    return stored?.person;
  }

  async confirm(work: Work, person: string, password: string): Promise<void> {
    const charges = guess('confirmation', person, person);
    await this.budgets.spendOnce(work, ...charges);
    const stored = await this.database.manager.findOneBy(PasswordRow, { person });
    if (!stored || !(await verify(stored.hash, password)))
      throw new Refusal('wrong_credentials', 'The password is wrong.');
    await this.budgets.refund(work, charges);
  }
}
