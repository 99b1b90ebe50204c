import { Injectable } from '@nestjs/common';
import { hash, verify } from '@node-rs/argon2';
import { randomToken } from '@stagedoor/gate';
import { Column, DataSource, Entity, PrimaryColumn } from 'typeorm';
import { PersonRow } from '../person/person.view';
import { Throttle } from './throttle';

@Entity('passwords')
export class PasswordRow {
  @PrimaryColumn('text') person!: string;
  @Column('text') hash!: string;
}

/** argon2id with the library's defaults. */
export function hashPassword(password: string): Promise<string> {
  return hash(password);
}

@Injectable()
export class Passwords {
  private readonly throttle = new Throttle();
  /** Checked in place of a missing hash, so that the time taken does not tell which addresses have accounts. */
  private readonly decoy = hashPassword(randomToken());

  constructor(private readonly database: DataSource) {}

  /** The person whose address and password these are, if any. */
  async owner(email: string, password: string, address: string): Promise<string | undefined> {
    const forgive = this.throttle.attempt(email, address);
    const stored = await this.database.manager
      .createQueryBuilder(PasswordRow, 'password')
      .innerJoin(PersonRow, 'person', 'person.id = password.person AND person.email = :email', { email })
      .getOne();
    if (!(await verify(stored?.hash ?? (await this.decoy), password))) return undefined;
    forgive();
    return stored?.person;
  }
}
