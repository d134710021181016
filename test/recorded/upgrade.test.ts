/** What release 0.2.0 has stored opens whole. Its own renderer and tasks write it. */
import { describe, expect } from 'vitest';
import { ARCHIVE, DAILY, insert, rule } from './support/lifecycle';
import { files, reasonOf, rows, table } from './support/migrations';
import { HAS_0_2_0, release020, TODAY } from './support/release';
import { backUp, fingerprint, folderOf } from './support/store';
import { codes, stories, type Story } from './support/story';

const story = stories('upgrade');
const HOUR = 3_600_000;
const backups = { volume: { claimName: 'b' } };

describe.skipIf(!HAS_0_2_0)('from 0.2.0', () => {
  story('store', 'its backups, archives and ledger list, restore and carry on', async (db) => {
    const first = `${DAILY}; ${table('n')} INSERT INTO n VALUES (1);`;
    const file = (...later: string[]) => ({
      backups,
      lifecycle: [rule([ARCHIVE])],
      migrations: files(first, ...later),
    });
    db.now = Date.parse('2026-06-15T12:00Z');
    db.release = release020();
    db.commit(file());
    await db.converge();
    await db.sql(insert('t', ['2026-01-01T10:00', 'old'], ['2026-06-15T10:00', 'new']));
    expect((await db.lifecycle()).result).toBe('done');
    // Two a day, of which keeping by age alone would delete one.
    for (let count = 0; count < 14; count++, db.now += 12 * HOUR) await backUp(db);
    const [archive, ...old] = await db.snapshots();

    db.release = TODAY;
    db.commit(file('INSERT INTO n VALUES (2);'));
    expect([(await db.converge()).result, await rows(db, 'n')]).toEqual(['done', [1, 2]]);
    const next = await backUp(db);
    expect(await db.snapshots()).toEqual(expect.arrayContaining([archive, ...old.slice(1), next]));
    expect(
      await db.column("SELECT settings['location'] FROM sys.repositories WHERE name LIKE 'cdk8s_backup%'"),
    ).toEqual(['data/db']);

    await db.lose();
    db.commit(file('INSERT INTO n VALUES (2);'));
    expect(codes(await db.converge())[0]).toBe('store: backups-found');
    db.commit({
      ...file('INSERT INTO n VALUES (2);', 'INSERT INTO n VALUES (3);'),
      cluster: { restoreSnapshot: { snapshot: 'latest' } },
    });
    expect([(await db.converge()).result, await rows(db, 'n'), await rows(db, 't', 'region')]).toEqual([
      'done',
      [1, 2, 3],
      ['new'],
    ]);
    await backUp(db);
    const [repository] = await db.column(`SELECT repository FROM sys.snapshots WHERE name = '${archive}'`);
    await db.sql(
      `RESTORE SNAPSHOT ${repository}."${archive}" TABLE t WITH (table_rename_replacement = 'back', wait_for_completion = true)`,
    );
    expect(await rows(db, 'back', 'region')).toEqual(['old']);
  });

  story('reformatted', 'a file that it has applied may be reformatted, and is never run again', async (db) => {
    const texts = (gap: string) => [`${table('t')} INSERT INTO${gap}t VALUES (1)`, `INSERT INTO${gap}t VALUES (2)`];
    const [old, next] = [texts('\n'), texts(' -- rows\n  ')];
    db.release = release020();
    db.commit({ migrations: files(...old) });
    await db.converge();

    // The second file is reformatted along with the upgrade, which is too early to tell.
    db.release = TODAY;
    db.commit({ migrations: files(old[0]!, next[1]!) });
    const { code, file, id } = reasonOf(await db.converge());
    expect([code, file]).toEqual(['migration-changed', 'V2__step.sql']);

    db.commit({ migrations: { ...files(...next), resolve: [{ id, as: 'done' }] } });
    expect((await db.converge()).result).toBe('done');
    db.commit({ migrations: files(...texts('\t'), 'INSERT INTO t VALUES (3)') });
    expect([(await db.converge()).result, await rows(db, 't')]).toEqual(['done', [1, 2, 3]]);
  });

  async function write(db: Story, id: number) {
    await db.sql(`INSERT INTO t VALUES (${id})`);
    return backUp(db);
  }

  story('spent', 'a request that one of its clusters has had does not bring old data back', async (db) => {
    db.release = release020();
    db.commit({ backups });
    await db.sql(table('t'));
    const file = { backups, cluster: { restoreSnapshot: { snapshot: await write(db, 1) } } };
    await db.lose();
    db.commit(file);
    await db.converge();
    await write(db, 2);
    db.release = TODAY;
    db.commit(file);
    expect(codes(await db.converge())).toEqual(['restore: restore-spent']);

    await db.lose();
    db.commit(file);
    expect(codes(await db.converge())[0]).toBe('store: request-unfit');
    db.commit({ backups, cluster: { restoreSnapshot: { snapshot: 'latest' } } });
    expect([(await db.converge()).result, await rows(db, 't')]).toEqual(['done', [1, 2]]);
  });

  story('shared', 'of two of its clusters in one folder, the one that was shut out moves', async (db) => {
    const copy = await db.second();
    for (const each of [db, copy]) {
      each.release = release020();
      each.now = db.now;
      each.commit({ backups: { volume: { ...backups.volume, keep: 1 } } });
      await each.sql(table('t'));
      await write(each, 1);
    }
    expect((await db.backup()).result).toBe('failed');

    for (const each of [db, copy]) {
      each.release = TODAY;
      each.commit({ backups: { volume: { ...backups.volume, keep: 1 } } });
    }
    const moved = await write(db, 2);
    const own = await fingerprint(db, folderOf(moved));
    // Its retention cleans up the folder that the other's lies in.
    await write(copy, 3);
    expect(await fingerprint(db, folderOf(moved))).toBe(own);
    await write(db, 4);
    await write(copy, 5);
  });
});
