/** The types of the input and the result of a rehearsal. */
import type { Principal, TaskConfig } from '../../sidecar/shared/contract';

export interface DataGroup {
  readonly name: string;
  /** Without those that are drained. */
  readonly nodes: number;
  readonly zone?: string;
}

/** All of a cluster that a rehearsal depends on. Clusters that agree in this are rehearsed once. */
export interface Script extends Pick<TaskConfig, 'version' | 'settings' | 'migrations' | 'lifecycle'> {
  readonly principals: readonly Principal[];
  readonly schedules: NonNullable<TaskConfig['schedules']>;
  readonly queries: readonly string[];
  readonly groups: readonly DataGroup[];
  readonly hasBackups: boolean;
  readonly isRestored: boolean;
  /** The names of the settings in crate.yml that change what SQL does. */
  readonly nodeSettings: readonly string[];
}

export interface Change {
  /** The titles of the clusters that it is for. */
  readonly clusters: readonly string[];
  /** Undefined for a new cluster. */
  readonly before?: Script;
  readonly after: Script;
  /** Whether the change accepts that a merged migration changes. */
  readonly acceptsEdit: boolean;
}

export interface Finding {
  /** `untried` is what the rehearsal could not run, or could not judge. */
  readonly level: 'error' | 'warning' | 'untried';
  /** A migration's file, or such as `schedule totals` or `view doc.v`. */
  readonly source: string;
  readonly line?: number;
  readonly message: string;
}

export interface Result {
  readonly clusters: readonly string[];
  readonly version: string;
  /** What has run, such as `2 new migration(s)`. */
  readonly ran: readonly string[];
  readonly effects: readonly string[];
  readonly shards?: Forecast;
  readonly findings: readonly Finding[];
}

export interface Forecast {
  readonly limit: number;
  /** With one partition in each partitioned table. */
  readonly first: number;
  /** Set if the rules keep their number from growing beyond this. */
  readonly most?: number;
  /** Set if the limit is reached within ten years, after so many days of rows. */
  readonly days?: number;
}

export interface Rehearsal {
  readonly failed: boolean;
  /** The version of CrateDB that it ran on, unless there was nothing to run. */
  readonly server?: string;
  readonly results: readonly Result[];
}

export const dataNodes = ({ groups }: Script): number =>
  Math.max(
    groups.reduce((sum, { nodes }) => sum + nodes, 0),
    1,
  );

export const SHARD_LIMIT = 'cluster.max_shards_per_node';

export const shardsPerNode = ({ settings }: Script): number => Number(settings[SHARD_LIMIT]) || 1000;
