import { describe, expect } from 'vitest';
import { sendRestore } from '../../sidecar/shared/restore/guard';
import { isEarlier } from '../../sidecar/shared/version';
import { sqlOf } from './support/restore';
import { stories, type Story } from './support/story';

const story = stories('restore-guard');
const names = (db: Story) =>
  db.column(
    "SELECT table_schema || '.' || table_name || ' ' || table_type FROM information_schema.tables WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog') ORDER BY 1",
  );
const OTHER = `RESTORE SNAPSHOT "r"."s" TABLE other WITH (table_rename_replacement = 'back', wait_for_completion = true)`;

async function withForeignTables(db: Story) {
  await db.sql(
    "CREATE REPOSITORY r TYPE fs WITH (location = 'r')",
    "CREATE SERVER IF NOT EXISTS s FOREIGN DATA WRAPPER jdbc OPTIONS (url 'jdbc:postgresql://127.0.0.1:1/')",
    'CREATE FOREIGN TABLE customers (id INT) SERVER s',
    'CREATE FOREIGN TABLE remote.other (id INT) SERVER s',
    'CREATE TABLE other (id INT) CLUSTERED INTO 1 SHARDS',
    'CREATE VIEW report AS SELECT id FROM other',
    'CREATE SNAPSHOT r.s ALL WITH (wait_for_completion = true)',
    'DROP FOREIGN TABLE customers, remote.other',
    'DROP VIEW report',
  );
}

describe.skipIf(isEarlier(process.env.CRATEDB_VERSION ?? '6.3', '6.3'))('from 6.3', () => {
  story('foreign', 'a foreign table of the snapshot never replaces the table that now has its name', async (db) => {
    await withForeignTables(db);
    await db.sql('CREATE TABLE customers (id INT) CLUSTERED INTO 1 SHARDS', 'INSERT INTO customers VALUES (1)');
    await db.sql('CREATE FOREIGN TABLE remote.other (newer INT) SERVER s');
    const before = await names(db);
    await expect(sendRestore(sqlOf(db), OTHER)).rejects.toThrow('named doc.customers');
    expect(await names(db)).toEqual(before);

    await db.sql('ALTER TABLE customers RENAME TO aside');
    await sendRestore(sqlOf(db), OTHER);
    await db.sql('ALTER TABLE aside RENAME TO customers', 'REFRESH TABLE customers');
    expect(await names(db)).toEqual(['doc.back BASE TABLE', ...before]);
    expect(await db.column('SELECT id FROM customers')).toEqual([1]);
    expect((await db.column('SHOW CREATE TABLE remote.other'))[0]).toContain('newer');
    await db.sql('DROP SERVER s CASCADE');
  });

  story('view', 'nor does a view', async (db) => {
    await withForeignTables(db);
    await db.sql('CREATE TABLE report (id INT) CLUSTERED INTO 1 SHARDS');
    await expect(sendRestore(sqlOf(db), 'RESTORE SNAPSHOT r.s VIEWS')).rejects.toThrow('named doc.report');
    await db.sql('DROP TABLE report');
    await sendRestore(sqlOf(db), 'RESTORE SNAPSHOT r.s VIEWS');
    expect(await names(db)).toEqual(['doc.other BASE TABLE', 'doc.report VIEW']);
    await db.sql('DROP SERVER s CASCADE');
  });
});
