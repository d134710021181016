/**
 * Why a step of a task waits, has failed, or is done with a remark. These are stored in the tasks' records, so a code
 * keeps its meaning and its fields. `words.ts` turns them into sentences.
 *
 * `detail` is always text from outside (CrateDB, Kubernetes or a store), and is only for people to read.
 */

import type { BackupReason } from './backups';
import type { CertificateReason } from './certificate';
import type { DiskReason } from './disks';
import type { DrainReason } from './drain';
import type { DrillReason } from './drill';
import type { LifecycleReason } from './lifecycle';
import type { MigrationReason } from './migrations';
import type { RestoreReason } from './restore';
import type { RolloutReason } from './rollout';
import type { UserReason } from './users';

/** The kinds of work that hold the lease. */
export type Work = 'backup' | 'rollout' | 'lifecycle' | 'migration' | 'schedule' | 'restore';

/** Any step can report these. */
type General =
  /** Without `key`, the Secret itself does not exist. */
  | { code: 'secret-missing'; name: string; key?: string }
  | { code: 'object-missing'; kind: string; name: string }
  | { code: 'api-refused'; status: number; detail: string }
  | { code: 'sql-refused'; detail: string }
  | { code: 'unexpected'; detail: string }
  /** Without `by`, it is a statement that has outlived its task. */
  | { code: 'turn-taken'; by?: Work }
  | { code: 'config-changed' };

type Connection =
  | { code: 'dns-failed'; host: string; detail: string }
  | { code: 'cluster-unreachable'; detail: string }
  | { code: 'no-master' }
  /** A task's pod got through to port 4300 of a node that asks for no certificate. */
  | { code: 'transport-open' }
  | { code: 'state-not-recovered' };

export type Reason = Readonly<
  | General
  | Connection
  | DiskReason
  | CertificateReason
  | UserReason
  | DrainReason
  | MigrationReason
  | BackupReason
  | RestoreReason
  | DrillReason
  | RolloutReason
  | LifecycleReason
>;

export type Result = 'done' | 'waiting' | 'failed';

/** `converge` and `backup` stand for the task as a whole, as when it cannot reach the cluster. */
export type StepName =
  | 'converge'
  | 'secrets'
  | 'certificate'
  | 'disks'
  | 'growth'
  | 'bootstrap'
  | 'absences'
  | 'store'
  | 'restore'
  | 'system'
  | 'users'
  | 'settings'
  | 'transport'
  | 'drain'
  | 'migrations'
  | 'schedule'
  | 'sql'
  | 'backup'
  | 'snapshot'
  | 'blobs'
  | 'recovery'
  | 'rollout'
  | 'replicas'
  | 'drill'
  | 'lifecycle'
  | 'partitions'
  | 'tables'
  | 'blocks'
  | 'retention';

export interface StepReport {
  readonly step: StepName;
  readonly result: Result;
  readonly reasons: readonly Reason[];
}
