/** All that the renderer and the code in the cluster share. */
import type { Awareness } from './allocation';
import type { CertificateConfig } from './certificate';
import type { LifecycleRule } from './lifecycle/contract';
import type { Migrations, Schedule } from './migrations';
import type { Reason, Result, StepReport } from './reasons';
import type { RolloutConfig } from './rollout/contract';

export const PORTS = { http: 4200, transport: 4300, postgres: 5432, control: 5050, metrics: 7071 } as const;

/** A folder that the `crate` and `crate-control` containers share. */
export const RUN_DIR = '/run/crate';
/** In RUN_DIR once this start of the JVM has recovered its shards. The start script removes it. */
export const RECOVERED_FILE = 'recovered';

/** Where the sidecar finds the topology ConfigMap. It is a mount, so it follows a scale without a restart. */
export const TOPOLOGY_DIR = '/etc/crate/topology';

/** Keys of the topology ConfigMap, which are also variables in crate.yml. */
export const TOPOLOGY = {
  dataNodes: 'CRATE_DATA_NODES',
  dataMajority: 'CRATE_DATA_MAJORITY',
  /** The master-eligible nodes. As a variable, the state ConfigMap empties it once the cluster has formed. */
  initialMasters: 'CRATE_INITIAL_MASTERS',
} as const;

/** Keys of the topology ConfigMap that time a node's stop, in seconds. They are read when the node stops. */
export const STOP_TIMES = { pause: 'CRATE_STOP_PAUSE', rebuildDelay: 'CRATE_REBUILD_DELAY' } as const;

/** The key of the state ConfigMap that holds the id of the cluster that formed. */
export const CLUSTER_ID_KEY = 'CRATE_CLUSTER_ID';

/** Annotations that tasks leave on the state ConfigMap, each holding JSON. */
export const RECORDS = {
  converge: 'cloud.crate.io/last-converge',
  backup: 'cloud.crate.io/last-backup',
  goodBackup: 'cloud.crate.io/last-good-backup',
  lifecycle: 'cloud.crate.io/last-lifecycle',
  recovery: 'cloud.crate.io/recovery',
  restore: 'cloud.crate.io/restore',
  rollout: 'cloud.crate.io/last-rollout',
  lease: 'cloud.crate.io/turn',
} as const;

/** What a task last reported. */
export interface TaskRecord {
  readonly result: Result;
  /** The reasons of `steps` in words, a line for each. In the record of the last good backup, the snapshot's name. */
  readonly message: string;
  /** The steps that have run. A record that release 0.1.0 stored has none. */
  readonly steps?: readonly StepReport[];
  readonly revision: string;
  readonly at: string;
}

/** The record of the last whole backup. Those of releases before 0.3.0 name no tables. */
export interface GoodBackup extends TaskRecord {
  /** The tables in it, as `schema.table`. */
  readonly tables?: readonly string[];
  /** Those of them that held rows. */
  readonly filled?: readonly string[];
}

/** How far a cluster that began blank has got. It is on the state ConfigMap, since a restore replaces all state roles. */
export interface Recovery {
  /** The id of the cluster. */
  readonly cluster: string;
  /** `requested` restores what the file asks for, and `automatic` the latest backup. A cluster stays `free` for good. */
  readonly state: 'held' | 'requested' | 'automatic' | 'free';
  /** What the person who recovers it has to know. */
  readonly remarks?: readonly Reason[];
  /** When it became free, in milliseconds. */
  readonly at?: number;
}

/** A header of `/exec`: how many seconds this statement may stay silent, in place of the sidecar's own limit. */
export const TIMEOUT_HEADER = 'timeout-seconds';

/** The key of the tasks ConfigMap that holds the TaskConfig. */
export const TASK_CONFIG_KEY = 'config.json';

/** The exit code of a task whose failure another try would not cure. It fails the Job at once. */
export const EXIT_FAILED = 2;

/**
 * Repositories that the tasks create start with these. `backup` is the one folder that the cluster writes to. `history`
 * are the other folders of its store, and `restore` those that a restore or a drill reads.
 */
export const REPOSITORY_PREFIX = {
  backup: 'cdk8s_backup_',
  history: 'cdk8s_history_',
  restore: 'cdk8s_restore_',
} as const;

export interface SecretKey {
  readonly name: string;
  readonly key: string;
}

export interface Credential extends SecretKey {
  /** Whether converge fills the Secret when it is empty. */
  readonly generated: boolean;
}

export interface AutoGrow {
  readonly upTo: string;
  /** Node by node, and each node's in the order of its data paths. */
  readonly claims: readonly string[];
  /** The longest time between two runs of converge. */
  readonly everyMinutes: number;
}

export interface GroupConfig {
  readonly statefulSet: string;
  /** A node's name is this plus its ordinal. */
  readonly nodePrefix: string;
  readonly data: boolean;
  readonly replicas: number;
  readonly drain: number;
  readonly grow?: { readonly claims: readonly string[]; readonly size: string };
  readonly autoGrow?: AutoGrow;
}

export interface Privilege {
  readonly type: string;
  readonly on: 'CLUSTER' | 'SCHEMA' | 'TABLE' | 'VIEW';
  /** Nothing for the cluster, else the schema and, for a table or view, its name. */
  readonly path: readonly string[];
}

/** On the Secret of a generated password: the `rotate` text that the password was made for. */
export const ROTATED_FOR = 'cloud.crate.io/rotated-for';

/** Labels that name the cluster of an object which serves an application, and so may be in another namespace. */
export const OWNER_LABELS = { name: 'cloud.crate.io/cluster', namespace: 'cloud.crate.io/cluster-namespace' } as const;

/** A Secret that tells an application how to connect as one user. */
export interface Connection {
  readonly namespace: string;
  readonly name: string;
  /** The cluster that the Secret's labels have to name. */
  readonly owner: { readonly namespace: string; readonly name: string };
  readonly host: string;
  readonly ports: { readonly http: number; readonly postgres: number };
  /** Set when the nodes serve TLS. `ca` is where the certificate's authority may be, and `caFile` where the application mounts it. */
  readonly tls?: { readonly ca: SecretKey; readonly caFile?: string };
}

/** A user or a role. */
export interface Principal {
  readonly name: string;
  readonly kind: 'user' | 'role';
  readonly password?: SecretKey;
  /** Set when converge makes the password. It makes another whenever `rotate` has a new text. */
  readonly generate?: { readonly rotate?: string };
  readonly connection?: Connection;
  readonly jwt?: { readonly iss: string; readonly username: string; readonly aud?: string };
  readonly privileges: readonly Privilege[];
  readonly roles: readonly string[];
}

/** A snapshot repository, in the terms of CREATE REPOSITORY. */
export interface Store {
  readonly type: 's3' | 'azure' | 'gcs' | 'fs';
  readonly options: Readonly<Record<string, string | SecretKey>>;
}

/** How many periods of each length keep a scheduled backup. `last` keeps that many of the newest, whatever their age. */
export type KeepByAge = Readonly<Partial<Record<'last' | 'hourly' | 'daily' | 'weekly' | 'monthly', number>>>;

export interface BackupConfig {
  readonly store: Store;
  readonly keep: number | KeepByAge;
  /** Set if a blank cluster restores the backups that it finds in the store, and does not wait for a commit. */
  readonly ifLost?: 'restore';
  readonly skipBlobTables?: true;
}

export interface DrillConfig {
  /** The store of the backups, with the drill's own credentials if it has any. */
  readonly store: Store;
  /** Each is a schema and a table. None means all. */
  readonly tables: readonly (readonly string[])[];
  readonly queries: readonly string[];
  readonly timeoutMinutes: number;
}

export interface Partition {
  readonly table: readonly string[];
  readonly columns: readonly { readonly name: string; readonly value: string }[];
}

/** What to restore. Each different request runs once on a cluster. */
export interface RestoreRequest {
  readonly snapshot: string;
  readonly type: 'all' | 'tables' | 'metadata' | 'partitions' | 'sections';
  /** Each is a schema and a table. */
  readonly tables: readonly (readonly string[])[];
  readonly sections: readonly string[];
  readonly partitions: readonly Partition[];
}

export interface RestoreConfig {
  readonly store: Store;
  readonly request: RestoreRequest;
  /** Set if the request's type is `all` only because the file gives none. */
  readonly implied?: true;
  /** Set if the store is the one that the cluster backs up to, so that a blank cluster is a successor and no clone. */
  readonly own?: true;
}

export type SqlRoute =
  | { readonly via: 'sidecar'; readonly host: string; readonly token: Credential }
  | { readonly via: 'exec'; readonly pods: readonly string[]; readonly url: string };

export interface TaskConfig {
  /** A hash of the rest. */
  readonly revision: string;
  readonly version: string;
  readonly stateConfigMap: string;
  readonly sql: SqlRoute;
  readonly systemPassword: Credential;
  readonly certificate?: CertificateConfig;
  readonly groups: readonly GroupConfig[];
  readonly principals: readonly Principal[];
  readonly settings: Readonly<Record<string, string>>;
  readonly awareness?: Awareness;
  readonly backup?: BackupConfig;
  readonly drill?: DrillConfig;
  readonly lifecycle?: readonly LifecycleRule[];
  readonly migrations?: Migrations;
  readonly schedules?: readonly Schedule[];
  /** Set if rollouts are supervised. */
  readonly rollout?: RolloutConfig;
  readonly restore?: RestoreConfig;
}
