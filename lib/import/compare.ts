/**
 * Sets the old objects beside the rendered ones. A field is left out of that comparison for one of three reasons only:
 * the API server wrote it, it has its default value, or the import converts it and says itself what is lost.
 */
import { isDeepStrictEqual } from 'node:util';
import type { Container, KubeObject } from '../kube/object';
import {
  asStored,
  crateContainerOf,
  imageOf,
  isOfficialImage,
  named,
  ofKind,
  type ClaimTemplate,
  type Service,
  type StatefulSet,
} from '../kube/reader';
import { diskMount } from '../manifests/nodes/crate-yml';
import { isPlainLaunch } from './launch';
import { lossWarnings } from './losses';
import { heapOf } from './resources';
import { targetOf } from './services';

const without = (value: object | undefined, ...keys: string[]): object =>
  Object.fromEntries(Object.entries(value ?? {}).filter(([key]) => !keys.includes(key)));

const withoutDefaults = (value: object, defaults: Readonly<Record<string, unknown>>): object =>
  Object.fromEntries(Object.entries(value).filter(([key, item]) => !isDeepStrictEqual(item, defaults[key])));

const FROM_THE_SERVER = ['uid', 'resourceVersion', 'generation', 'creationTimestamp', 'managedFields', 'selfLink'];

/** The object with another spec, and without what says only where and when it was stored. */
const authored = ({ metadata, ...rest }: Pick<KubeObject, 'metadata'>, spec: object): object => ({
  ...without(rest, 'apiVersion', 'kind', 'status'),
  metadata: {
    ...without(metadata, 'namespace', ...FROM_THE_SERVER),
    annotations: without(metadata.annotations, 'kubectl.kubernetes.io/last-applied-configuration'),
  },
  spec,
});

/** A selector only has to find the object's own pods, whose labels are compared. The rest is compared part by part. */
const statefulSet = (set: StatefulSet): object =>
  authored(
    set,
    withoutDefaults(without(set.spec, 'selector', 'serviceName', 'template', 'volumeClaimTemplates'), {
      revisionHistoryLimit: 10,
      minReadySeconds: 0,
      persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Retain', whenScaled: 'Retain' },
    }),
  );

/** The size is converted. */
function claimTemplate(claim: ClaimTemplate): object {
  const { resources } = claim.spec;
  const requests = without(resources.requests, 'storage');
  return authored(claim, { ...claim.spec, resources: { ...resources, requests } });
}

/** CPU, memory, the heap and the `-C` settings are converted, and the data's mount moves. */
function crateContainer(container: Container, claim: string): object {
  const { resources, env, volumeMounts = [] } = container;
  const isData = (name: string): boolean =>
    name === claim && volumeMounts.filter((each) => each.name === claim).length === 1;
  const others = (amounts: object | undefined): object | undefined => {
    const rest = without(amounts, 'cpu', 'memory');
    return Object.keys(rest).length > 0 ? rest : undefined;
  };
  return {
    ...without(container, 'name', 'image', ...(isPlainLaunch(container) ? ['command', 'args'] : [])),
    resources: { ...resources, requests: others(resources?.requests), limits: others(resources?.limits) },
    env: env?.map((each) => (each.name === 'CRATE_HEAP_SIZE' && heapOf(container) ? without(each, 'value') : each)),
    volumeMounts: volumeMounts.map((mount) =>
      isData(mount.name) ? { ...without(mount, 'subPath'), mountPath: diskMount(0) } : mount,
    ),
  };
}

/** What Kubernetes has allocated stays while the Service exists, and importServices says so. */
function service(old: Service, container: Container): object {
  const allocated = old.spec.clusterIP === 'None' ? [] : ['clusterIP', 'healthCheckNodePort'];
  const ports = old.spec.ports?.map((port) => ({
    ...without(port, 'nodePort'),
    targetPort: targetOf(port, container),
  }));
  return authored(
    old,
    withoutDefaults(
      { ...without(old.spec, 'selector', 'clusterIPs', ...allocated), ports },
      {
        sessionAffinity: 'None',
        ipFamilyPolicy: 'SingleStack',
        ipFamilies: ['IPv4'],
        internalTrafficPolicy: 'Cluster',
        // A load balancer gets another, which importServices says.
        externalTrafficPolicy: 'Cluster',
        allocateLoadBalancerNodePorts: true,
      },
    ),
  );
}

function* image(old: Container, next: Container): Iterable<string> {
  const [from, to] = [imageOf(old), imageOf(next)];
  const sameSource = from.repository === to.repository || (isOfficialImage(from) && isOfficialImage(to));
  if (sameSource && (from.digest ? from.digest === to.digest : from.tag === to.tag)) return;
  yield `It runs the image ${old.image}, and this file runs ${next.image}. Check that this image exists, and is the same release.`;
}

/** What the rendered objects lack of the old StatefulSet, and of the Services that they replace. */
export function differences(
  set: StatefulSet,
  container: Container,
  services: readonly Service[],
  rendered: readonly KubeObject[],
): string[] {
  const next = ofKind(rendered, 'StatefulSet')[0]!;
  const [pod, nextPod] = [asStored(set.spec.template), asStored(next.spec.template)];
  const [crate, nextCrate] = [
    pod.spec!.containers.find(({ name }) => name === container.name)!,
    crateContainerOf(nextPod)!,
  ];
  const nextClaim = next.spec.volumeClaimTemplates![0]!;
  const claim = set.spec.volumeClaimTemplates!.find(({ metadata }) => metadata.name === nextClaim.metadata.name)!;
  const containers = pod.spec!.containers.filter((each) => each !== crate);
  // serviceAccount is the server's copy of serviceAccountName.
  const spec = { ...without(pod.spec, ...(pod.spec!.serviceAccountName ? ['serviceAccount'] : [])), containers };
  return [
    ...image(container, nextCrate),
    ...lossWarnings('the StatefulSet', statefulSet(set), next),
    ...lossWarnings(`the claim template ${claim.metadata.name}`, claimTemplate(claim), nextClaim),
    ...lossWarnings('the pod', { ...pod, spec }, nextPod),
    ...lossWarnings(`the container ${container.name}`, crateContainer(crate, claim.metadata.name), nextCrate),
    ...services.flatMap((old) => {
      const replacement = named(rendered, 'Service', old.metadata.name);
      return replacement ? lossWarnings(`the Service ${old.metadata.name}`, service(old, container), replacement) : [];
    }),
  ];
}
