/** Collects what the official operator has, or has left, of a cluster. */
import { isRebuildPaused } from '../../sidecar/shared/away';
import { clientServiceOf } from '../kube/access';
import { LABELS } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { isReady, ofKind, setNameOf, type Claim, type Pod, type StatefulSet, type Stored } from '../kube/reader';
import { labelledObjects, type Reader, type Target } from './reader';

const OPERATOR = 'crate-operator';

export interface Health {
  readonly nodes: number;
  /** The tables that are not green. */
  readonly unhealthy: number;
  /** `cluster.routing.allocation.enable`, which the operator lowers while it works. */
  readonly allocation: string;
  /** Whether one of our own nodes has lowered it, for the time of its restart. */
  readonly paused: boolean;
}

export interface Facts extends Target {
  /** The `CrateDB` resource. */
  readonly resource?: Stored;
  readonly theirSets: readonly StatefulSet[];
  readonly ourSets: readonly StatefulSet[];
  /** The pods that still run the operator's template. */
  readonly theirPods: readonly Pod[];
  /** The claims that would be deleted with a resource. */
  readonly ownedClaims: readonly Claim[];
  /** The operator's disruption budgets, which have the names of its StatefulSets. */
  readonly budgets: readonly KubeObject[];
  /** The claims for heap dumps, which the manifests do not mount. */
  readonly debugClaims: readonly Claim[];
  /** The Service that the operator made for clients, until the manifests replace it. */
  readonly theirService?: KubeObject;
  /** What CrateDB says, or why it could not be asked. */
  readonly health: Health | string;
}

async function askHealth(reader: Reader, pods: readonly Pod[]): Promise<Health | string> {
  const pod = pods.find(isReady)?.metadata.name;
  if (!pod) return 'no node is ready';
  const stmt = `SELECT (SELECT count(*) FROM sys.nodes) AS nodes, (SELECT count(*) FROM sys.health WHERE severity > 1) AS unhealthy,
    settings['cluster']['routing']['allocation']['enable'] AS allocation FROM sys.cluster`;
  const sql = reader.sql(pod);
  // A cluster before CrateDB 5.6 has no roles, and so no state role of an absence.
  return Promise.all([sql<Health>(stmt), isRebuildPaused(sql).catch(() => false)]).then(
    ([[row], paused]) => ({ ...row!, paused }),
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
  const [[resource], all] = await Promise.all([
    reader.get('cratedbs.cloud.crate.io', target.name).catch(unlessForbidden),
    labelledObjects(reader, target),
  ]);
  const objects = all.filter(({ metadata }) => metadata.labels?.[LABELS.component] === 'cratedb');
  const isTheirs = ({ metadata }: KubeObject): boolean => metadata.labels?.[LABELS.managedBy] === OPERATOR;
  const [sets, pods] = [ofKind(objects, 'StatefulSet'), ofKind(objects, 'Pod')];
  const claims = ofKind(objects, 'PersistentVolumeClaim');
  const traces = {
    theirSets: sets.filter(isTheirs),
    theirPods: pods.filter(isTheirs),
    ownedClaims: claims.filter(({ metadata }) => metadata.ownerReferences?.some(({ kind }) => kind === 'CrateDB')),
    debugClaims: claims.filter(({ metadata }) => metadata.name.startsWith('debug-crate-')),
  };
  if (!resource && Object.values(traces).every((found) => found.length === 0)) return undefined;

  const setNames = new Set(pods.map(setNameOf));
  const [budgets, services, health] = await Promise.all([
    setNames.size > 0 ? reader.get('poddisruptionbudgets', ...setNames) : [],
    reader.get('services', `crate-${target.name}`),
    askHealth(reader, pods),
  ]);
  const theirService = clientServiceOf(services.filter(isTheirs));
  return {
    ...target,
    ...traces,
    resource,
    theirService,
    ourSets: sets.filter((set) => !isTheirs(set)),
    budgets,
    health,
  };
}
