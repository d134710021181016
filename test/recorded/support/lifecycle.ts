/** What the stories of retention and tiering share. */
import { expect } from 'vitest';
import { PROGRESS_RECORD, type TableProgress } from '../../../sidecar/shared/lifecycle/contract';
import { OWN_REPOSITORY } from './store';
import { stories, type Story } from './story';

/** The tasks go by the earlier of their clock and CrateDB's, so these stories play on a day that has passed. */
export function lifecycleStories(...args: Parameters<typeof stories>): ReturnType<typeof stories> {
  const story = stories(...args);
  return (recording, title, body) =>
    story(recording, title, (db) => {
      db.now = Date.parse('2026-06-15T12:00Z');
      return body(db);
    });
}

export const BACKUPS = { backups: { volume: { claimName: 'b' } } };
export const DROP = { after: '30d', drop: true };
export const ARCHIVE = { ...DROP, archive: true };
export const DAILY = `CREATE TABLE t (ts TIMESTAMPTZ, region TEXT, body TEXT, day AS date_trunc('day', ts)) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day, region)`;

export const rule = (steps: object[], fields: object = {}) => ({ table: 't', column: 'day', steps, ...fields });

export const insert = (table: string, ...values: [time: string, region: string][]) =>
  `INSERT INTO ${table} (ts, region) VALUES ${values.map(([time, region]) => `('${time}', '${region}')`).join(', ')}`;

/** A partition of `t` as `2026-01-01 a`. */
export const LABEL = "date_format('%Y-%m-%d', values['day']::BIGINT) || ' ' || values['region']";

export const days = (db: Story): Promise<string[]> =>
  db.column(`SELECT ${LABEL} FROM information_schema.table_partitions WHERE table_name = 't' ORDER BY 1`);

export const blocked = (db: Story): Promise<string[]> =>
  db.column(
    "SELECT values['region'] FROM information_schema.table_partitions WHERE settings['blocks']['write'] ORDER BY 1",
  );

export async function rows(db: Story, table: string): Promise<string[]> {
  await db.sql(`REFRESH TABLE ${table}`);
  return db.column(`SELECT date_format('%Y-%m-%dT%H:%i', ts) || ' ' || region FROM ${table} ORDER BY 1`);
}

export const archives = (db: Story): Promise<string[]> =>
  db.column("SELECT DISTINCT name FROM sys.snapshots WHERE name LIKE 'archive-%' ORDER BY 1");

/** The rows of these archives, each restored in its turn. */
export async function restored(db: Story, names: readonly string[]): Promise<string[]> {
  const [repository] = await db.column(OWN_REPOSITORY);
  const all: string[] = [];
  for (const name of names) {
    await db.sql(
      `RESTORE SNAPSHOT ${repository}."${name}" TABLE t WITH (table_rename_replacement = 'back', wait_for_completion = true)`,
    );
    all.push(...(await rows(db, 'back')));
    await db.sql('DROP TABLE back');
  }
  return all.sort();
}

/** The tables into which archives are being read back. */
export const copies = (db: Story): Promise<string[]> =>
  db.column("SELECT table_name FROM information_schema.tables WHERE table_name LIKE 'read_back_%'");

/** Creates `t` with a row of today, under a rule that has dropped before, and so takes no snapshot of the table. */
export async function asBefore(db: Story) {
  await db.sql(DAILY, insert('t', ['2025-12-01', 'a'], ['2026-06-15', 'a']));
  db.commit({ ...BACKUPS, lifecycle: [rule([DROP])] });
  expect([(await db.lifecycle()).result, await days(db)]).toEqual(['done', ['2026-06-15 a']]);
  db.sent.length = 0;
}

/** Three days under a rule that archives, of which the first two are due. */
export async function threeDays(db: Story, { isOld = false } = {}) {
  await (isOld ? asBefore(db) : db.sql(DAILY, insert('t', ['2026-06-15', 'a'])));
  await db.sql(insert('t', ['2026-01-01', 'a'], ['2026-01-01', 'b'], ['2026-01-02', 'a']));
  db.commit({ ...BACKUPS, lifecycle: [rule([ARCHIVE])] });
}

/** A run that dies at the first statement that matches, after `skip` others that do. */
export async function killedAt(db: Story, statement: RegExp, skip = 0) {
  let last: string | undefined;
  await db.lifecycle({ before: (stmt) => statement.test(stmt) && skip-- === 0 && Boolean((last = stmt)) });
  expect(last).toBeDefined();
  return last!;
}

/** The tasks' statements that change anything. */
export const writes = (db: Story): string[] => db.sent.filter((stmt) => !stmt.startsWith('SELECT'));

export const progress = (db: Story): TableProgress[] =>
  JSON.parse(db.kube.objects.get('ConfigMap/crate-state-db').metadata.annotations[PROGRESS_RECORD]);
