/** The user that runs migrations and scheduled SQL. It is never dropped, since a view stops working without its owner. */
import { randomBytes } from 'node:crypto';
import { runsBefore } from '../../shared/cluster-state';
import { LEDGER_SCHEMA, SQL_USER } from '../../shared/migrations';
import { CODES, unless, type Login } from '../../shared/sql';
import { Stuck } from '../../shared/step-error';
import type { Session } from '../runtime/context';

/** Makes the user what it should be, with a new password that only the lease's holder knows, and proves that it can log in. */
export async function prepareUser({ sql }: Session): Promise<Login> {
  const login = { user: SQL_USER, password: randomBytes(24).toString('hex') };
  await sql(`CREATE USER ${SQL_USER}`).catch(unless(CODES.roleExists));
  await sql(`REVOKE AL FROM ${SQL_USER}`);
  await sql(`DENY DQL, DML, DDL ON SCHEMA ${LEDGER_SCHEMA} TO ${SQL_USER}`);
  await sql(`DENY DML ON SCHEMA sys TO ${SQL_USER}`);
  await sql(`GRANT DQL, DML, DDL TO ${SQL_USER}`);
  // A limit that is meant for the cluster's clients would break a statement off halfway. Before 5.9, a user has no settings.
  if (!(await runsBefore(sql, '5.9'))) await sql(`ALTER USER ${SQL_USER} SET (statement_timeout = '0')`);
  if (!(await runsBefore(sql, '6.0'))) await sql(`ALTER USER ${SQL_USER} SET (insert_select_fail_fast = true)`);
  await sql(`ALTER USER ${SQL_USER} SET (password = ?)`, [login.password]);

  const [probe] = await sql<{ answer: string }>('SELECT ?::TEXT AS answer', [], {
    ...login,
    stmt: 'SELECT current_user',
  });
  const answer = Buffer.from(probe?.answer ?? '', 'base64').toString();
  if (!answer.includes(`[["${SQL_USER}"]]`)) throw new Stuck({ code: 'sql-login-refused', detail: answer.trim() });
  return login;
}
