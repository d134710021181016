import { expect, test } from 'vitest';
import { find, render } from '../support/render';

const objects = render({
  backups: { volume: { claimName: 'backups' }, drill: {} },
  lifecycle: [{ table: 'events', column: 'day', steps: [{ after: '30d', drop: true }] }],
  schedules: [{ name: 'totals', cron: '0 2 * * *', sql: 'REFRESH TABLE t' }],
});
const cronJob = (name: string) => find(objects, 'CronJob', `crate-${name}-db`).spec;

test("a backup knows its Job's name, and a schedule also its UID", () => {
  const variables = (name: string) =>
    cronJob(name).jobTemplate.spec.template.spec.containers[0].env.map(
      (each: any) => `${each.name}=${each.valueFrom.fieldRef.fieldPath}`,
    );
  const name = "JOB_NAME=metadata.labels['job-name']";
  expect(variables('backup')).toEqual([name]);
  expect(variables('sql-totals')).toEqual([name, "JOB_UID=metadata.labels['controller-uid']"]);
});

test("a missed backup is made up however late, and the user's SQL and a lifecycle pass within the hour only", () => {
  const deadlines = ['backup', 'drill', 'converge', 'sql-totals', 'lifecycle'].map(
    (name) => cronJob(name).startingDeadlineSeconds,
  );
  expect(deadlines).toEqual([undefined, undefined, undefined, 3600, 3600]);
});
