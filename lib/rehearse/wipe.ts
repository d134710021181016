/** Makes a server blank again, which is much quicker than starting another. */
import { quoted, SqlError, type Sql } from '../../sidecar/shared/sql';

export const USER_SCHEMAS = "NOT IN ('sys', 'information_schema', 'pg_catalog')";

const BLOCKS = ['read_only', 'read_only_allow_delete', 'metadata', 'read', 'write'];

/** For `.catch`, where CrateDB may say no. */
export function unlessRefused(cause: unknown): never[] {
  if (cause instanceof SqlError) return [];
  throw cause;
}

async function dropTable(sql: Sql, schema: string, name: string): Promise<void> {
  const table = schema === 'blob' ? `BLOB TABLE ${quoted(name)}` : `TABLE ${quoted(schema, name)}`;
  await sql(`DROP ${table}`).catch(async () => {
    for (const change of ['OPEN', ...BLOCKS.map((block) => `SET ("blocks.${block}" = false)`), 'OPEN'])
      await sql(`ALTER ${table} ${change}`).catch(unlessRefused);
    await sql(`DROP ${table}`);
  });
}

interface Kind {
  readonly what: string;
  /** Gives the arguments of `remove` for each. */
  readonly query: string;
  readonly remove: (sql: Sql, ...names: string[]) => Promise<unknown>;
}

/** In an order in which they can be removed. */
const KINDS: readonly Kind[] = [
  {
    what: 'foreign servers',
    query: 'SELECT foreign_server_name FROM information_schema.foreign_servers',
    remove: (sql, name) => sql(`DROP SERVER ${quoted(name)} CASCADE`),
  },
  {
    what: 'views',
    query: 'SELECT table_schema, table_name FROM information_schema.views',
    remove: (sql, ...path) => sql(`DROP VIEW ${quoted(...path)}`),
  },
  {
    what: 'tables',
    query: `SELECT table_schema, table_name FROM information_schema.tables WHERE table_schema ${USER_SCHEMAS}`,
    remove: dropTable,
  },
  {
    what: 'functions',
    query:
      "SELECT DISTINCT routine_schema, routine_name, substr(specific_name, char_length(routine_name) + 1) AS arguments FROM information_schema.routines WHERE routine_type = 'FUNCTION'",
    // Each argument gets a name, or CrateDB would read `double precision` as a name and a type.
    remove: (sql, schema, name, types) =>
      sql(
        `DROP FUNCTION ${quoted(schema, name)}${types.replaceAll('_array', '[]').replace(/[(,](?= ?[a-z"])/g, '$& a ')}`,
      ),
  },
  {
    what: 'analyzers',
    query:
      "SELECT routine_name FROM information_schema.routines WHERE routine_type = 'ANALYZER' AND routine_definition IS NOT NULL",
    remove: (sql, name) => sql(`DROP ANALYZER ${quoted(name)}`),
  },
  {
    what: 'schemas',
    query: `SELECT schema_name FROM information_schema.schemata WHERE schema_name ${USER_SCHEMAS} AND schema_name NOT IN ('doc', 'blob')`,
    // Before CrateDB had this statement, a schema went with its last table.
    remove: (sql, name) => sql(`DROP SCHEMA ${quoted(name)}`).catch(unlessRefused),
  },
  {
    what: 'repositories',
    query: 'SELECT name FROM sys.repositories',
    remove: (sql, name) => sql(`DROP REPOSITORY ${quoted(name)}`),
  },
  ...['users', 'roles'].map((what): Kind => ({
    what,
    query: `SELECT unnest(granted_roles['role']) AS granted, name FROM sys.${what}`,
    remove: (sql, role, name) => sql(`REVOKE ${quoted(role)} FROM ${quoted(name)}`),
  })),
  {
    what: 'users',
    query: 'SELECT name FROM sys.users WHERE NOT superuser',
    remove: (sql, name) => sql(`DROP USER ${quoted(name)}`),
  },
  { what: 'roles', query: 'SELECT name FROM sys.roles', remove: (sql, name) => sql(`DROP ROLE ${quoted(name)}`) },
];

/** The kinds of things that `wipe` would remove. */
export async function contentsOf(sql: Sql): Promise<string[]> {
  const found = await Promise.all(KINDS.map(async ({ what, query }) => ((await sql(query)).length > 0 ? what : [])));
  return [...new Set(found.flat())];
}

/** CrateDB lists a function without the length of a `VARCHAR(3)`, and drops it only with that. `signatures` has those. */
export async function wipe(sql: Sql, signatures: readonly string[] = []): Promise<void> {
  for (const { what, query, remove } of KINDS) {
    if (what === 'functions')
      for (const each of signatures) await sql(`DROP FUNCTION IF EXISTS ${each}`).catch(unlessRefused);
    for (const row of await sql<Record<string, string>>(query)) await remove(sql, ...Object.values(row));
  }
}
