/** The statements of a request, in the order that lets nobody into a blank cluster before its tables are whole. */
import type { RestoreConfig } from '../../shared/contract';
import { SQL_USER } from '../../shared/migrations';
import type { Reason } from '../../shared/reasons';
import { copyOf } from '../../shared/restore/copies';
import { keepingFunctions } from '../../shared/restore/keep';
import { tablesOf } from '../../shared/restore/relations';
import { bringFunctions, restoreFrom, restoreSection } from '../../shared/restore/send';
import { CODES, quoted, SqlError, unless, type Sql } from '../../shared/sql';
import { prepareUser } from '../migrations/user';
import type { Session } from '../runtime/context';
import { wantsAllTables, type Plan } from './plan';
import type { Progress } from './progress';

/** Without a type, only the successor of a lost cluster gets users and settings. */
export const takesAll = ({ request, implied, own }: RestoreConfig, { global }: Plan, { blank }: Progress): boolean =>
  global && request.type === 'all' && (!implied || (own === true && blank === true));

/** The users come back once more at the end. Until then no application can write, so a failed restore can be undone. */
export async function lockOut(sql: Sql): Promise<void> {
  for (const { name } of await sql<{ name: string }>('SELECT name FROM sys.users WHERE NOT superuser ORDER BY 1'))
    await sql(`DROP USER IF EXISTS ${quoted(name)}`).catch((cause: unknown) => {
      if (!(cause instanceof SqlError)) throw cause;
      // It owns a server or a publication.
      return sql(`ALTER USER ${quoted(name)} SET (password = NULL, jwt = NULL)`);
    });
}

const OWN = {
  analyzers:
    "SELECT 1 FROM information_schema.routines WHERE routine_type <> 'FUNCTION' AND routine_definition IS NOT NULL LIMIT 1",
  views: "SELECT 1 FROM information_schema.views WHERE table_schema NOT LIKE 'cdk8s_probe%' LIMIT 1",
};

/** CrateDB restores these only all at once, over the live ones. So unless they are asked for, there must be none. */
async function unlessOwn(sql: Sql, { snapshot }: Plan, section: keyof typeof OWN): Promise<Reason[]> {
  if ((await sql(OWN[section])).length > 0) return [{ code: 'restore-left-out', section }];
  await restoreSection(sql, snapshot, section.toUpperCase());
  return [];
}

/** Starts the restore of the tables, after what they need. */
export async function begin(sql: Sql, config: RestoreConfig, plan: Plan, progress: Progress): Promise<Reason[]> {
  const { request } = config;
  const { snapshot, global, parts } = plan;
  const renaming = progress.prefix ? { table: `${progress.prefix}$1` } : undefined;
  if (takesAll(config, plan, progress)) {
    await keepingFunctions(sql, false, async () => {
      await restoreFrom(sql, snapshot, 'ALL', renaming);
      if (progress.blank) await lockOut(sql);
    });
    return [];
  }
  const remarks: Reason[] = [];
  if (request.type === 'all' && !global) remarks.push({ code: 'restore-tables-only', snapshot: snapshot.name });
  else if (request.type === 'all') {
    await restoreSection(sql, snapshot, 'UDFS', false);
    remarks.push(...(await unlessOwn(sql, plan, 'analyzers')));
  }
  for (const section of ['udfs', 'analyzers'])
    if (request.sections.includes(section)) await restoreSection(sql, snapshot, section.toUpperCase());
  if (wantsAllTables(request)) await restoreFrom(sql, snapshot, 'TABLES', renaming);
  else if (parts.length > 0) await restoreFrom(sql, snapshot, parts, renaming);
  return remarks;
}

export async function supplyFunctions(
  { sql }: Session,
  { request }: RestoreConfig,
  plan: Plan,
  prefix?: string,
): Promise<void> {
  // Such a request has restored them all.
  if (request.type === 'all' && plan.global) return;
  await bringFunctions(
    sql,
    plan.snapshot,
    plan.global,
    tablesOf(plan.parts).map((name) => copyOf(name, prefix)),
  );
}

/** A view works only while its owner exists. A role serves, and nobody can log in as one. */
async function supplyOwners(session: Session): Promise<void> {
  const { sql, config } = session;
  const owners = await sql<{ owner: string }>(
    `SELECT DISTINCT owner FROM information_schema.views WHERE owner NOT IN (SELECT name FROM sys.users)
     AND owner NOT IN (SELECT name FROM sys.roles) ORDER BY 1`,
  );
  for (const { owner } of owners) {
    if (owner === SQL_USER) await prepareUser(session);
    // The next steps of converge create those.
    else if (owner !== 'system' && !config.principals.some(({ name }) => name === owner)) {
      await sql(`CREATE ROLE ${quoted(owner)}`).catch(unless(CODES.roleExists));
      await sql(`GRANT DQL TO ${quoted(owner)}`);
    }
  }
}

/** Restores what comes after the tables. */
export async function finish(
  session: Session,
  config: RestoreConfig,
  plan: Plan,
  progress: Progress,
): Promise<Reason[]> {
  const { sql } = session;
  const { type, sections } = config.request;
  const isAll = takesAll(config, plan, progress);
  if (type === 'metadata') await restoreSection(sql, plan.snapshot, 'METADATA');
  if ((isAll && progress.blank) || sections.includes('users') || sections.includes('privileges'))
    await restoreSection(sql, plan.snapshot, 'USERMANAGEMENT');
  if (sections.includes('views')) await restoreSection(sql, plan.snapshot, 'VIEWS');
  const isImplied = type === 'all' && plan.global && !isAll;
  const remarks = isImplied ? await unlessOwn(sql, plan, 'views') : [];
  if (isImplied || sections.includes('views')) await supplyOwners(session);
  return remarks;
}
