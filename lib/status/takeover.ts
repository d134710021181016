/** Says which step of the takeover in docs/takeover.md is next, and whether it is safe. */
import { namesOf, type KubeObject } from '../kube/object';
import type { Stored } from '../kube/reader';
import type { Reader, Target } from './reader';
import { takeoverFacts, type Facts } from './takeover-facts';
import { mismatches, rollingTogether } from './takeover-manifests';

/** Where a takeover from the official operator stands. */
export interface Takeover {
  /** Whether the next step may be taken. */
  readonly safe: boolean;
  /** The verdict, each risk with its remedy, and the next step. */
  readonly lines: readonly string[];
}

interface Stage {
  readonly state: string;
  readonly risks: readonly string[];
  readonly next: string;
}

/** A tool that applied the resource deletes it, disks and all, when it leaves Git or the chart. */
function* pruning({ metadata: { labels = {}, annotations = {} } }: Stored): Iterable<string> {
  const argo = annotations['argocd.argoproj.io/tracking-id'] ?? labels['app.kubernetes.io/instance'];
  const tools = {
    'Argo CD': argo && !annotations['argocd.argoproj.io/sync-options']?.includes('Prune=false'),
    Flux: labels['kustomize.toolkit.fluxcd.io/name'] && annotations['kustomize.toolkit.fluxcd.io/prune'] !== 'disabled',
    Helm: annotations['meta.helm.sh/release-name'] && annotations['helm.sh/resource-policy'] !== 'keep',
  };
  for (const [tool, prunes] of Object.entries(tools))
    if (prunes) yield `${tool} may prune the resource, which deletes the disks. Protect it first (step 2).`;
}

/** The operator keeps each unfinished handler's progress in an annotation. */
function* busy({ metadata: { annotations = {} } }: Stored): Iterable<string> {
  const handlers = Object.keys(annotations).filter((key) => key.startsWith('operator.cloud.crate.io/cluster_'));
  if (handlers.length > 0) yield 'The operator is still creating or changing the cluster. Let it finish.';
}

function* allocation({ health }: Facts): Iterable<string> {
  if (typeof health !== 'string' && !health.paused && health.allocation.toLowerCase() !== 'all')
    yield `Shard allocation is "${health.allocation}", so replicas do not recover between restarts. Run: RESET GLOBAL "cluster.routing.allocation.enable"`;
}

function* unwell(facts: Facts): Iterable<string> {
  const { health, theirSets } = facts;
  if (typeof health === 'string') {
    yield `CrateDB could not be asked (${health}). Resume or repair the cluster; status also needs pods/exec.`;
    return;
  }
  const expected = theirSets.reduce((sum, set) => sum + (set.spec.replicas ?? 1), 0);
  if (health.nodes < expected) yield `Only ${health.nodes} of ${expected} nodes are in the cluster. Bring them back.`;
  if (health.unhealthy > 0) yield `${health.unhealthy} table(s) or partition(s) are not green. Let them recover.`;
  yield* allocation(facts);
}

const doubleBudgets = ({ budgets }: Facts): string[] =>
  budgets.length > 0
    ? [`A pod under two disruption budgets cannot be evicted. Delete the operator's: ${namesOf(budgets)}.`]
    : [];

/** The stages in which a resource exists, or still owns the claims. */
function ownedStage(facts: Facts, differences: readonly string[]): Stage {
  const { resource, ownedClaims, ourSets, name, namespace } = facts;
  const kubectl = `kubectl -n ${namespace}`;
  const release = `${kubectl} delete cratedbs.cloud.crate.io ${name} --cascade=orphan`;
  const { deletionTimestamp, finalizers = [] } = resource?.metadata ?? {};
  if (ownedClaims.length > 0 && (!resource || (deletionTimestamp && !finalizers.includes('orphan')))) {
    const claims = ownedClaims.map(({ metadata }) => metadata.name).join(' ');
    return {
      state: 'the claims belong to a resource that is being deleted, is gone, or that you may not read',
      risks: ['Kubernetes deletes the claims, and so the disks, with that resource. Keep the pods running.'],
      next: `${kubectl} patch pvc ${claims} --type=merge -p '{"metadata":{"ownerReferences":null}}'`,
    };
  }
  if (deletionTimestamp)
    return {
      state: 'the resource is letting go of its objects',
      risks: ["It is not gone yet. The operator has to be running, to remove the resource's finalizer."],
      next: 'wait for that.',
    };
  if (ourSets.length > 0)
    return {
      state: 'a CrateDB resource exists beside the manifests',
      risks: ['The operator would act on this cluster too. A cluster file is input to render, and is never applied.'],
      next: release,
    };
  return {
    state: 'the operator runs this cluster. Deleting its resource without --cascade=orphan deletes the disks',
    risks: [...pruning(resource!), ...busy(resource!), ...unwell(facts), ...differences],
    next: `release it (step 3): ${release}`,
  };
}

function stageOf(facts: Facts, differences: readonly string[]): Stage {
  const { resource, ownedClaims, theirSets, ourSets, theirPods, debugClaims } = facts;
  if (resource || ownedClaims.length > 0) return ownedStage(facts, differences);
  if (theirSets.length > 0)
    return {
      state: "the resource is gone, and the operator's StatefulSets remain",
      risks: [...unwell(facts), ...differences],
      next: `delete ${namesOf(theirSets)} with --cascade=orphan, and the disruption budgets of that name (step 4).`,
    };
  // A pod that ends now is not replaced, and applying is the cure. So poor health is no reason to wait.
  if (ourSets.length === 0)
    return {
      state: 'no StatefulSet looks after the pods and claims',
      risks: [...allocation(facts), ...doubleBudgets(facts), ...differences],
      next: 'apply the manifests (step 5).',
    };
  if (theirPods.length > 0)
    return {
      state: `${theirPods.length} pod(s) still run the operator's template`,
      risks: [...allocation(facts), ...doubleBudgets(facts), ...rollingTogether(ourSets, theirPods)],
      next: 'wait while they are replaced, then release any group that is held.',
    };
  return {
    state: 'every pod runs from the manifests',
    risks: doubleBudgets(facts),
    next: `delete what the operator left (step 6), such as ${namesOf(debugClaims.slice(0, 1))}.`,
  };
}

export async function takeover(
  reader: Reader,
  target: Target,
  rendered: readonly KubeObject[] = [],
): Promise<Takeover | undefined> {
  const facts = await takeoverFacts(reader, target);
  if (!facts) return undefined;
  const compared = rendered.length > 0;
  const { state, risks, next } = stageOf(facts, compared ? [...mismatches(facts, rendered)] : []);
  const safe = risks.length === 0;
  const unchecked = !compared && facts.ourSets.length === 0;
  return {
    safe,
    lines: [
      `Takeover: ${safe ? 'safe' : 'NOT SAFE'}; ${state}.`,
      ...risks.map((risk) => `  Risk: ${risk}`),
      ...(unchecked ? ['  Not checked: the manifests. Give status the rendered folder.'] : []),
      `  ${safe ? 'Next' : 'Then'}: ${next}`,
    ],
  };
}
