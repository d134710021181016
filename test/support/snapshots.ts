/** Snapshots for the unit tests of what is kept and what is chosen. */
import { snapshotOf } from '../../sidecar/shared/backups/snapshot';
import { snapshotName } from '../../sidecar/shared/naming';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
export const NOW = Date.UTC(2027, 0, 15, 2);

/** `cluster` is one hexadecimal digit. With a `name`, it is one that no task took. */
export function snapshot({ age = 0, kind = 'auto', cluster = 'a', lacks, ...fields }: any = {}) {
  const time = NOW - age;
  return snapshotOf({
    name: snapshotName({ kind, cluster: cluster.repeat(12), time, label: '0000', lacks }),
    repository: 'cdk8s_backup_1',
    state: 'SUCCESS',
    started: time,
    finished: time,
    version: '6.4.1',
    tables: ['doc.t'],
    failures: [],
    ...fields,
  });
}
