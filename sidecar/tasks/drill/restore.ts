/** Restores a snapshot into the throw-away node, and checks that every shard has come back. */
import { log } from '../../shared/log';
import { quoted, type Sql } from '../../shared/sql';
import { Failed } from '../../shared/step-error';
import type { NodeSettings } from './node';
import { clauseOf, drop, liftShardLimits, nodeFor, partsOf, type Part } from './placement';
import { nodeStarted, type DrillSession } from './session';
import { lostParts, settled, shardFailure, type Lost } from './shards';
import type { Source } from './snapshot';

/**
 * Not ALL or METADATA. Those also bring subscriptions and foreign servers, through which the node would call other
 * systems, and ALL brings the persistent settings, such as rules that keep shards off a node.
 */
const SECTIONS = 'VIEWS, UDFS, ANALYZERS, USERMANAGEMENT';

const RECOVERIES = '"cluster.routing.allocation.node_initial_primaries_recoveries"';

/** Every restore brings the snapshot's foreign tables, and the next one fails on them. */
async function dropForeignTables(sql: Sql): Promise<void> {
  const tables = await sql<{ schema: string; name: string }>(
    'SELECT foreign_table_schema AS "schema", foreign_table_name AS name FROM information_schema.foreign_tables ORDER BY 1, 2',
  );
  for (const { schema, name } of tables) await sql(`DROP FOREIGN TABLE ${quoted(schema, name)}`);
}

async function begin({ sql }: DrillSession, source: Source, what: string, args: unknown[] = []): Promise<void> {
  const snapshot = quoted(source.snapshot.repository, source.snapshot.name);
  await sql(`RESTORE SNAPSHOT ${snapshot} ${what} WITH (wait_for_completion = false)`, args);
  await dropForeignTables(sql);
}

/** No shard is placed until the tables' limits are lifted. One that only waits for its turn has not failed. */
async function restoreTables(session: DrillSession, source: Source, what: string, args?: unknown[]): Promise<void> {
  const { sql } = session;
  await sql(`SET GLOBAL TRANSIENT ${RECOVERIES} = 0`);
  await begin(session, source, what, args);
  await liftShardLimits(sql);
  await sql(`RESET GLOBAL ${RECOVERIES}`);
  await settled(session, source.snapshot.name);
}

const idOf = ({ schema, name, ident }: Lost | Part): string => JSON.stringify([schema, name, ident || null]);

/** The parts that have failed, by the node that each asks for. It throws if another node would not help one of them. */
async function pinnedParts(sql: Sql, snapshot: string): Promise<Map<string, Part[]>> {
  const lost = await lostParts(sql);
  const parts = new Map((lost.length > 0 ? await partsOf(sql) : []).map((part) => [idOf(part), part]));
  const byNode = new Map<string, Part[]>();
  const broken: Lost[] = [];
  for (const each of lost) {
    const part = parts.get(idOf(each));
    const node = JSON.stringify(part && each.misplaced ? nodeFor(part.rules) : {});
    if (node === '{}') broken.push(each);
    else byNode.set(node, [...(byNode.get(node) ?? []), part!]);
  }
  if (broken.length > 0) throw await shardFailure(sql, snapshot, broken);
  return byNode;
}

/** What is restored already stays, since CrateDB starts a primary that is on its disk whatever the rules say. */
async function restoreAs(session: DrillSession, source: Source, node: string, parts: readonly Part[]): Promise<void> {
  log.info(`Restarting the node with ${node}, for ${parts.length} table(s) or partition(s) that ask for that.`);
  for (const part of parts) await drop(session.sql, part);
  await session.node.restart(JSON.parse(node) as NodeSettings);
  await nodeStarted(session);
  await settled(session, source.snapshot.name);
  const clauses = parts.map(clauseOf);
  const args = clauses.flatMap(([, values]) => values);
  await restoreTables(session, source, `TABLE ${clauses.map(([clause]) => clause).join(', ')}`, args);
}

/** Returns the number of tables that have come back. */
export async function restoreBackup(session: DrillSession, source: Source): Promise<number> {
  const { sql, drill } = session;
  const { name: snapshot, tables: held } = source.snapshot;
  const wanted = drill.tables.length > 0 ? drill.tables.map((table) => table.join('.')) : held;
  const demand = (present: readonly string[]): void => {
    const found = new Set(present);
    const tables = wanted.filter((table) => !found.has(table));
    if (tables.length > 0) throw new Failed({ code: 'drill-tables-missing', snapshot, tables });
  };
  demand(held);

  await begin(session, source, SECTIONS);
  const listed = drill.tables.map((table) => quoted(...table)).join(', ');
  await restoreTables(session, source, listed ? `TABLE ${listed}` : 'TABLES');
  for (const [node, parts] of await pinnedParts(sql, snapshot)) await restoreAs(session, source, node, parts);

  const lost = await lostParts(sql);
  if (lost.length > 0) throw await shardFailure(sql, snapshot, lost);
  const tables = await sql<{ name: string }>(
    `SELECT table_schema || '.' || table_name AS name FROM information_schema.tables
     WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog') ORDER BY 1`,
  );
  demand(tables.map(({ name }) => name));
  return wanted.length;
}
