/** What the CronJob controller makes up for. Only the CronJobs are applied, so no pod of theirs ever starts. */
import { expect, test } from 'vitest';
import { until } from '../support/process';
import { database } from './support/database';
import { applyObjects, suite } from './support/lab';

const HOUR = 3_600_000;
const ago = (hours: number) => new Date(Math.floor((Date.now() - hours * HOUR) / 60_000) * 60_000);
const dailyAt = (time: Date) => `${time.getUTCMinutes()} ${time.getUTCHours()} * * *`;

suite('a run whose time has passed', {}, () => {
  const db = database('missed', { cluster: { version: '6.4.3' } });
  const apply = async (cron: string, late: string) => {
    db.spec.backups = { volume: { claimName: 'backups', cron } };
    db.spec.schedules = Object.entries({ moved: cron, late }).map(([name, at]) => ({
      name,
      cron: at,
      sql: 'REFRESH TABLE t',
    }));
    await applyObjects((await db.render()).filter(({ kind }) => kind === 'CronJob'));
  };
  const started = async (): Promise<string[]> =>
    (await db.get('jobs')).items.map(({ metadata }: any) => metadata.name.replace(/^crate-|-db-\d+$/g, ''));

  test("is made up for a backup, and for a schedule only within the hour, so a moved one doesn't run twice", async () => {
    const last = ago(10);
    await apply(dailyAt(last), dailyAt(last));
    const status = JSON.stringify({ status: { lastScheduleTime: last } });
    for (const name of ['backup', 'sql-moved', 'sql-late'])
      await db.kubectl('patch', `cronjob/crate-${name}-db`, '--subresource=status', '--type=merge', '-p', status);

    await apply(dailyAt(ago(8)), dailyAt(ago(0.5)));
    // The controller looks at a new schedule when anything else about the CronJob changes, or when the old time comes.
    await db.kubectl('annotate', 'cronjobs', '--all', 'example.com/touched=true');
    await until(
      'the late runs',
      async () => (await started()).filter((name) => !/^(converge|rollout)$/.test(name)).length >= 2,
      60,
    );
    expect((await started()).filter((name) => !/^(converge|rollout)$/.test(name)).sort()).toEqual([
      'backup',
      'sql-late',
    ]);

    // Without its deadline, it would have run.
    const none = JSON.stringify({ spec: { startingDeadlineSeconds: null } });
    await db.kubectl('patch', 'cronjob/crate-sql-moved-db', '--type=merge', '-p', none);
    await until('the second run of the day', async () => (await started()).includes('sql-moved'), 60);
  });
});
