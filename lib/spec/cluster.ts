/** A cluster with every default filled in: the only input of the manifests. */
import type { Awareness } from '../../sidecar/shared/allocation';
import type { Principal, BackupConfig, DrillConfig, RestoreConfig } from '../../sidecar/shared/contract';
import type { Migrations } from '../../sidecar/shared/migrations';
import type { RolloutWindow } from '../../sidecar/shared/rollout/contract';
import { TASK_NAMES, type TaskName } from '../../sidecar/shared/tasks';
import type { Path } from '../base/problem';
import type { Lifecycle } from './resolve/lifecycle';
import type { TimedSchedule } from './resolve/migrations';
import type { Spec } from './schema';
import type { ConnectionSpec, SecretSourceSpec } from './schema/access';
import type { AuthoritySpec } from './schema/backups';
import type { ResourcesSpec } from './schema/kubernetes';
import type { ClientSpec } from './schema/network-policy';
import type { GroupSpec } from './schema/nodes';
import type { PatchSpec } from './schema/objects';
import type { Settings } from './schema/settings';
import type { StopTimes } from './stop';

type Strings = Readonly<Record<string, string>>;
type Options = Spec['cluster'];

/** Where the shared volume of `backups.volume` is mounted. */
export const BACKUP_MOUNT = '/backups';
/** Where the volume of `restoreSnapshot.claimName` is mounted. */
export const RESTORE_MOUNT = '/restore';

/** CPU is in thousandths of a core, and sizes are in bytes. */
export interface Group extends Pick<GroupSpec, 'adopt' | 'podTemplate' | 'zone'> {
  /** Where the file describes it. */
  readonly path: Path;
  readonly name: string;
  readonly data: boolean;
  readonly masterEligible: boolean;
  /** As described, also while the cluster is suspended. */
  readonly replicas: number;
  readonly drain: number;
  readonly hold: boolean;
  readonly restart?: string;
  readonly nodepool?: 'shared' | 'dedicated';
  readonly resources: ResourcesSpec;
  readonly heap: number;
  readonly disk: {
    readonly size: number;
    readonly count: number;
    readonly storageClass?: string;
    readonly growTo?: number;
    readonly autoGrow?: { readonly upTo: number };
    readonly labels?: Strings;
    readonly annotations?: Strings;
  };
  readonly labels: Strings;
  readonly annotations: Strings;
  /** The user's part of crate.yml. */
  readonly settings: Settings;
  readonly javaOptions: readonly string[];
  readonly env: NonNullable<GroupSpec['env']>;
}

/** One of the two protocols, as it leaves the cluster. */
export interface Route {
  readonly protocol: 'http' | 'postgres';
  /** Traefik's entry point, or the Gateway's listener. */
  readonly listener: string;
  /** Set when the route is chosen by SNI; otherwise it takes the whole listener. */
  readonly host?: string;
}

export interface Exposure {
  /** `nodeport` is written as `service.type: NodePort`. */
  readonly mode: NonNullable<Options['exposure']> | 'nodeport';
  readonly externalDNS?: string;
  readonly allowedCIDRs: readonly string[];
  readonly service: NonNullable<Options['service']>;
  readonly routes: readonly Route[];
  readonly traefik: NonNullable<Options['traefik']>;
  readonly gateway?: Options['gateway'];
}

/** A user that has a password. */
export interface Login {
  /** Where the file describes the user. */
  readonly path: Path;
  readonly user: string;
  /** Empty for a password that converge generates. */
  readonly source: SecretSourceSpec;
  readonly rotate?: string;
  readonly connection?: ConnectionSpec & { readonly namespace: string };
}

/** A range of addresses, or else pods. With no namespace, they are those of any. */
export type Peer = ClientSpec;

/** A restore drill with every default filled in. */
export interface Drill extends Pick<Group, 'resources' | 'heap' | 'podTemplate'> {
  readonly cron: string;
  readonly timeZone: string;
  readonly disk: { readonly size: number; readonly storageClass?: string };
  /** What the task is told. */
  readonly config: DrillConfig;
}

export interface Cluster extends Pick<Spec, 'monitoring'>, StopTimes {
  readonly name: string;
  readonly namespace: string;
  readonly labels: Strings;
  readonly annotations: Strings;
  readonly platform: NonNullable<Spec['platform']>;
  readonly suspended: boolean;
  readonly rollout: { readonly mode: NonNullable<Spec['rollout']>; readonly window?: RolloutWindow };
  readonly accept: readonly string[];
  /** `spec.drained`, as one text. */
  readonly drained?: string;
  readonly createNamespace: boolean;
  readonly networkPolicy: boolean;
  /** Who may reach the SQL ports, unless everyone may. */
  readonly admitted?: { readonly clients: readonly Peer[]; readonly exposure: readonly Peer[] };
  /** CrateDB's `cluster.name`. */
  readonly clusterName: string;
  /** Without the digest, which only `image` has. */
  readonly version: string;
  readonly image: string;
  readonly pullSecrets: readonly string[];
  readonly domain: string;
  readonly memoryMapping: NonNullable<Options['memoryMapping']>;
  /** The security context constraint of the nodes, on OpenShift. */
  readonly scc?: NonNullable<Spec['openshift']>['scc'];
  /** Whether crate.yml places shards by zone, so that every data node must have one. */
  readonly zoneAwareness: boolean;
  /** Unset if converge has nothing to add. */
  readonly awareness?: Awareness;
  readonly ports: { readonly http: number; readonly postgres: number; readonly metrics: number };
  /** Dedicated masters come first. Exactly one group is master-eligible. */
  readonly groups: readonly Group[];
  readonly dedicatedMasters: boolean;
  readonly exposure: Exposure;
  readonly ssl?: Options['ssl'];
  readonly jwt?: { readonly issuer: string; readonly audience: string };
  readonly runtimeSettings: Strings;
  /** What runs the sidecar and the tasks. With `bundled`, the image is stock Node and the code is in a ConfigMap. */
  readonly runtime: {
    readonly image: string;
    readonly bundled: boolean;
    /** Whether the image's tag is this package's version, for want of one in the file. */
    readonly followsRelease?: boolean;
  };
  readonly sidecar?: { readonly resources: ResourcesSpec; readonly callers: readonly Peer[] };
  readonly tasks: Pick<NonNullable<Spec['tasks']>, 'nodeSelector' | 'podTemplate' | 'tolerations'> & {
    /** The schedule of the periodic converge, unless it is off. */
    readonly cron?: string;
    readonly timeZone: string;
    readonly resources: ResourcesSpec;
    readonly pullSecrets: readonly string[];
  };
  readonly secrets: NonNullable<Spec['secrets']>;
  readonly principals: readonly Principal[];
  readonly logins: readonly Login[];
  readonly backup?: BackupConfig & {
    readonly cron: string;
    readonly timeZone: string;
    readonly drill?: Drill;
  };
  /** Set by `backups: false`. */
  readonly needsNoBackups?: true;
  readonly lifecycle?: Lifecycle;
  readonly backupClaim?: string;
  /** Set when that claim is rendered too. */
  readonly backupVolume?: { readonly size: number; readonly storageClass?: string };
  /** A claim to restore from that is not the one for backups. */
  readonly restoreClaim?: string;
  /** The private authorities of the stores to back up to and to restore from. */
  readonly storeAuthorities: readonly AuthoritySpec[];
  readonly restore?: RestoreConfig;
  readonly migrations?: Migrations;
  readonly schedules: readonly TimedSchedule[];
  readonly extraObjects: readonly Readonly<Record<string, unknown>>[];
  readonly patches: readonly PatchSpec[];
}

/** What the metadata of every object needs. */
export type Identity = Pick<Cluster, 'name' | 'namespace' | 'labels' | 'annotations'>;

/** What the client Service and its routes need. CrateDbExposure knows no more of a cluster than this. */
export interface Exposed extends Identity, Pick<Cluster, 'platform' | 'exposure' | 'dedicatedMasters'> {
  readonly ports: Pick<Cluster['ports'], 'http' | 'postgres'>;
}

/** What the two credentials need. CrateDbSidecarSecret knows no more of a cluster than this. */
export type Secured = Identity & Pick<Cluster, 'secrets'>;

export const ordinals = (count: number): number[] => Array.from({ length: count }, (_, ordinal) => ordinal);

/** The tasks that a cluster has. */
export function tasksOf({ backup, lifecycle, rollout, schedules }: Cluster): TaskName[] {
  const has: Record<TaskName, unknown> = {
    converge: true,
    backup,
    lifecycle,
    rollout: rollout.mode === 'supervised',
    schedule: schedules.length > 0,
    drill: backup?.drill,
  };
  return TASK_NAMES.filter((task) => has[task]);
}
