/** What `plan` takes statements to do to names, beside what CrateDB does. */
import { expect } from 'vitest';
import { Catalog } from '../../lib/sql/catalog';
import { stories } from './support/story';

const story = stories('catalog');
const PIN = '"routing.allocation.exclude.node_name"';
const pinOf = "coalesce(nullif(settings['routing']['allocation']['exclude']['node_name'], ''), '-')";

const STATEMENTS = [
  `CREATE TABLE s.a (v INT, day INT) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day) WITH (${PIN} = 'first')`,
  'CREATE TABLE s."B" (v INT, PRIMARY KEY (v)) CLUSTERED INTO 1 SHARDS',
  'CREATE TABLE IF NOT EXISTS s.a (other INT)',
  'CREATE VIEW s.v AS SELECT v FROM s.a',
  'ALTER TABLE s.v RENAME TO w',
  'ALTER CLUSTER SWAP TABLE s.a TO s."B"',
  'ALTER TABLE s."B" RENAME TO c',
  'INSERT INTO s.c VALUES (1, 1)',
  `ALTER TABLE s.c PARTITION (day = 1) SET (${PIN} = 'own')`,
  `ALTER TABLE ONLY s.c SET (${PIN} = 'later')`,
  `ALTER TABLE s.c SET (${PIN} = 'all')`,
  `ALTER TABLE ONLY s.c RESET (${PIN})`,
  `ALTER TABLE s.c RESET (${PIN})`,
  'ALTER CLUSTER SWAP TABLE s.c TO s.a WITH (drop_source = true)',
  'DROP VIEW IF EXISTS s.x, s.w',
  'DROP TABLE s.a',
];

story('names', 'after each statement, both have the same tables, views, partition columns and pins', async (db) => {
  const catalog = new Catalog();
  for (const sql of STATEMENTS) {
    await db.sql(sql);
    catalog.apply({ line: 1, sql });
    const real = await db.column(
      `SELECT concat_ws(' ', 's.' || table_name, if(table_type = 'VIEW', 'view', 'table'), coalesce(partitioned_by[1], '-'), ${pinOf})
       FROM information_schema.tables WHERE table_schema = 's' ORDER BY 1`,
    );
    const pin = (settings?: Record<string, string>) => settings?.[PIN.slice(1, -1)] ?? '-';
    const known = catalog.relations.map(
      ([name, { kind, partitionedBy, settings }]) =>
        `${name} ${kind} ${partitionedBy?.[0] ?? '-'} ${pin(settings?.get(''))}`,
    );
    expect(known.sort(), sql).toEqual(real);
    const partitions = catalog.relations.flatMap(([, { settings }]) => settings?.get('day=1') ?? []);
    if (partitions.length > 0)
      expect(partitions.map(pin), sql).toEqual(
        await db.column(`SELECT ${pinOf} FROM information_schema.table_partitions`),
      );
  }
});
