/** What `status` can find: a note, which changes no exit code, or a diagnosis of why a cluster is stuck. */

export interface Note {
  readonly id:
    | 'held-behind'
    | 'no-replicas'
    | 'quorum-on-one-host'
    | 'quorum-on-one-zone'
    | 'copies-on-one-host'
    | 'copies-on-one-zone'
    | 'single-copy'
    | 'awaiting-approval'
    | 'drained'
    | 'votes-moving'
    | 'transport-open'
    | 'grant-waiting'
    | 'grant-denied'
    | 'not-dropped'
    | 'restore-spent'
    | 'authority-replaced'
    | 'certificate-expiring'
    | 'converge-failed'
    | 'converge-waiting'
    | 'no-backups'
    | 'backup-failed'
    | 'blob-tables'
    | 'table-gone'
    | 'recovered'
    | 'baseline-spent'
    | 'target-passed'
    | 'schedule-failed'
    | 'lifecycle-failed'
    | 'lifecycle-idle'
    | 'drill-failed'
    | 'drill-blocked'
    | 'disk-filling'
    | 'disk-near-cap'
    | 'heap-high'
    | 'rejections'
    | 'shard-limit'
    | 'check-failed'
    | 'claim-not-shared'
    | 'claims-left'
    | 'rebuild-paused'
    | 'proxy-running';
  readonly text: string;
  /** Ends the sentence "matches its manifests, but …", where that would mislead by itself. */
  readonly caveat?: string;
}

export interface Diagnosis {
  readonly id:
    | 'no-quorum'
    | 'blank-disks'
    | 'unbound-claim'
    | 'missing-secret'
    | 'bad-setting'
    | 'crash'
    | 'stale-pod'
    | 'disk-full'
    | 'cannot-start'
    | 'missing-shards'
    | 'upgrade-refused'
    | 'upgrade-unapproved'
    | 'task-failed';
  readonly cause: string;
  readonly next: string;
}
