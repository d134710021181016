import type { KubeObject } from '../kube/object';
import { clusterView, objectId, type ClusterView } from '../kube/reader';
import { lacksBackups } from '../status/backups';
import { judge, type Case } from './acceptance';
import { differ, refuse, type Change, type Found } from './change';
import { differencesOf } from './differences';
import { backupFolderOf, environmentChange, pairsOf, sharedBackups, subjectOf, type Pair } from './environments';
import { guardChanges } from './guard';
import { restartsOf } from './restarts';
import { CREATION_RULES, PART_RULES, RULES } from './rules';
import { copiedProof, givenIn, proofOf, spentProof, type Proof } from './rules/drained';
import { unknownFindings } from './rules/unknown';
import { Side } from './side';
import { sqlChanges } from './statements';
import { differenceLine, outline, renderWarnings, summary } from './summary';
import type { ClusterPlan, Plan, PlanOptions } from './types';
import { byCluster, titleOf, type Instance } from './view';

/** The file at the top of a rendered folder that holds accepted ids, for a cluster that has no spec any more. */
export const ACCEPT_FILE = '.accept';

interface Draft extends Omit<ClusterPlan, 'findings'>, Case {
  /** Where its backups go, before the change and after it. */
  readonly backups: readonly [string | undefined, string | undefined];
  /** Its `spec.drained` after the change, and the nodes that rely on it. */
  readonly proof: Proof;
  /** Kept only for a reviewer, since the changes of a large fleet do not fit in memory together. */
  readonly change?: Change;
}

const REMOVAL = refuse(
  'cluster-removed',
  [],
  'The cluster is removed, renamed or moved. Its nodes would stop; its claims and Secrets would stay behind, and a cluster of another name would start empty.',
  'Restore its name and namespace, and render all cluster files together. To move data, restore a snapshot into the new cluster first.',
);

/** Of several new clusters with the name of one that goes, nothing tells which is the same database. */
const REPLACED =
  'If it runs on as one of the new environments, give it that environment first, in a change of its own.';

function objectChanges({ before, after, neighbours }: Change): ClusterPlan['objects'] {
  const [old, next] = [
    new Map([...before.objects, ...neighbours.before]),
    new Map([...after.objects, ...neighbours.after]),
  ];
  const only = (a: typeof old, b: typeof old): string[] => [...a.keys()].filter((id) => !b.has(id));
  const changed = [...next].filter(([id, object]) => differ(old.get(id) ?? object, object));
  return { added: only(next, old), changed: changed.map(([id]) => id), removed: only(old, next) };
}

const viewOf = ({ namespace, name }: Instance, side: Instance | undefined, earlier?: ClusterView): ClusterView =>
  clusterView(namespace, name, side?.own ?? [], earlier);

const keptOf = (before: ClusterView, after: ClusterView): Change['kept'] =>
  before.groups.flatMap((group) =>
    after.groups.filter(({ statefulSet }) => statefulSet === group.statefulSet).map((now) => [group, now] as const),
  );

function changeOf(pair: Pair, options: PlanOptions): Change {
  const { old, next } = pair;
  const { namespace, name } = subjectOf(pair);
  const byId = (side: Instance | undefined): Map<string, KubeObject> =>
    new Map(side?.neighbours.map((object) => [objectId(object), object]));
  const before = viewOf(subjectOf(pair), old);
  const after = viewOf(subjectOf(pair), next, before);
  const [sides, kept] = [{ before: new Side(before), after: new Side(after) }, keptOf(before, after)];
  const restarts = restartsOf({ after, kept, sides }, ({ statefulSet }) =>
    options.versionBeforeHold?.(namespace, name, statefulSet, old?.environment),
  );
  const neighbours = { before: byId(old), after: byId(next) };
  const between = (a: ClusterView, b: ClusterView, running?: Change): Change => ({
    before: a,
    after: b,
    kept: keptOf(a, b),
    restarts,
    neighbours,
    sides,
    history: () => options.earlierTasks?.(namespace, name, old?.environment),
    get asRunning(): Change {
      return running ?? this;
    },
  });
  const isSuspended = before.suspended || after.suspended;
  return between(before, after, isSuspended ? between(sides.before.asRunning(), sides.after.asRunning()) : undefined);
}

function draft(pair: Pair, change: Change): Draft {
  const { before, after, restarts } = change;
  const { namespace, name, environment, declared } = subjectOf(pair);
  const common = {
    namespace,
    name,
    environment,
    declared,
    objects: objectChanges(change),
    accept: after.accept,
    acceptedBefore: before.accept,
    proof: proofOf(change),
    backups: [backupFolderOf(before), backupFolderOf(after)] as const,
  };
  if (Object.values(common.objects).flat().length === 0)
    return { ...common, action: 'update', changes: [], restarts, found: [] };
  const gone = after.objects.size === 0 || (before.groups.length > 0 && after.groups.length === 0);
  if (gone) {
    const found = before.groups.length > 0 ? [pair.isReplaced ? { ...REMOVAL, remedy: REPLACED } : REMOVAL] : [];
    return {
      ...common,
      action: 'remove',
      changes: outline(change, before),
      differences: [],
      warnings: [],
      restarts,
      found,
    };
  }
  const isNew = before.objects.size === 0;
  const [differences, sql] = [differencesOf(change), sqlChanges(change.asRunning)];
  const lines = isNew ? [...outline(change, after), ...differences.map(differenceLine)] : summary(change, differences);
  const rules = !isNew ? RULES : after.groups.length > 0 ? CREATION_RULES : PART_RULES;
  const found = [...environmentChange(pair, before, after), ...rules.flatMap((rule) => [...rule(change)])];
  return {
    ...common,
    action: isNew ? 'create' : 'update',
    changes: lines,
    differences,
    sql,
    warnings: renderWarnings(change),
    lacksBackups: lacksBackups(after.config, after.objects.values()) || undefined,
    restarts,
    found: [...found, ...unknownFindings(change, found)],
  };
}

/** A render refuses a shared folder among its own clusters, but environments may be rendered one at a time. */
function withSharedBackups(changed: readonly Draft[], all: readonly Draft[], unread: () => Instance[]): Draft[] {
  if (!changed.some(({ backups }) => backups[1])) return [...changed];
  const writers = new Map<string | undefined, Omit<Instance, 'own' | 'neighbours'>[]>();
  for (const [folder, writer] of [
    ...all.map((each) => [each.backups[1], each] as const),
    ...unread().map((each) => [backupFolderOf(viewOf(each, each)), each] as const),
  ])
    if (folder) writers.set(folder, [...(writers.get(folder) ?? []), writer]);
  return changed.map((each) => {
    const [old, next] = each.backups;
    const others = (writers.get(next) ?? []).filter(({ environment }) => environment !== each.environment);
    const shared = others.length > 0 ? [sharedBackups(next!, others.map(titleOf), old !== next)] : [];
    return { ...each, found: [...each.found, ...shared] };
  });
}

/**
 * Folders whose clusters declare no environment can have the same files, and a proof would then fit them all. So it would
 * after a revert.
 */
function withReusedProofs(
  changed: readonly Draft[],
  all: readonly Draft[],
  unread: () => Instance[],
  { wasMerged }: PlanOptions,
): Draft[] {
  return changed.map((each) => {
    const { text, nodes } = each.proof;
    if (nodes.length === 0) return each;
    const others = [
      ...all.filter((other) => other.proof.text === text),
      ...unread().filter((other) => givenIn(viewOf(other, other)) === text),
    ]
      .map(titleOf)
      .filter((title) => title !== titleOf(each));
    const reused = others.length > 0 ? copiedProof(nodes, others) : wasMerged?.(text!) && spentProof(nodes);
    return reused ? { ...each, found: [...each.found, reused] } : each;
  });
}

/** Both sides of a change, or of a part of it. */
export interface Sides {
  readonly before: Iterable<unknown>;
  readonly after: Iterable<unknown>;
}

/** Undefined if a cluster has objects in more than one of the parts, and so cannot be judged part by part. */
function draftsOf(parts: Iterable<Sides>, options: PlanOptions, keep: boolean): Draft[] | undefined {
  const [drafts, seen] = [[] as Draft[], new Set<string>()];
  for (const { before, after } of parts) {
    // The render command learns which clusters have changed while it produces `after`, so that is read first.
    const [next, old] = [byCluster(after), byCluster(before)];
    const clusters = [...next.values(), ...old.values()].map(({ namespace, name }) => `${namespace}/${name}`);
    if (clusters.some((cluster) => seen.has(cluster))) return undefined;
    for (const cluster of clusters) seen.add(cluster);
    for (const pair of pairsOf(old, next)) {
      const change = changeOf(pair, options);
      drafts.push({ ...draft(pair, change), change: keep ? change : undefined });
    }
  }
  return drafts;
}

/** A change as a command reads it from two folders. Each of these is read only if need be. */
export interface Files {
  /** The change folder by folder, so that only one cluster is in memory at a time. */
  readonly parts: Iterable<Sides>;
  /** The same all at once, for when a cluster is spread over folders. */
  readonly whole: Sides;
  /** The clusters that have not changed, and are in neither. */
  readonly unread: Iterable<unknown>;
  /** The objects that may be the guard's. It belongs to no cluster. */
  readonly guard: Sides;
}

function changedIn({ parts, whole, unread }: Files, options: PlanOptions, keep = false): Draft[] {
  const all = (draftsOf(parts, options, keep) ?? draftsOf([whole], options, keep)!).sort((a, b) =>
    titleOf(a) < titleOf(b) ? -1 : 1,
  );
  const changed = all.filter(({ objects }) => Object.values(objects).flat().length > 0);
  let instances: Instance[] | undefined;
  const others = (): Instance[] => (instances ??= [...byCluster(unread).values()]);
  return withReusedProofs(withSharedBackups(changed, all, others), all, others, options);
}

function concluded(ofClusters: readonly Draft[], { guard }: Files, options: PlanOptions): Plan {
  const drafts: (Omit<ClusterPlan, 'findings'> & Case)[] = [...guardChanges(guard.before, guard.after), ...ofClusters];
  const findings = judge(drafts, options);
  const clusters = drafts.map((each, i): ClusterPlan => {
    const { environment, namespace, name, action, changes, differences, sql, warnings, restarts, objects } = each;
    const rest = { action, changes, differences, sql, warnings, restarts, objects, findings: findings[i]! };
    return {
      ...(environment && { environment }),
      namespace,
      name,
      ...rest,
      ...(each.lacksBackups && { lacksBackups: true }),
    };
  });
  return { refused: findings.flat().some(({ verdict }) => verdict === 'refused'), clusters };
}

export const planOfFiles = (files: Files, options: PlanOptions): Plan =>
  concluded(changedIn(files, options), files, options);

/** More lines for a cluster's plan, and all its findings. */
export interface Review {
  readonly lines: readonly string[];
  readonly found: readonly Found[];
}

/** A second opinion on one cluster's change, given what the rules have found. */
export type Reviewer = (
  cluster: Pick<ClusterPlan, 'environment' | 'namespace' | 'name'>,
  change: Change,
  found: readonly Found[],
) => Promise<Review>;

/** `reviewerFor` learns which environments change, before any of them is asked. */
export async function reviewedPlan(
  files: Files,
  options: PlanOptions,
  reviewerFor: (environments: readonly (string | undefined)[]) => Reviewer,
): Promise<Plan> {
  const drafts = changedIn(files, options, true);
  const reviewer = reviewerFor([...new Set(drafts.map(({ environment }) => environment))]);
  const reviewed: Draft[] = [];
  for (const each of drafts) {
    const { lines, found } = await reviewer(each, each.change!, each.found);
    reviewed.push({ ...each, changes: [...each.changes, ...lines], found });
  }
  return concluded(reviewed, files, options);
}

/**
 * Compares two renders, each given as parsed Kubernetes objects. Those of other tools are ignored.
 * It says what applying `after` over `before` will do, and refuses what would lose data.
 */
export function plan(before: Iterable<unknown>, after: Iterable<unknown>, options: PlanOptions = {}): Plan {
  const whole = { after: [...after], before: [...before] };
  return planOfFiles({ parts: [whole], whole, unread: [], guard: whole }, options);
}
