/** Which pods the quotas, the limit ranges and the Pod Security level in a cluster's folder turn away. */
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { valueAt } from '../../base/json';
import type { Container, PodTemplate } from '../../kube/object';
import { containersOf, listAt, titleOf, type Folder } from './folder';
import { AS_ROOT, hostRightsOf } from './logins';

/** `resource` is as in `requests.cpu`. A request that is left out equals the limit. */
const amountOf = ({ resources }: Container, resource: string): number =>
  parseQuantity(valueAt(resources, resource) ?? valueAt(resources, resource.replace('requests', 'limits')));

const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + (each || 0), 0);

/** What a pod counts for in a quota. Of its init containers, only a sidecar runs beside the others. */
function shareOf(pod: PodTemplate, resource: string): number {
  if (resource === 'pods') return 1;
  const running = containersOf(pod).filter((each) => each.restartPolicy ?? pod.spec?.containers?.includes(each));
  return sum(running.map((each) => amountOf(each, resource)));
}

/** A pod that lacks an amount which a quota counts is turned away too, unless a LimitRange fills that in. */
function* quotas({ cluster, local }: Folder, pod: PodTemplate, isTask: boolean): Iterable<string> {
  const count = (kind: string): number => local.filter((each) => each.kind === kind).length;
  function needed(resource: string): number {
    if (resource === 'jobs.batch') return isTask ? count('Job') + 1 : 0;
    const isAmount = /^(limits|requests)\.(cpu|memory)$/.test(resource);
    if (!isAmount && resource !== 'pods') return 0;
    if (isAmount && !count('LimitRange') && containersOf(pod).some((each) => !amountOf(each, resource)))
      return Infinity;
    const nodes = cluster.groups.map(({ template, replicas }) => replicas * shareOf(template, resource));
    return sum([...nodes, isTask ? shareOf(pod, resource) : 0]);
  }
  for (const quota of local.filter(({ kind }) => kind === 'ResourceQuota'))
    for (const [name, most] of Object.entries(valueAt(quota, 'spec.hard') ?? {}))
      if (needed(name.replace('count/', '').replace(/^(cpu|memory)$/, 'requests.$1')) > parseQuantity(most))
        yield `the ${titleOf(quota)} turns the pods away by its ${name}`;
}

function* limitRanges({ local }: Folder, pod: PodTemplate): Iterable<string> {
  for (const range of local.filter(({ kind }) => kind === 'LimitRange'))
    for (const limit of listAt(range, 'spec.limits').filter(({ type }) => type === 'Container'))
      for (const resource of ['cpu', 'memory']) {
        const [least, most] = ['min', 'max'].map((bound) => parseQuantity(valueAt(limit, `${bound}.${resource}`)));
        const amounts = containersOf(pod).flatMap((each) =>
          ['requests', 'limits'].map((kind) => amountOf(each, `${kind}.${resource}`)),
        );
        if (amounts.some((amount) => amount < least! || amount > most!))
          yield `the ${titleOf(range)} turns the pods away by their ${resource}`;
      }
}

function* podSecurity({ cluster, all }: Folder, pod: PodTemplate): Iterable<string> {
  const namespace = all.find(({ kind, metadata }) => kind === 'Namespace' && metadata.name === cluster.namespace);
  const level = namespace?.metadata.labels?.['pod-security.kubernetes.io/enforce'] ?? 'privileged';
  if (level !== 'privileged' && hostRightsOf(pod).some((right) => right !== AS_ROOT || level === 'restricted'))
    yield `the namespace's Pod Security level, ${level}, turns the pods away`;
}

/** A task's pod needs room beside all the nodes. */
export const admissionObstacles = (folder: Folder, pod: PodTemplate, isTask: boolean): string[] => [
  ...quotas(folder, pod, isTask),
  ...limitRanges(folder, pod),
  ...podSecurity(folder, pod),
];
