/**
 * Chooses the attributes by which CrateDB keeps the copies of a shard apart: the zone and the host, where that works.
 *
 * It cannot be a line of crate.yml. CrateDB moves every shard off a node that lacks the attribute, as all do before
 * their restart for an upgrade. And it shares the copies out over all hosts or zones, also those that a drain or a
 * table's rules forbid, so a replica would stay unassigned and a drain would never end.
 */
import { admits, copiesOn, demandsOf, type Demands, type Traits } from '../../shared/allocation';
import { excludedNodes } from '../../shared/cluster-state';
import type { Session } from '../runtime/context';
import { drainingNodes, nodeNames } from './drain';

interface DataNode {
  readonly id: string;
  readonly name: string;
  readonly attributes: Traits;
}

/** Stands for the tables that are yet to be created. */
const DEFAULT_TABLE: Demands = { replicas: '0-1' };

/** How many of a shard's copies find a place. A zone or host takes at most its even share of them, rounded up. */
function placed(copies: number, places: readonly DataNode[], all: readonly DataNode[], by: readonly string[]): number {
  const taken: DataNode[] = [];
  const hasRoom = (node: DataNode, attribute: string): boolean =>
    taken.filter(({ attributes }) => attributes[attribute] === node.attributes[attribute]).length <
    copies / new Set(all.map(({ attributes }) => attributes[attribute])).size;
  for (const node of places) if (by.every((attribute) => hasRoom(node, attribute))) taken.push(node);
  return Math.min(copies, taken.length);
}

/** The value for the setting, or nothing if crate.yml and the user are to decide. */
export async function chooseAwareness({ sql, config }: Pick<Session, 'sql' | 'config'>): Promise<string | undefined> {
  if (!config.awareness) return undefined;
  const { always, wherePossible } = config.awareness;
  const [cluster] = await sql<{ current: string[] | null }>(
    "SELECT settings['cluster']['routing']['allocation']['awareness']['attributes'] AS \"current\" FROM sys.cluster",
  );
  const current = cluster?.current ?? [];
  if (current.some((attribute) => !['zone', 'host'].includes(attribute))) return undefined;

  // A node that does not answer in time has no attributes.
  const nodes = await sql<DataNode>(
    "SELECT id, name, attributes FROM sys.nodes WHERE name LIKE 'data-%' AND attributes['node_name'] IS NOT NULL",
  );
  const isOnAll = (attribute: string): boolean => nodes.every(({ attributes }) => attributes[attribute]);
  if (!always.every(isOnAll)) return undefined;
  const usable = wherePossible.filter(isOnAll);
  const valueOf = (added: readonly string[] = []): string | undefined =>
    added.length > 0 ? [...always, ...added].join() : undefined;

  // Nobody knows where a missing node will return, or with which attributes. So the last choice stands.
  const described = config.groups.filter(({ data }) => data).flatMap(nodeNames);
  if (described.some((name) => !nodes.some((node) => node.name === name)))
    return valueOf(usable.filter((attribute) => current.includes(attribute)));
  if (usable.length === 0) return undefined;

  const leaving = [...drainingNodes(config.groups), ...(await excludedNodes(sql))];
  const staying = nodes.filter(({ name }) => described.includes(name) && !leaving.includes(name));
  const kinds = new Map<string, Demands>(
    (await demandsOf(sql)).map((each) => [JSON.stringify([each.replicas, each.filters]), each]),
  );
  const costsNoCopy = (added: readonly string[]): boolean =>
    [DEFAULT_TABLE, ...kinds.values()].every((demands) => {
      const places = staying.filter(({ id, name, attributes }) =>
        admits(demands, { ...attributes, _name: name, _id: id }),
      );
      const copies = copiesOn(places.length, demands);
      return placed(copies, places, nodes, [...always, ...added]) === placed(copies, places, nodes, always);
    });
  return valueOf([usable, ...usable.map((attribute) => [attribute])].find(costsNoCopy));
}
