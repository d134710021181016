/** The pod around CrateDB: its image, labels and placement. */
import { LABELS } from '../manifests/names';
import type { Container } from '../manifests/object';
import type { DataGroup } from '../spec/props.generated';
import { launchSettings } from './launch';
import { unlessEmpty, type Overrides, type PodSpec, type Remarks, type StatefulSet } from './source';

const PLACEMENT = [
  'nodeSelector',
  'affinity',
  'tolerations',
  'topologySpreadConstraints',
  'priorityClassName',
] as const;

export function imageOf({ image = '' }: Container): { repository: string; tag?: string } {
  const [, repository = '', tag] = /^(.*?)(?::([^/:@]+))?(?:@.*)?$/s.exec(image) ?? [];
  return { repository: repository.replace(/^(docker\.io\/)?(library\/)?crate$/, 'crate'), tag };
}

export function findContainer({ containers }: PodSpec, { container: name }: Overrides): Container {
  const runsCrate = (each: Container): boolean =>
    containers.length === 1 || launchSettings(each).size > 0 || /(^|\/)crate$/.test(imageOf(each).repository);
  const found = containers.filter((each) => (name ? each.name === name : runsCrate(each)));
  if (found.length === 1) return found[0]!;
  throw new Error(
    `Give --container, with the one that runs CrateDB. It has: ${containers.map((each) => each.name).join(', ')}.`,
  );
}

/** What goes with the old pods. */
function leftBehind({ spec }: StatefulSet, container: Container): string[] {
  const { initContainers = [], containers, volumes = [], serviceAccountName = 'default' } = spec.template.spec!;
  return [
    ...[...initContainers, ...containers].filter((each) => each !== container).map(({ name }) => `container ${name}`),
    ...volumes.map(({ name }) => `volume ${name}`),
    ...(serviceAccountName === 'default' ? [] : [`service account ${serviceAccountName}`]),
    ...Object.keys(spec.template.metadata?.annotations ?? {}).map((key) => `annotation ${key}`),
  ];
}

export function importPod(
  set: StatefulSet,
  container: Container,
  { warnings }: Remarks,
): Pick<DataGroup, 'labels' | 'podTemplate'> {
  const left = leftBehind(set, container);
  if (left.length > 0) warnings.push(`These parts of the pod are not copied: ${left.join(', ')}.`);
  const config = container.volumeMounts?.find(({ mountPath }) => /^\/crate\/config|crate\.yml$/.test(mountPath));
  if (config || launchSettings(container).has('path.conf'))
    warnings.push('It mounts a configuration of its own, which was not read. Put its settings under cluster.settings.');
  const pod = set.spec.template.spec!;
  const placement = unlessEmpty(PLACEMENT.flatMap((field) => (pod[field] ? [[field, pod[field]] as const] : [])));
  const reserved: readonly string[] = Object.values(LABELS);
  return {
    // Policies and monitors that select the old pods then select the new ones.
    labels: unlessEmpty(
      Object.entries(set.spec.selector?.matchLabels ?? {}).filter(([key]) => !reserved.includes(key)),
    ),
    podTemplate: placement && { spec: placement },
  };
}
