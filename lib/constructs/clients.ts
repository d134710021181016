/** Turns the pods of cdk8s-plus into entries of `networkPolicy.clients`. */
import type { Construct, IConstruct } from 'constructs';
import { isMap } from '../base/json';
import { error, SpecError } from '../base/problem';
import type { NetworkClient } from '../spec/props.generated';

/** A workload or a selection of pods, from any version of cdk8s-plus. Its own `IPodSelector` fits only one version. */
export interface PodSelector extends IConstruct {
  /** The pods' labels and namespaces. */
  toPodSelectorConfig(): {
    readonly labelSelector: { isEmpty(): boolean };
    readonly namespaces?: { readonly names?: readonly string[]; readonly labelSelector?: { isEmpty(): boolean } };
  };
}

/** A LabelSelector has no public way to be read. This is the one that cdk8s-plus' own policies use. */
interface Readable {
  _toKube(): { matchLabels?: Record<string, string>; matchExpressions?: unknown[] };
}

export function clientsOf(scope: Construct, peer: PodSelector | NetworkClient): NetworkClient[] {
  if (!('toPodSelectorConfig' in peer)) return [peer];
  const { labelSelector, namespaces } = peer.toPodSelectorConfig();
  const { matchLabels: podLabels, matchExpressions } = (labelSelector as unknown as Readable)._toKube();
  const isByName = !namespaces || (namespaces.names?.length && (namespaces.labelSelector?.isEmpty() ?? true));
  if (matchExpressions || !isByName) {
    const message = `cannot hold ${peer.node.path}, because a client is pods with given labels in a named namespace. Select them that way, or write a NetworkPolicy of your own.`;
    throw new SpecError(scope.node.path, [error(['networkPolicy', 'clients'], message)]);
  }
  return (namespaces?.names ?? [undefined]).map((namespace) => ({ namespace, podLabels }));
}

/** The value of `networkPolicy` with more clients. One with a mistake stays as it is, for the schema to judge. */
export function withClients(policy: unknown, added: readonly NetworkClient[]): unknown {
  if ((policy ?? true) === true) return { clients: added };
  return isMap(policy) && Array.isArray(policy.clients)
    ? { ...policy, clients: [...(policy.clients as unknown[]), ...added] }
    : policy;
}
