/** The statements that change one user or role. Each is tried whatever came of the others. */
import type { Principal } from '../../shared/contract';
import { log } from '../../shared/log';
import type { Reason } from '../../shared/reasons';
import { CODES, hasCode, quoted, SqlError } from '../../shared/sql';
import { Attempts, StepError, triesFor } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import { generate } from './generate';
import { clause, describe, ledgerGuards, privilegeChanges, readingRights, type HeldPrivilege } from './grants';
import type { Passwords } from './passwords';

export interface Existing {
  readonly name: string;
  readonly kind: Principal['kind'];
  readonly jwt?: Principal['jwt'] | null;
  readonly granted_roles: readonly { role: string }[] | null;
}

/** CrateDB keeps a role that someone holds, and a user who owns a publication, a subscription or a server. */
const STILL_IN_USE = /as it is granted on|needs to be dropped first/;

/** The changes of one pass, from what the database held when the pass began. */
export class Changes {
  readonly attempts = new Attempts();
  readonly remarks: Reason[] = [];
  readonly absentRelations = new Set<string>();
  /** The password that each user is known to have. */
  readonly passwords = new Map<string, string>();
  private readonly session: Session;
  private readonly existing: ReadonlyMap<string, Existing>;
  private readonly privileges: readonly HeldPrivilege[];

  constructor(session: Session, existing: ReadonlyMap<string, Existing>, privileges: readonly HeldPrivilege[]) {
    this.session = session;
    this.existing = existing;
    this.privileges = privileges;
  }

  attempt(name: string, change: string, action: () => Promise<unknown>): Promise<boolean> {
    return this.attempts.run(() =>
      action().catch((cause: unknown) => {
        if (!(cause instanceof SqlError)) throw cause;
        throw new StepError({ code: 'change-refused', name, change, detail: cause.message }, triesFor(cause));
      }),
    );
  }

  async grant({ name, privileges, roles }: Principal): Promise<void> {
    const { sql } = this.session;
    const { grant, denied } = privilegeChanges(this.privilegesOf(name), privileges);
    if (denied.length > 0) this.remarks.push({ code: 'grant-denied', name, privileges: denied.map(describe) });
    for (const privilege of grant) {
      await this.attempt(name, `grant ${describe(privilege)}`, () =>
        sql(`GRANT ${clause(privilege)} TO ${quoted(name)}`).catch((cause: unknown) => {
          if (!hasCode(cause, CODES.relationUnknown, CODES.schemaUnknown)) throw cause;
          this.absentRelations.add(privilege.path.join('.'));
        }),
      );
    }
    for (const role of roles.filter((each) => !this.rolesOf(name).includes(each)))
      await this.attempt(name, `grant the role ${role}`, () => sql(`GRANT ${quoted(role)} TO ${quoted(name)}`));
  }

  async guardLedger(name: string, wanted: Principal | undefined): Promise<void> {
    for (const stmt of ledgerGuards(name, this.privilegesOf(name), wanted?.privileges ?? []))
      await this.attempt(name, 'close the ledger', () => this.session.sql(stmt));
  }

  /** A view reads with its owner's privileges. So an owner that leaves keeps those to read, as its own in place of its roles'. */
  async keepReading(owner: Principal): Promise<Principal> {
    const { name } = owner;
    const lineage = new Set([name]);
    for (const each of lineage) for (const role of this.rolesOf(each)) lineage.add(role);
    const rights = readingRights(this.privileges, lineage);
    for (const right of rights.filter(({ grantee }) => grantee !== name))
      await this.attempt(name, `keep ${describe(right)}`, () =>
        this.session.sql(`${right.state} ${clause(right)} TO ${quoted(name)}`),
      );
    return { ...owner, privileges: rights };
  }

  async revoke({ name, privileges, roles }: Principal): Promise<void> {
    const { sql } = this.session;
    for (const privilege of privilegeChanges(this.privilegesOf(name), privileges).revoke)
      await this.attempt(name, `revoke ${describe(privilege)}`, () =>
        sql(`REVOKE ${clause(privilege)} FROM ${quoted(name)}`),
      );
    for (const role of this.rolesOf(name).filter((each) => !roles.includes(each)))
      await this.attempt(name, `revoke the role ${role}`, () => sql(`REVOKE ${quoted(role)} FROM ${quoted(name)}`));
  }

  async setLogin({ name, kind, password, generate: generated, jwt }: Principal, passwords: Passwords): Promise<void> {
    if (kind !== 'user') return;
    const setJwt = (value: unknown): Promise<unknown> =>
      this.session.sql(`ALTER USER ${quoted(name)} SET (jwt = ?)`, [value]);
    await this.attempt(name, 'set the password', async () => {
      if (!password) return passwords.remove(name);
      if (generated) await generate(this.session, password, generated.rotate);
      this.passwords.set(name, await passwords.set(name, password));
    });
    const current = this.existing.get(name)?.jwt;
    if ((['iss', 'username', 'aud'] as const).every((field) => (current?.[field] ?? undefined) === jwt?.[field]))
      return;
    await this.attempt(name, 'set the JWT login', async () => {
      // CrateDB takes a user's own issuer and name for a duplicate, so they are cleared first.
      if (current) await setJwt(null);
      if (jwt) await setJwt(jwt);
    });
  }

  /** Returns whether it is gone. */
  async drop({ name, kind }: Principal): Promise<boolean> {
    let gone = false;
    await this.attempt(name, `drop the ${kind}`, async () => {
      try {
        await this.session.sql(`DROP ${kind.toUpperCase()} IF EXISTS ${quoted(name)}`);
        log.info(`Dropped the ${kind} ${name}.`);
        gone = true;
      } catch (cause) {
        if (!(cause instanceof SqlError && STILL_IN_USE.test(cause.message))) throw cause;
        this.remarks.push({ code: 'not-dropped', name, kind, detail: cause.message });
      }
    });
    return gone;
  }

  private privilegesOf(name: string): HeldPrivilege[] {
    return this.privileges.filter(({ grantee }) => grantee === name);
  }

  private rolesOf(name: string): string[] {
    return (this.existing.get(name)?.granted_roles ?? []).map(({ role }) => role).sort();
  }
}
