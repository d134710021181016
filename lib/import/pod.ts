/** The pod around CrateDB: its labels, placement and name resolution. */
import { LABELS } from '../kube/names';
import type { Container } from '../kube/object';
import { asStored, imageOf, type StatefulSet } from '../kube/reader';
import type { DataGroup } from '../spec/props.generated';
import { launchSettings } from './launch';
import { unlessEmpty, type Overrides, type Remarks } from './source';

/** Where the pod runs and how it resolves names. These hold no secret, and do not depend on its old containers. */
const COPIED = [
  'nodeSelector',
  'affinity',
  'tolerations',
  'topologySpreadConstraints',
  'priorityClassName',
  'schedulerName',
  'runtimeClassName',
  'hostAliases',
  'dnsPolicy',
  'dnsConfig',
] as const;

export function findContainer(set: StatefulSet, { container: name }: Overrides): Container {
  const { containers } = set.spec.template.spec!;
  const runsCrate = (each: Container): boolean =>
    containers.length === 1 || launchSettings(each).size > 0 || /(^|\/)crate$/.test(imageOf(each).repository);
  const found = containers.filter((each) => (name ? each.name === name : runsCrate(each)));
  if (found.length === 1) return found[0]!;
  throw new Error(
    `Give --container, with the one that runs CrateDB. It has: ${containers.map((each) => each.name).join(', ')}.`,
  );
}

export function importPod(
  set: StatefulSet,
  container: Container,
  { warnings }: Remarks,
): Pick<DataGroup, 'labels' | 'podTemplate'> {
  const config = container.volumeMounts?.find(({ mountPath }) => /^\/crate\/config|crate\.yml$/.test(mountPath));
  if (config || launchSettings(container).has('path.conf'))
    warnings.push('It mounts a configuration of its own, which was not read. Put its settings under cluster.settings.');
  const { metadata, spec } = asStored(set.spec.template);
  const copied = unlessEmpty(COPIED.flatMap((field) => (spec?.[field] ? [[field, spec[field]] as const] : [])));
  const reserved: readonly string[] = Object.values(LABELS);
  return {
    // Policies and monitors that select the old pods then select the new ones.
    labels: unlessEmpty(Object.entries(metadata?.labels ?? {}).filter(([key]) => !reserved.includes(key))),
    podTemplate: copied && { spec: copied },
  };
}
