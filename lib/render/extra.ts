/** The user's own objects. They get the labels that tie them to the cluster, and otherwise stay as written. */
import * as z from 'zod/mini';
import { OWNER_LABELS } from '../../sidecar/shared/contract';
import { isMap } from '../base/json';
import { error, isError, type Path, type Problem } from '../base/problem';
import { LABELS, NEVER_PRUNE, outerMetadata } from '../kube/names';
import type { KubeObject } from '../kube/object';
import type { Cluster } from '../spec/cluster';
import { parse } from '../spec/parse';
import { matching } from '../spec/schema/fields';
import { annotations, dnsLabel, labels } from '../spec/schema/kubernetes';
import { patchProblems } from '../verify';
import { secretValues } from './values';

/** Kubernetes drops a namespace from a kind that has none, so one that is missing here still applies. */
export const NO_NAMESPACE =
  /^(Namespace|PersistentVolume|CustomResourceDefinition|APIService|Cluster(Role|RoleBinding|Issuer|SecretStore|ExternalSecret)|(Storage|Priority|Ingress|Gateway|Runtime|VolumeSnapshot)Class|(Mutating|Validating)(WebhookConfiguration|AdmissionPolicy(Binding)?))$/;

/** Pruning one of these deletes data. */
const HOLDS_DATA = /^(Namespace|PersistentVolume(Claim)?)$/;

const header = z.looseObject({
  apiVersion: matching(/^([a-z0-9.-]+\/)?[a-z0-9]+$/, 'an API version such as v1 or apps/v1'),
  kind: matching(/^[A-Z][A-Za-z0-9]*$/, 'a kind such as ConfigMap'),
  metadata: z.looseObject({
    name: matching(/^(?!\.\.?$)[^\s/%\\]{1,253}$/, 'a name of up to 253 characters, without spaces, "/" or "%"'),
    namespace: z.optional(dnsLabel),
    labels: z.optional(labels),
    annotations: z.optional(annotations),
  }),
});

/** A copy with sorted keys and no null field, as cdk8s writes it. An empty list stays, since a custom resource may need it. */
function sorted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sorted);
  if (!isMap(value)) return value;
  const keys = Object.keys(value).filter((key) => value[key] !== null && value[key] !== undefined);
  return Object.fromEntries(keys.sort().map((key) => [key, sorted(value[key])]));
}

function labelled(cluster: Cluster, { apiVersion, kind, metadata: given, ...body }: KubeObject): KubeObject {
  const namespace = NO_NAMESPACE.test(kind) ? undefined : (given.namespace ?? cluster.namespace);
  const ours = outerMetadata(cluster, given.name, namespace);
  const isKept = HOLDS_DATA.test(kind);
  // kubectl prunes within one namespace, and `status` must not need the right to read Secrets.
  const isPruned = namespace === cluster.namespace && !isKept && kind !== 'Secret';
  const owner = [LABELS.managedBy, ...Object.values(OWNER_LABELS)].map((label) => [label, ours.labels![label]]);
  const metadata = {
    ...given,
    namespace,
    labels: {
      ...ours.labels,
      ...given.labels,
      ...Object.fromEntries(owner),
      [LABELS.extra]: 'true',
      [LABELS.prune]: isPruned ? cluster.name : undefined,
    },
    annotations: { ...ours.annotations, ...(isKept && NEVER_PRUNE), ...given.annotations },
  };
  return { apiVersion, kind, metadata: sorted(metadata) as KubeObject['metadata'], ...body };
}

/** `plan` tells objects apart by these, so two kinds of the same name in different API groups count as one. */
const identity = ({ kind, metadata: { namespace, name } }: KubeObject): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`;

/** `ours` are the objects that no extra one may take the place of. */
export function extraObjects(
  cluster: Cluster,
  ours: readonly KubeObject[],
): { objects: KubeObject[]; problems: Problem[] } {
  const [objects, problems]: [KubeObject[], Problem[]] = [[], []];
  const taken = new Map(
    ours.map((each) => [identity(each), 'is rendered already. Rename it, or change that with patches']),
  );
  for (const [i, fields] of cluster.extraObjects.entries()) {
    const at: Path = ['spec', 'extraObjects', i];
    const given = sorted(fields) as KubeObject;
    const mistakes = Array.isArray(given.items)
      ? [error([], 'is a list of objects. Give each of its items an entry of its own.')]
      : [...parse(header, given).problems, ...(given.kind === 'Secret' ? secretValues([], given) : [])];
    problems.push(...mistakes.map((each) => ({ ...each, path: [...at, ...each.path] })));
    if (mistakes.some(isError)) continue;
    const object = labelled(cluster, given);
    const clash = taken.get(identity(object));
    if (clash) problems.push(error([...at, 'metadata', 'name'], `${identity(object)} ${clash}.`));
    taken.set(identity(object), 'is in this list twice. Keep one');
    // Without the cluster, because the rules for its nodes and tasks do not hold for the user's own workloads.
    const judged = patchProblems(undefined, object, undefined);
    problems.push(...judged.map((each) => ({ ...each, path: [...at, ...each.path.slice(1)] })));
    objects.push(object);
  }
  return { objects, problems };
}
