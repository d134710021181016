/** Collects what the official operator has, or has left, of a cluster. */
import { LABELS } from '../manifests/names';
import type { Container, KubeObject } from '../manifests/object';
import { isReady, type Pod, type StatefulSet } from './live';
import type { Reader, Target } from './reader';

const OPERATOR = 'crate-operator';

export type Owned = KubeObject & {
  readonly metadata: {
    readonly ownerReferences?: readonly { kind: string }[];
    readonly finalizers?: readonly string[];
    readonly deletionTimestamp?: string;
  };
};

export type OperatorPod = Pod & { readonly spec: { readonly containers: readonly Container[] } };

export interface Health {
  readonly nodes: number;
  /** The tables that are not green. */
  readonly unhealthy: number;
  /** `cluster.routing.allocation.enable`, which the operator lowers while it works. */
  readonly allocation: string;
}

export interface Facts extends Target {
  /** The `CrateDB` resource. */
  readonly resource?: Owned;
  readonly theirSets: readonly StatefulSet[];
  readonly ourSets: readonly StatefulSet[];
  /** The pods that still run the operator's template. */
  readonly theirPods: readonly OperatorPod[];
  /** The claims that would be deleted with a resource. */
  readonly ownedClaims: readonly Owned[];
  /** The operator's disruption budgets, which have the names of its StatefulSets. */
  readonly budgets: readonly KubeObject[];
  /** The claims for heap dumps, which the manifests do not mount. */
  readonly debugClaims: readonly Owned[];
  /** What CrateDB says, or why it could not be asked. */
  readonly health: Health | string;
}

async function askHealth(reader: Reader, pods: readonly Pod[]): Promise<Health | string> {
  const pod = pods.find(isReady)?.metadata.name;
  if (!pod) return 'no node is ready';
  const stmt = `SELECT (SELECT count(*) FROM sys.nodes) AS nodes, (SELECT count(*) FROM sys.health WHERE severity > 1) AS unhealthy,
    settings['cluster']['routing']['allocation']['enable'] AS allocation FROM sys.cluster`;
  return reader.sql<Health>(pod, stmt).then(
    ([row]) => row!,
    (cause: Error) => cause.message,
  );
}

/** Most users of status have no right to the operator's kind. Its objects' owners show the resource all the same. */
function unlessForbidden(cause: Error): [] {
  if (/forbidden/i.test(cause.message)) return [];
  throw cause;
}

/** Nothing, for a cluster with no trace of the operator. */
export async function takeoverFacts(reader: Reader, target: Target): Promise<Facts | undefined> {
  const selector = `${LABELS.component}=cratedb,${LABELS.name}=${target.name}`;
  const [[resource], objects] = await Promise.all([
    reader.get<Owned>('cratedbs.cloud.crate.io', target.name).catch(unlessForbidden),
    reader.get<Owned>('statefulsets,pods,persistentvolumeclaims', '-l', selector),
  ]);
  const ofKind = <T>(kind: string): T[] => objects.filter((each) => each.kind === kind) as T[];
  const isTheirs = ({ metadata }: Pod | StatefulSet): boolean => metadata.labels?.[LABELS.managedBy] === OPERATOR;
  const [sets, pods] = [ofKind<StatefulSet>('StatefulSet'), ofKind<OperatorPod>('Pod')];
  const claims = ofKind<Owned>('PersistentVolumeClaim');
  const traces = {
    theirSets: sets.filter(isTheirs),
    theirPods: pods.filter(isTheirs),
    ownedClaims: claims.filter(({ metadata }) => metadata.ownerReferences?.some(({ kind }) => kind === 'CrateDB')),
    debugClaims: claims.filter(({ metadata }) => metadata.name.startsWith('debug-crate-')),
  };
  if (!resource && Object.values(traces).every((found) => found.length === 0)) return undefined;

  const setNames = new Set(pods.map(({ metadata }) => metadata.name.replace(/-\d+$/, '')));
  const [budgets, health] = await Promise.all([
    setNames.size > 0 ? reader.get('poddisruptionbudgets', ...setNames) : [],
    askHealth(reader, pods),
  ]);
  return { ...target, ...traces, resource, ourSets: sets.filter((set) => !isTheirs(set)), budgets, health };
}
