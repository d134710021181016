import { expect, test } from 'vitest';
import { find, render } from '../support/render';

const objects = render({
  backups: { volume: { claimName: 'backups' }, drill: {} },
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
