/**
 * From 6.3 on, CrateDB replaces no function and refuses none that exists. It adds the new body beside the old one,
 * which stays in force, and reports success.
 */
import type { SqlStatement } from '../../shared/migrations';
import { SqlError, type Sql } from '../../shared/sql';
import { Stuck } from '../../shared/step-error';
import type { Entry, Outcome } from './ledger';

/** What the entry of a statement expects if its function was dropped just before it. */
const DROPPED = 'dropped';

async function isDoubled(sql: Sql, path: readonly string[]): Promise<boolean> {
  const doubled = await sql(
    `SELECT specific_name FROM information_schema.routines WHERE routine_schema = ? AND routine_name = ?
     GROUP BY 1 HAVING count(*) > 1 ORDER BY 1`,
    path,
  );
  return doubled.length > 0;
}

/**
 * Drops a function only once it is doubled. CrateDB has accepted the new body by then, so a mistake in that leaves the
 * old one in place. It gives what the entry expects.
 */
export async function clearFunction(sql: Sql, { place }: Entry, statement: SqlStatement): Promise<string | undefined> {
  const { path, replaces } = statement.defines!;
  if (!replaces || !(await isDoubled(sql, path))) return undefined;
  await sql(`DROP FUNCTION IF EXISTS ${statement.sql.slice(replaces[0], replaces[1])}`).catch((cause: unknown) => {
    throw cause instanceof SqlError ? new Stuck({ code: 'function-kept', place, detail: cause.message }) : cause;
  });
  return DROPPED;
}

/** The outcome of a statement that CrateDB calls done, if it has had no effect. A void one is sent again. */
export async function checkFunction(sql: Sql, entry: Entry, { defines }: SqlStatement): Promise<Outcome | undefined> {
  if (!defines || entry.expects === DROPPED || !(await isDoubled(sql, defines.path))) return undefined;
  return defines.replaces
    ? { state: 'void' }
    : { state: 'failed', error: 'the function exists, and keeps its old body. Write CREATE OR REPLACE FUNCTION' };
}
