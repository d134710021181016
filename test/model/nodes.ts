/** The two CrateDB nodes of a run, each a cluster of its own, on one folder of stores. */
import { setTimeout as sleep } from 'node:timers/promises';
import { quoted, sqlOver, type Sql } from '../../sidecar/shared/sql';
import { LocalCluster } from '../recorded/support/crate';
import { until } from '../support/process';
import type { Content } from './content';
import { TABLES } from './steps';

/** A restore from a damaged store may never end. Once it has outlasted the first wait, it gets the second. */
const [PATIENCE_MS, STALLED_MS] = [15_000, 200];

export class Node {
  readonly sql: Sql = sqlOver((body) =>
    this.cluster.post(body, 60).catch((cause: unknown) => {
      throw new Error(`No answer to ${body}`, { cause });
    }),
  );

  private patience = PATIENCE_MS;

  constructor(readonly cluster: LocalCluster) {
    cluster.heap = '512m';
    cluster.checksPasswords = false;
  }

  /** Waits while a restore or a shard is under way, which is all the sleeping that a task's pause needs. */
  async settle() {
    const query = `SELECT (SELECT count(*) FROM sys.snapshot_restore)
      + (SELECT count(*) FROM sys.allocations WHERE current_state = 'INITIALIZING') AS busy`;
    for (const end = Date.now() + this.patience; Date.now() < end; await sleep(20))
      if ((await this.sql<{ busy: number }>(query))[0]!.busy === 0) return void (this.patience = PATIENCE_MS);
    this.patience = STALLED_MS;
  }

  /** The statement returns before the shards have a node. */
  async open(table: string) {
    await this.sql(`ALTER TABLE doc.${table} OPEN`);
    await until(`${table} to open`, async () => !(await this.read('doc')).broken, 30);
  }

  /** What the schema's tables hold. It reads around shards that do not start, for which a query would wait. */
  async read(schema: string): Promise<{ content: Content; broken: boolean }> {
    const found = await this.sql<{ name: string }>(
      "SELECT table_name AS name FROM information_schema.tables WHERE table_schema = ? AND table_name = ANY(?) AND table_type = 'BASE TABLE'",
      [schema, TABLES],
    );
    const lost = await this.sql<{ name: string; owner: string; ident: string }>(
      `SELECT table_name AS name, table_schema AS owner, partition_ident AS ident FROM sys.allocations
       WHERE "primary" AND current_state <> 'STARTED' AND (table_schema <> 'proof') = ?`,
      [schema !== 'proof'],
    );
    const content = found.map(({ name }) => name);
    for (const { name } of found) {
      const idents = lost.filter((shard) => shard.owner === schema && shard.name === name).map(({ ident }) => ident);
      if (name === 'notes' && idents.length > 0) continue;
      const days = idents.length > 0 ? await this.daysBesides(schema, idents) : undefined;
      if (days?.length === 0) continue;
      const table = quoted(schema, name);
      if (!days) await this.sql(`REFRESH TABLE ${table}`);
      for (const day of days ?? []) await this.sql(`REFRESH TABLE ${table} PARTITION (day = ${day})`);
      const path = name === 'notes' ? 'id::TEXT' : "date_format('%Y-%m-%d', day) || '/' || id::TEXT";
      const filter = days ? ` WHERE day IN (${days.join(', ')})` : '';
      for (const row of await this.sql<{ path: string }>(`SELECT ${path} AS path FROM ${table}${filter}`))
        content.push(`${name}/${row.path}`);
    }
    return { content: content.sort(), broken: lost.length > 0 };
  }

  private async daysBesides(schema: string, idents: string[]) {
    const rows = await this.sql<{ day: number }>(
      `SELECT values['day']::BIGINT AS "day" FROM information_schema.table_partitions
       WHERE table_schema = ? AND table_name = 'events' AND NOT partition_ident = ANY(?)`,
      [schema, idents],
    );
    return rows.map(({ day }) => day);
  }
}

export class Nodes {
  readonly first = new Node(new LocalCluster());
  readonly second = new Node(new LocalCluster(this.first.cluster.stores));
  /** No two clusters of a run have one id, since a node's log of statements outlasts them. */
  clusters = 0;

  async start() {
    await Promise.all([this.first, this.second].map(({ cluster }) => cluster.start(1)));
  }

  async reset() {
    await this.second.cluster.wipe();
    await this.first.cluster.reset();
  }

  async stop() {
    await this.second.cluster.stop();
    await this.first.cluster.stop();
  }
}
