/** Judges objects as they are after `addJsonPatch`. The render has judged the others, and they cost nothing here. */
import type { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import { clusterOf } from '../kube/names';
import type { KubeObject } from '../kube/object';
import type { Cluster } from '../spec/cluster';
import { patchProblems } from '../verify';
import { report } from './scope';

const clusters = new WeakMap<Construct, Cluster>();

/** Has the patches under `scope` judged as changes to this cluster. Others are judged by Kubernetes' rules alone. */
export function judgeAs(scope: Construct, cluster: Cluster): void {
  clusters.set(scope, cluster);
}

/** The patched objects of one construct. */
class Patches {
  /** Each with what it was as rendered. cdk8s validates the App once for each chart, so an object leaves once it has passed. */
  readonly waiting = new Map<ApiObject, KubeObject>();

  constructor(private readonly owner: Construct) {
    owner.node.addValidation(this);
  }

  validate(): string[] {
    const [first] = this.waiting.values();
    if (!first) return [];
    const cluster = clusters.get(this.owner);
    const problems = [...this.waiting].flatMap(([object, rendered]) =>
      patchProblems(cluster, object.toJson(), rendered),
    );
    report(
      this.owner,
      clusterOf(first) ?? { namespace: first.metadata.namespace!, name: first.metadata.name },
      problems,
    );
    this.waiting.clear();
    return [];
  }
}

const patches = new WeakMap<Construct, Patches>();

export function judgeAtSynthesis(object: ApiObject, rendered: KubeObject): void {
  const owner = object.node.scopes.findLast((scope) => clusters.has(scope)) ?? object.node.scope!;
  if (!patches.has(owner)) patches.set(owner, new Patches(owner));
  patches.get(owner)!.waiting.set(object, rendered);
}
