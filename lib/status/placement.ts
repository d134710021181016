/** Says when the loss of one host or zone would stop the cluster, or take every copy of a shard. */
import { manual } from '../base/manual';
import { ZONE_LABEL } from '../kube/names';
import { groupView, ordinalOf, podsOf, type Pod } from '../kube/reader';
import { known } from './database';
import type { Note } from './findings';
import { nodeNameOf, type Observation } from './observe';

const MOST_TABLES = 5;
const HELP = `See ${manual('cluster.md#fix-a-placement-warning')}.`;

type Domain = 'host' | 'zone';

/** Hosts cannot be read with the rights of a namespace, but each endpoint of a Service names its host's zone. */
function placeOf({ endpoints }: Observation, { metadata, spec }: Pod, domain: Domain): string | undefined {
  if (domain === 'host' || !spec.nodeName) return spec.nodeName;
  const known = endpoints.find(({ nodeName, zone }) => zone && nodeName === spec.nodeName);
  return known?.zone ?? metadata.labels?.[ZONE_LABEL];
}

const move = ({ namespace }: Observation, pods: readonly Pod[], domain: Domain): string =>
  `Once another ${domain} has room, and if the disk can follow, move a node: kubectl -n ${namespace} delete pod ${pods.toSorted((a, b) => ordinalOf(b) - ordinalOf(a))[0]!.metadata.name}`;

/** Of an even number, CrateDB gives all but one a vote. So half of them can be the majority. */
function* voters(seen: Observation, domain: Domain): Iterable<Note> {
  const set = seen.statefulSets.find((each) => groupView(each).masterEligible);
  if (!set) return;
  const { name, running, template } = groupView(set);
  const pods = podsOf(set, seen.pods).filter((pod) => ordinalOf(pod) < running);
  const placeOfPod = (pod: Pod): string | undefined => placeOf(seen, pod, domain);
  const there = (place: string | undefined): Pod[] => pods.filter((pod) => place && placeOfPod(pod) === place);
  const crowd = pods.map((pod) => there(placeOfPod(pod))).find(({ length }) => length * 2 >= running);
  // With fewer than three, no placement helps, and once is enough to say so.
  if (!crowd || (running < 3 && domain === 'zone')) return;
  const remedy =
    running < 3
      ? `Set replicas: 3 in the group "${name}".`
      : domain === 'zone' && template.spec?.nodeSelector?.[ZONE_LABEL]
        ? `The group "${name}" is tied to that zone. ${HELP}`
        : running === 4 && crowd.length === 2
          ? `Four need four ${domain}s, and five only three. ${HELP}`
          : `${HELP} ${move(seen, crowd, domain)}`;
  yield {
    id: `quorum-on-one-${domain}`,
    caveat: domain === 'host' && running >= 3 ? 'the loss of one host would stop it' : undefined,
    text: `The loss of the ${domain} ${placeOfPod(crowd[0]!)} would stop the cluster: it has ${crowd.length} of ${running} master-eligible nodes. ${remedy}`,
  };
}

function listed(tables: readonly string[]): string {
  const sorted = [...new Set(tables)].sort();
  return sorted.slice(0, MOST_TABLES).join(', ') + (sorted.length > MOST_TABLES ? ' and more' : '');
}

function* copies(seen: Observation): Iterable<Note> {
  const holders = known(seen.holders);
  const single = holders.filter(({ nodes }) => nodes.length === 1);
  const remedy = seen.statefulSets.some((set) => groupView(set).drain > 0)
    ? 'Nodes that are being drained take no replica, so see that two other data nodes or more have joined, and that number_of_replicas is not 0.'
    : 'Raise number_of_replicas, and let the table use two data nodes or more.';
  if (single.length > 0)
    yield {
      id: 'single-copy',
      text: `Shards of ${listed(single.map(({ table }) => table))} have no replica, so the loss of one host would take them. ${remedy}`,
    };
  const podOf = new Map(seen.pods.map((pod) => [nodeNameOf(seen, pod), pod]));
  const together = new Map<string, { domain: Domain; tables: string[] }>();
  for (const { table, nodes } of holders.filter((each) => each.nodes.length > 1)) {
    const pods = nodes.flatMap((node) => podOf.get(node) ?? []);
    for (const domain of pods.length === nodes.length ? (['host', 'zone'] as const) : []) {
      const [place, ...others] = new Set(pods.map((pod) => placeOf(seen, pod, domain)));
      if (!place || others.length > 0) continue;
      const where = `${domain} ${place}`;
      if (!together.has(where)) together.set(where, { domain, tables: [] });
      together.get(where)!.tables.push(table);
      break;
    }
  }
  for (const [where, { domain, tables }] of together)
    yield {
      id: `copies-on-one-${domain}`,
      text: `The loss of the ${where} would take every copy of a shard of ${listed(tables)}. ${HELP}`,
    };
}

export const placementNotes = (seen: Observation): Note[] => [
  ...voters(seen, 'host'),
  ...voters(seen, 'zone'),
  ...copies(seen),
];
