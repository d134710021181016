/** Whether each node finds its data and can hold shards, judged on the pods that will run. */
import { AWARENESS } from '../../../sidecar/shared/allocation';
import { isEmptied } from '../../../sidecar/shared/votes';
import { replacement, voteMove, votersOf } from './votes';
import { posix } from 'node:path';
import { valueAt } from '../../base/json';
import { ANNOTATIONS, ZONE_LABEL } from '../../kube/names';
import { crateContainerOf, imageOf, type ClusterView, type GroupView } from '../../kube/reader';
import { byName, differ, groupTitle, newly, newlyInGroups, refuse, warn, type Change, type Found } from '../change';
import { settingValues } from '../objects';

const zoneOf = (group: GroupView): string | undefined =>
  group.template.spec?.nodeSelector?.[ZONE_LABEL] ?? settingValues(group)['node.attr.zone']?.match(/^[^$]+$/)?.[0];

const isWithin = (path: string, folder: string): boolean => `${path}/`.startsWith(`${folder.replace(/\/$/, '')}/`);

const dataPaths = (group: GroupView): string[] => settingValues(group)['path.data']?.split(',') ?? [];

/** The volume and the folder in it that hold a data path, and then any volume that is mounted over the data. */
function placeOf(group: GroupView, path: string): { volume?: string; folder: string }[] {
  const all = (crateContainerOf(group.template)?.volumeMounts ?? [])
    .map(({ name, mountPath, subPath, subPathExpr }) => ({
      name,
      mountPath: posix.normalize(mountPath).replace(/(?<=.)\/$/, ''),
      inner: subPath ?? subPathExpr ?? '',
    }))
    .sort((a, b) => b.mountPath.length - a.mountPath.length);
  const under = all.find(({ mountPath }) => isWithin(path, mountPath));
  const over = all.filter(({ mountPath }) => ['nodes', 'blobs'].some((name) => isWithin(mountPath, `${path}/${name}`)));
  return [
    { volume: under?.name, folder: posix.join('/', under?.inner ?? '', posix.relative(under?.mountPath ?? '/', path)) },
    ...over.map(({ name, mountPath, inner }) => ({ volume: name, folder: `/${inner} at ${mountPath}` })),
  ];
}

const placesOf = (group: GroupView): ReturnType<typeof placeOf> =>
  dataPaths(group).flatMap((path) => placeOf(group, path));

const inWords = (places: ReturnType<typeof placeOf>): string =>
  places.map(({ volume, folder }) => `${folder} of ${volume ? `the volume ${volume}` : 'the container'}`).join(', ');

const isOnClaims = (group: GroupView): boolean =>
  placesOf(group).every(({ volume }) => group.claims.some(({ metadata }) => metadata.name === volume));

function* mounts(group: GroupView): Iterable<Found> {
  if (!isOnClaims(group)) {
    yield refuse(
      'data-not-on-disk',
      [group.name, placesOf(group)],
      `The nodes of ${groupTitle(group)} would keep their data in ${inWords(placesOf(group))}, and not on their own claims. They would come back empty.`,
      'Mount other volumes outside /data, and leave the mounts of the disks as they are.',
    );
  }
}

function* images({ groups, config }: ClusterView): Iterable<Found> {
  for (const group of groups) {
    const container = crateContainerOf(group.template);
    const { tag = 'latest', digest, version } = imageOf(container);
    const remedy = 'Leave the image to cluster.version and cluster.imageRegistry.';
    if (!version && !digest) {
      const reason = `The image of ${groupTitle(group)} has the tag ${tag}, which moves. Any restart could bring another release, with no check of the step.`;
      yield refuse('moving-tag', [group.name, container?.image], reason, remedy);
    } else if (config && version && !`${version}-`.startsWith(`${config.version}-`)) {
      const reason = `cluster.version is ${config.version}, but the image of ${groupTitle(group)} is ${version}.`;
      yield warn('version-mismatch', [group.name, config.version, version], reason, remedy);
    }
  }
}

const awarenessOf = ({ groups, config }: ClusterView): string[] =>
  (
    config?.settings[AWARENESS] ?? groups.filter((group) => group.masterEligible).map(settingValues)[0]?.[AWARENESS]
  )?.split(/, ?/) ?? [];

/** A zone from the pod's label is sure only with zoneAwareness, which puts the setting into the group's own crate.yml. */
function lacks({ settings }: GroupView, attribute: string): boolean {
  const value = settings[`node.attr.${attribute}`];
  return !value || (value.includes('${CRATE_ZONE}') && !settings[AWARENESS]);
}

function* attributes(cluster: ClusterView): Iterable<Found> {
  for (const attribute of awarenessOf(cluster)) {
    for (const group of cluster.groups.filter((each) => each.data && lacks(each, attribute))) {
      yield warn(
        'zone-missing',
        [group.name, attribute],
        `Shards are placed by ${attribute}, but the nodes of ${groupTitle(group)} have none, so they would get no shard.`,
        attribute === 'zone' ? 'Give the group a zone.' : `Set node.attr.${attribute} in the group's settings.`,
      );
    }
  }
}

/** The terms that tie a pod to a place, which its disk may not be in. */
function pinsOf({ template: { spec } }: GroupView): unknown[] {
  const isPlace = (key: string): boolean => key !== ZONE_LABEL && /(zone|region|hostname)$/.test(key);
  const terms = spec?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  return [
    ...Object.entries(spec?.nodeSelector ?? {}).filter(([key]) => isPlace(key)),
    ...terms.flatMap((term) => term.matchExpressions ?? []).filter(({ key }) => key === ZONE_LABEL || isPlace(key)),
    ...(spec?.nodeName ? [spec.nodeName] : []),
  ];
}

function* moves({ before, after }: Change, old: GroupView, next: GroupView): Iterable<Found> {
  const [from, to] = [zoneOf(old), zoneOf(next)];
  const move = replacement(old, to ? `in ${to}` : 'in that place');
  if (from && to && from !== to) {
    yield refuse(
      'zone-changed',
      [old.name, from, to],
      `The zone of ${groupTitle(old)} changes from ${from} to ${to}. Most disks cannot leave their zone, so the first pod to restart would stay Pending.`,
      `Keep zone: ${from}. To move, ${move}. If its disks can attach in ${to}, accept this.`,
    );
  } else if ((to && !from) || (pinsOf(next).length > 0 && differ(pinsOf(old), pinsOf(next)))) {
    yield warn(
      'pods-pinned',
      [old.name, to, pinsOf(next)],
      `The pods of ${groupTitle(old)} are tied to ${to && !from ? `the zone ${to}` : 'certain zones or hosts'}. One whose disk is elsewhere would stay Pending.`,
      `Check where its volumes are. If any is elsewhere, ${move}.`,
    );
  }

  // A change of the path or of the claims themselves has a rule of its own.
  const isRemounted =
    differ(old.template, next.template) &&
    !differ(dataPaths(old), dataPaths(next)) &&
    !differ(old.claims, next.claims) &&
    isOnClaims(next);
  const [first, newFirst] = [before, after].map(
    ({ objects }) => valueAt(objects.get(`StatefulSet/${old.statefulSet}`), 'spec.ordinals.start') ?? 0,
  );
  const readsConfig = ({ template }: GroupView): boolean =>
    JSON.stringify(
      byName(template.spec?.volumes)[
        crateContainerOf(template)?.volumeMounts?.find(({ mountPath }) => mountPath.endsWith('/crate.yml'))?.name ?? ''
      ] ?? '',
    ).includes(ANNOTATIONS.config);
  const what =
    isRemounted && differ(placesOf(old), placesOf(next))
      ? `would look for their data in ${inWords(placesOf(next))}, but it is in ${inWords(placesOf(old))}`
      : first !== newFirst
        ? 'would get other numbers, and with them other claims'
        : readsConfig(old) && !readsConfig(next) && 'would no longer read the crate.yml that says where their data is';
  if (what) {
    const remedy = 'Undo that part of the podTemplate or the patch. If no node ever started as it was, accept this.';
    yield refuse('data-path', [old.name, what], `The nodes of ${groupTitle(old)} ${what}.`, remedy);
  }
}

/** The zone of all master-eligible nodes, if a group that stays is in another. */
function decidingZone(cluster: ClusterView): string | undefined {
  const masters = votersOf(cluster);
  const zone = masters && zoneOf(masters);
  return cluster.groups.some((group) => !isEmptied(group) && (zoneOf(group) ?? zone) !== zone) ? zone : undefined;
}

/** It is judged when the master-eligible group is chosen. For a cluster that runs so already, `status` says it. */
function* mastersZone(change: Change): Iterable<Found> {
  const { before, after } = change;
  const zone = decidingZone(after);
  if (!zone || (before.groups.length > 0 && (!voteMove(change) || decidingZone(before)))) return;
  yield refuse(
    'masters-in-one-zone',
    [zone],
    `The groups are in several zones, but every master-eligible node is in ${zone}, so the cluster would stop with that zone.`,
    'Give it dedicated masters with no zone: nodes.master: {replicas: 3}.',
  );
}

function* awarenessOff({ before, after }: Change): Iterable<Found> {
  const [added = [], stillAdded = []] = [before, after].map(({ config }) => config?.awareness?.wherePossible);
  const named = awarenessOf(after);
  // With too few nodes for a choice, converge adds none, and nothing is lost.
  const dropped = named.length + stillAdded.length > 0 ? added.filter((each) => !stillAdded.includes(each)) : [];
  for (const attribute of [...awarenessOf(before), ...dropped].filter((each) => !named.includes(each))) {
    yield warn(
      'awareness-off',
      [attribute],
      `Awareness of ${attribute} is switched off, so all copies of a shard may end up in one ${attribute}.`,
      attribute === 'zone'
        ? 'Give every data group a zone, or set cluster.zoneAwareness to true.'
        : `Name ${attribute} in the setting ${AWARENESS}.`,
    );
  }
}

export function* dataRules(change: Change): Iterable<Found> {
  yield* mastersZone(change);
  yield* newlyInGroups(change, mounts);
  for (const judge of [images, attributes]) yield* newly(change, judge);
  for (const [old, next] of change.kept) yield* moves(change, old, next);
  yield* awarenessOff(change);
}
