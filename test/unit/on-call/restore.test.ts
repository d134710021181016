import { describe, expect, test } from 'vitest';
import { restore, type RestoreRequest } from '../../../lib/on-call/restore';
import { snapshots } from '../../../lib/on-call/snapshots';
import { clusterTag } from '../../../sidecar/shared/naming';
import { SqlError } from '../../../sidecar/shared/sql';
import { BACKUPS, fakeCall } from '../../support/on-call';

const REPOSITORY = 'cdk8s_backup_1';

const snapshot = (day: number, fields: object = {}) => ({
  name: `auto-${clusterTag('id')}-2027010${day}t020000-0000`,
  repository: REPOSITORY,
  state: 'SUCCESS',
  started: Date.UTC(2027, 0, day, 2),
  finished: Date.UTC(2027, 0, day, 3),
  tables: ['iot.readings', 'doc.Notes'],
  ...fields,
});
const unreadable = (day: number) => snapshot(day, { state: 'FAILED', started: null, finished: null, tables: [] });
const unassigned = (why: string) => ({ state: 'UNASSIGNED', explanation: 'cannot allocate', why });

function cluster(changes: object = {}, spec: object = {}) {
  const world = fakeCall({ ...BACKUPS, ...spec });
  const db = {
    versions: ['6.4.3'],
    snapshots: [snapshot(2), snapshot(1)],
    tables: ['iot.readings'],
    primaries: [{ state: 'STARTED' }] as object[],
    backingUp: false,
    columns: (_table: string) => [{ name: 'ts', type: 'bigint', expression: null }] as object[],
    refuses: /^$/,
    ...changes,
  };
  const relation = (name: string) => ({ schema: name.split('.')[0], table: name.split('.')[1], type: 'BASE TABLE' });
  let copy: string[] = [];
  world.rows = (stmt, args) => {
    if (db.refuses.test(stmt)) throw new SqlError(4000, 'CrateDB says no');
    const [, table, schema, prefix] = /TABLE ".*?"\."(.*?)".*?= '(.*?)'.*?= '(.*?)\$1'/.exec(stmt) ?? [];
    if (prefix) copy = [`${schema}.${prefix}${table}`];
    if (stmt.includes('sys.cluster')) return [{ id: 'id' }];
    if (stmt.includes('sys.nodes')) return db.versions.map((version, i) => ({ name: `node-${i}`, version }));
    if (stmt.includes('sys.repositories')) return [{ name: REPOSITORY }, { name: 'cdk8s_restore_1' }];
    if (stmt.includes("'IN_PROGRESS'")) return db.backingUp ? [{ name: 'tonight' }] : [];
    if (stmt.includes('sys.snapshots')) return db.snapshots.map((each) => ({ ...each, global: false }));
    if (stmt.includes('decisions')) return db.primaries.slice(-1);
    if (stmt.includes('sys.allocations'))
      return copy.flatMap((name) => db.primaries.map((each) => ({ ...relation(name), explanation: null, ...each })));
    if (stmt.includes('count(*)')) return [{ n: 5 }];
    if (stmt.includes('information_schema.columns')) return db.columns(args[1]);
    if (stmt.includes('table_type')) return [...db.tables, ...copy].map(relation);
    return [];
  };
  return {
    world,
    db,
    restore: async (request: Partial<RestoreRequest> = {}): Promise<any> =>
      (await restore(world.call, { table: 'iot.readings', ...request })).data,
    /** The statements that change anything, with the copy's random name as COPY. */
    changes: () =>
      world.statements
        .filter(({ stmt }) => !/^(SELECT|SHOW)|cdk8s_probe/.test(stmt))
        .map(({ stmt }) => stmt.replace(/\s+WITH[^]*/, '').replace(/cdk8s_restoring_\w+/, 'COPY')),
  };
}

const RESTORE = `RESTORE SNAPSHOT "${REPOSITORY}"."${snapshot(2).name}" TABLE "iot"."readings"`;
const DROP = 'DROP TABLE IF EXISTS "iot"."COPY"';

test('it restores that one table, never ALL, which would replace the users', async () => {
  const { restore, changes } = cluster();
  await restore();
  expect(changes()).toEqual([RESTORE, 'ALTER TABLE "iot"."COPY" RENAME TO "readings_restored"']);
});

describe('versions', () => {
  test.each([
    ['5.5.4', 'cannot restore a table under another name'],
    ['5.7.1', 'into the wrong table'],
    ['5.7.2', 'every partitioned table'],
    ['5.9.9', 'every partitioned table'],
    ['5.10.0', 'every partitioned table'],
    [null, 'does not say which version'],
  ])('one node on %s is enough to refuse', async (version, message) => {
    const { restore, changes } = cluster({ versions: ['6.4.3', version] });
    await expect(restore()).rejects.toThrow(message);
    expect(changes()).toEqual([]);
  });

  test.each(['5.9.10', '5.10.1', '6.0.0'])('%s is safe', async (version) => {
    expect((await cluster({ versions: [version] }).restore()).rows).toBe(5);
  });
});

describe('names', () => {
  test.each([
    [{ table: 'IOT.Readings' }, [], 'iot.readings'],
    [{ table: '"Notes"' }, ['doc.Notes'], 'doc.Notes_restored'],
    [{ as: 'back' }, [], 'iot.back'],
    [{ as: ' Other."Back" ' }, [], 'other.Back'],
  ])('%j beside %j becomes %s', async (request, tables, restoredAs) => {
    expect(await cluster({ tables }).restore(request)).toMatchObject({ restoredAs });
  });

  test.each([
    [{ as: 'iot.readings' }, 'iot.readings exists, and a restore never overwrites'],
    [{ missing: true, as: 'x' }, 'Leave out --as'],
    [{ partition: ['day'] }, 'is not column=value'],
    [{ as: '' }, 'is not the name of one table'],
    [{ table: 'a,b' }, 'is not the name of one table'],
    [{ table: 'a; DROP TABLE b' }, 'is not the name of one table'],
    [{ table: 'a.b.c' }, 'is not the name of one table'],
    [{ as: '"a b"' }, 'allows no " "'],
    [{ as: 'sys.x' }, "CrateDB's own"],
    [{ as: 'x'.repeat(255) }, 'longer than 255 bytes'],
    [{ table: 'Notes' }, `--table '"doc"."Notes"'`],
    [{ table: 'blob.pictures' }, 'leaves those out of every snapshot'],
    [{ table: 'a_view' }, 'The tables are: doc.Notes, iot.readings. A view'],
  ])('%j is refused before anything changes', async (request, message) => {
    const { restore, changes } = cluster();
    await expect(restore(request)).rejects.toThrow(message);
    expect(changes()).toEqual([]);
  });
});

describe('the snapshot', () => {
  const mine = snapshot(9, { repository: 'mine', name: 'by_hand' });

  test("is never another cluster's, and may be a safety snapshot", async () => {
    const theirs = snapshot(5, { name: 'auto-0123456789ab-20270105t020000-0000' });
    const safety = snapshot(4, { name: snapshot(4).name.replace('auto', 'safety') });
    expect((await cluster({ snapshots: [theirs, safety, snapshot(3)] }).restore()).snapshot).toBe(safety.name);
    const { restore } = cluster({ snapshots: [theirs, snapshot(3, { tables: ['doc.a'] })] });
    await expect(restore()).rejects.toThrow(`Give --snapshot ${theirs.name}`);
  });

  test('is the newest good backup that holds the table', async () => {
    const newer = [mine, snapshot(5, { state: 'PARTIAL' }), snapshot(4, { tables: [] })];
    const { restore } = cluster({ snapshots: [...newer, snapshot(3), snapshot(2), unreadable(1)] });
    expect((await restore()).snapshot).toBe(snapshot(3).name);
    expect((await restore({ snapshot: 'by_hand' })).snapshot).toBe('mine.by_hand');
  });

  test.each([
    [[snapshot(1), unreadable(2)], undefined, `is not known. Repair the store, or name ${snapshot(1).name}`],
    [[snapshot(1, { state: 'PARTIAL' })], snapshot(1).name, 'is PARTIAL'],
    [[snapshot(1, { tables: ['doc.a'] })], snapshot(1).name, 'does not hold iot.readings'],
    [[snapshot(1)], 'nightly', 'There is no snapshot nightly'],
    [[mine], undefined, 'Give --snapshot mine.by_hand'],
    [[mine, { ...mine, repository: 'yours' }], 'by_hand', 'Give one of mine.by_hand, yours.by_hand'],
    [[], undefined, 'The store has no snapshots'],
  ])('is not guessed (%#)', async (snapshots, wanted, message) => {
    await expect(cluster({ snapshots }).restore({ snapshot: wanted })).rejects.toThrow(message);
  });

  test('is listed once, and not as FAILED when it is only unreadable', async () => {
    const { world } = cluster({ snapshots: [snapshot(2, { state: 'IN_PROGRESS' }), snapshot(2), unreadable(1)] });
    const { data } = await snapshots(world.call);
    expect(data).toMatchObject({ snapshots: [{ state: 'SUCCESS' }, { state: 'UNREADABLE' }] });
  });
});

describe('a restore that goes wrong', () => {
  test.each([
    ['the node is above the high watermark', 'The disks need more room'],
    ['node does not match [index.routing.allocation.require] filters', 'pinned to nodes'],
    ['a file is corrupt', 'a file is corrupt. Repair the store'],
  ])('fails although CrateDB before 6.3.3 reports success: %s', async (explanation, message) => {
    const { restore, changes } = cluster({
      versions: ['6.3.2'],
      primaries: [{ state: 'STARTED', explanation: null, why: null }, unassigned(explanation)],
    });
    await expect(restore()).rejects.toThrow(new RegExp(`^iot.readings did not come back whole.*${message}`));
    expect(changes()).toEqual([RESTORE, DROP]);
  });

  test('is not dropped while that would spoil a running snapshot', async () => {
    const { restore, changes, world } = cluster({ primaries: [{ state: 'INITIALIZING' }], backingUp: true });
    world.onPause = world.interrupt;
    await expect(restore()).rejects.toThrow('aborted');
    expect([changes(), world.told.at(-1)]).toEqual([[RESTORE], expect.stringMatching(/tonight.*DROP TABLE "iot"/)]);
  });

  test.each([new Error('no route'), new SqlError(5000, 'no master')])('is not dropped after %s', async (cause) => {
    const { restore, changes, world } = cluster({ primaries: [{ state: 'INITIALIZING' }] });
    world.onPause = () => {
      world.rows = () => {
        throw cause;
      };
    };
    await expect(restore()).rejects.toThrow(cause.message);
    expect([changes(), world.told.at(-1)]).toEqual([[RESTORE], expect.stringContaining('may still be restoring')]);
  });

  test('keeps a whole copy that cannot be renamed', async () => {
    const { restore, changes } = cluster({ refuses: /^ALTER/ });
    await expect(restore()).rejects.toMatchObject({
      data: { restoredAs: expect.stringContaining('cdk8s_restoring_') },
    });
    expect(changes()).not.toContain(DROP);
  });

  test('is named by the next one, which leaves it alone', async () => {
    const { restore, changes, world } = cluster({ tables: ['iot.cdk8s_restoring_1'] });
    await restore();
    expect(world.told.join()).toContain('iot.cdk8s_restoring_1 is from another restore');
    expect(changes().join()).not.toContain('DROP');
  });
});

test('the rename waits for a running snapshot', async () => {
  const { restore, changes, world, db } = cluster({ backingUp: true });
  let meanwhile;
  world.onPause = () => {
    meanwhile = changes();
    db.backingUp = false;
  };
  await restore();
  expect([meanwhile, changes().length]).toEqual([[RESTORE], 2]);
});

test('the rows are copied by column name, and a column that has gone is named', async () => {
  const column = (name: string, expression: string | null = null) => ({ name, type: 'text', expression });
  const { restore } = cluster({
    columns: (table: string) =>
      table === 'readings'
        ? [column('b"'), column('a'), column('added'), column('seen', 'now()'), column('twice', 'a * 3')]
        : [column('a'), column('b"'), column('gone'), column('seen', 'now()'), column('twice', 'a * 2')],
  });
  expect(await restore()).toMatchObject({
    next: expect.stringContaining('("b""", "a", "seen") SELECT "b""", "a", "seen" FROM "iot"."readings_restored"'),
    warnings: [expect.stringContaining('no column gone'), expect.stringContaining('no primary key')],
  });
});

describe('archives', () => {
  const archive = snapshot(3, { name: 'archive-iot_readings-20250131t230000-0123456789ab', tables: ['iot.readings'] });
  const lifecycle = [{ table: 'iot.readings', column: 'day', steps: [{ after: '365d', drop: true, archive: true }] }];
  const archived = (changes: object = {}) => cluster({ snapshots: [archive, snapshot(2)], ...changes }, { lifecycle });

  test('one is never the newest snapshot of a table', async () => {
    expect((await archived().restore()).snapshot).toBe(snapshot(2).name);
    await expect(archived({ snapshots: [archive] }).restore()).rejects.toThrow('snapshots --archives');
  });

  test("one comes back under a name of its own, even if the table's is free", async () => {
    const { restore, changes } = archived({ tables: [] });
    expect(await restore({ snapshot: archive.name })).toMatchObject({ next: null, warnings: [] });
    expect(changes().slice(1)).toEqual(['ALTER TABLE "iot"."COPY" RENAME TO "readings_archive_20250131"']);
  });

  test('a second one of the same period gets a longer name', async () => {
    const { restore } = archived({ tables: ['iot.readings_archive_20250131'] });
    expect((await restore({ snapshot: archive.name })).restoredAs).toBe('iot.readings_archive_20250131_0123456789ab');
  });

  test('a name that a rule drops from is refused for an archive, and warned of for a backup', async () => {
    const { restore, changes } = archived({ tables: [] });
    await expect(restore({ snapshot: archive.name, as: 'readings' })).rejects.toThrow('would drop');
    expect(changes()).toEqual([]);
    expect((await restore()).warnings).toEqual([expect.stringContaining('over 365d old')]);
  });

  test('they are listed apart from the backups, with their periods', async () => {
    const { call } = archived().world;
    expect(await snapshots(call)).toMatchObject({
      text: expect.stringMatching(/1 archive of dropped partitions: snapshots --archives$/),
      data: { snapshots: [{ name: snapshot(2).name }] },
    });
    expect((await snapshots(call, { archives: true })).text.split('\n')[1]).toBe(
      `${archive.name}  iot.readings  2025-01-31T23:00:00Z  2027-01-03T02:00:00Z  SUCCESS  this one`,
    );
  });
});
