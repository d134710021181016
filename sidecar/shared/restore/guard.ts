/**
 * From 6.3, every RESTORE SNAPSHOT writes each foreign table of the snapshot over whatever has its name, and with views
 * each view. A table that is hit loses its rows. No system table lists those relations of a snapshot.
 */
import { shortHash } from '../naming';
import { CODES, quoted, SqlError, unless, type Sql } from '../sql';
import { Failed } from '../step-error';
import { isEarlier } from '../version';
import { anyOf, definitionOf, isSame, plainName, relations, sqlName, tableNamed, type Relation } from './relations';

const PROBE = 'cdk8s_probe';
const STATEMENT = /^\s*RESTORE SNAPSHOT ((?:"(?:[^"]|"")*"|[^\s"])+)\s+(TABLE\s|[\w\s,]*)/;

/**
 * Throws if the snapshot would write over one of `live`. CrateDB refuses, and names, a relation that a renaming sends
 * onto a view, before it changes anything. So the names at risk are sent onto views that are made for the purpose.
 */
async function probe(sql: Sql, source: string, what: string, live: readonly Relation[], id: string): Promise<void> {
  // Schemas and tables are renamed apart. A name that was found in another schema gets a view for each of its tables.
  const elsewhere: string[] = [];
  const made = new Set<string>();
  try {
    for (;;) {
      const apart = live.filter(({ table }) => elsewhere.includes(table));
      const targets = [['', PROBE], ...apart.flatMap(({ schema, table }) => [PROBE, table].map((to) => [schema, to]))];
      for (const view of targets.map(([schema, table]) => quoted(`${PROBE}_${id}_${schema}`, table!))) {
        if (!made.has(view)) await sql(`CREATE VIEW ${view} AS SELECT 1 AS x`).catch(unless(CODES.relationExists));
        made.add(view);
      }
      const hit = await sql(
        `RESTORE SNAPSHOT ${source} ${what} WITH (ignore_unavailable = true, schema_rename_pattern = ?,
         schema_rename_replacement = ?, table_rename_pattern = ?, table_rename_replacement = '${PROBE}')`,
        [
          `(?s)^(?:(${anyOf(apart.map(({ schema }) => schema))})|.*)$`,
          `${PROBE}_${id}_$1`,
          `^(?:${anyOf(live.map(({ table }) => table).filter((table) => !elsewhere.includes(table)))})$`,
        ],
      ).then(
        () => undefined,
        (cause: unknown) => {
          const name = cause instanceof SqlError && /Cannot restore relation `(.*?)` as `/s.exec(cause.message)?.[1];
          if (!name) throw cause;
          return tableNamed(name.replaceAll('"', ''));
        },
      );
      if (!hit) return;
      if (elsewhere.includes(hit.table) || live.some((each) => isSame(each, hit)))
        throw new Failed({ code: 'restore-would-overwrite', table: plainName(hit) });
      elsewhere.push(hit.table);
    }
  } finally {
    for (const view of made) await sql(`DROP VIEW IF EXISTS ${view}`);
  }
}

/** Gives the function that makes the foreign tables what they are now. They hold no rows, and their grants outlast them. */
async function keepForeignTables(sql: Sql, live: readonly Relation[]): Promise<() => Promise<void>> {
  const isForeign = ({ type }: Relation): boolean => type === 'FOREIGN';
  const before = new Map<string, string>();
  for (const each of live.filter(isForeign)) before.set(plainName(each), await definitionOf(sql, each));
  return async () => {
    for (const each of (await relations(sql)).filter(isForeign)) {
      const definition = before.get(plainName(each));
      if (definition && definition === (await definitionOf(sql, each))) continue;
      await sql(`DROP FOREIGN TABLE IF EXISTS ${sqlName(each)}`);
      if (definition) await sql(definition);
    }
  };
}

/**
 * Sends a RESTORE SNAPSHOT, unless it would write over a table or a view that it is not about. Only ALL and METADATA,
 * which bring the servers too, leave foreign tables behind.
 */
export async function sendRestore(sql: Sql, statement: string, args?: readonly unknown[]): Promise<void> {
  const nodes = await sql<{ version: string | null }>("SELECT version['number'] AS version FROM sys.nodes");
  if (nodes.every(({ version }) => version && isEarlier(version, '6.3'))) {
    await sql(statement, args);
    return;
  }
  const [, source = '', sections = ''] = STATEMENT.exec(statement) ?? [];
  const withViews = /\b(ALL|METADATA|VIEWS)\b/.test(sections);
  const live = await relations(sql);
  const atRisk = live.filter(
    ({ schema, type }) => !schema.startsWith(PROBE) && (type === 'BASE TABLE' || (type === 'VIEW' && !withViews)),
  );
  const putBack = await keepForeignTables(sql, live);
  let keeps = false;
  try {
    const what = withViews ? 'VIEWS' : `TABLE ${PROBE}.nothing`;
    // The views are named after the statement, so that another restore does not drop them under this one.
    if (atRisk.length > 0) await probe(sql, source, what, atRisk, shortHash([statement, args]));
    // A probe that passes has restored the views and foreign tables, which the statement would refuse to do again.
    await putBack();
    for (const view of withViews ? await relations(sql) : [])
      if (view.type === 'VIEW' && !view.schema.startsWith(PROBE) && !live.some((each) => isSame(each, view)))
        await sql(`DROP VIEW IF EXISTS ${sqlName(view)}`);
    await sql(statement, args);
    keeps = /\b(ALL|METADATA)\b/.test(sections);
  } finally {
    if (!keeps) await putBack();
  }
}
