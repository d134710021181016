/**
 * Chooses the attributes by which CrateDB keeps the copies of a shard apart: the zone and the host, where that works.
 *
 * It cannot be a line of crate.yml. CrateDB moves every shard off a node that lacks the attribute, as all do before
 * their restart for an upgrade. And it shares the copies out over all hosts or zones, also those that a drain or a
 * table's rules forbid, so a replica would stay unassigned and a drain would never end.
 */
import {
  admits,
  AWARENESS,
  copiesOn,
  allocationSettingsOf,
  type Awareness,
  type AllocationSettings,
  type NodeAttributes,
} from '../../shared/allocation';
import { excludedNodes } from '../../shared/cluster-state';
import { quoted, type Sql } from '../../shared/sql';
import { StateRoles } from '../../shared/state-roles';
import type { Session } from '../runtime/context';
import { drainingNodes, nodeNames } from './drain';

interface DataNode {
  readonly id: string;
  readonly name: string;
  readonly attributes: NodeAttributes;
}

/** Stands for the tables that are yet to be created. */
const DEFAULT_TABLE: AllocationSettings = { replicas: '0-1' };

/** How many of a shard's copies find a place. A zone or host takes at most its even share of them, rounded up. */
function placed(copies: number, places: readonly DataNode[], all: readonly DataNode[], by: readonly string[]): number {
  const taken: DataNode[] = [];
  const hasRoom = (node: DataNode, attribute: string): boolean =>
    taken.filter(({ attributes }) => attributes[attribute] === node.attributes[attribute]).length <
    copies / new Set(all.map(({ attributes }) => attributes[attribute])).size;
  for (const node of places) if (by.every((attribute) => hasRoom(node, attribute))) taken.push(node);
  return Math.min(copies, taken.length);
}

/** The value for the setting, which may be empty, or nothing if crate.yml is to decide. */
async function choose(
  { sql, config }: Pick<Session, 'sql' | 'config'>,
  { always, wherePossible }: Awareness,
  current: readonly string[],
): Promise<string | undefined> {
  // A node that does not answer in time has no attributes.
  const nodes = await sql<DataNode>(
    "SELECT id, name, attributes FROM sys.nodes WHERE name LIKE 'data-%' AND attributes['node_name'] IS NOT NULL",
  );
  const isOnAll = (attribute: string): boolean => nodes.every(({ attributes }) => attributes[attribute]);
  if (!always.every(isOnAll)) return undefined;
  const usable = wherePossible.filter(isOnAll);
  const valueOf = (kept: readonly string[], added: readonly string[] = []): string | undefined =>
    added.length > 0 || kept.length < always.length ? [...kept, ...added].join() : undefined;
  const isCurrent = (attribute: string): boolean => current.includes(attribute);
  const draining = drainingNodes(config.groups);

  // Nobody knows where a missing node will return, or with which attributes. So the last choice stands.
  const described = config.groups.filter(({ data }) => data).flatMap(nodeNames);
  if (described.some((name) => !nodes.some((node) => node.name === name)))
    return valueOf(draining.length > 0 ? always.filter(isCurrent) : always, usable.filter(isCurrent));
  if (usable.length === 0 && draining.length === 0) return undefined;

  const leaving = [...draining, ...(await excludedNodes(sql))];
  const staying = nodes.filter(({ name }) => described.includes(name) && !leaving.includes(name));
  const kinds = new Map<string, AllocationSettings>(
    (await allocationSettingsOf(sql)).map((each) => [JSON.stringify([each.replicas, each.filters]), each]),
  );
  /** Whether every table gets as many copies with these attributes, as it would with the `others` among `all`. */
  const costsNoCopy = (by: readonly string[], others: readonly string[], all: readonly DataNode[]): boolean =>
    [DEFAULT_TABLE, ...kinds.values()].every((demands) => {
      const places = staying.filter(({ id, name, attributes }) =>
        admits(demands, { ...attributes, _name: name, _id: id }),
      );
      const copies = copiesOn(places.length, demands);
      return placed(copies, places, nodes, by) >= placed(copies, places, all, others);
    });
  // A zone that the file is leaving would keep its share of the copies, so even crate.yml gives way until it has gone.
  const remaining = nodes.filter(({ name }) => described.includes(name) && !draining.includes(name));
  const kept = costsNoCopy(always, always, remaining) ? always : [];
  const choices = [usable, ...usable.map((attribute) => [attribute])];
  return valueOf(
    kept,
    choices.find((added) => costsNoCopy([...kept, ...added], kept, nodes)),
  );
}

async function attributesInForce(sql: Sql): Promise<string[]> {
  const [cluster] = await sql<{ current: string[] | null }>(
    "SELECT settings['cluster']['routing']['allocation']['awareness']['attributes'] AS \"current\" FROM sys.cluster",
  );
  return cluster?.current ?? [];
}

/** The state role that tells our choice from a value of the file's. Both are among the `settings`, which any release resets. */
const CHOSEN = 'chosen';

/** Sets our choice, unless the file or a person has made another. Call it after a change to where a table may be. */
export async function convergeAwareness(
  session: Pick<Session, 'sql' | 'config'>,
  settings?: StateRoles,
): Promise<void> {
  const { sql, config } = session;
  if (!config.awareness && !settings?.names.includes(AWARENESS)) return;
  const owned = settings ?? (await StateRoles.read(sql, 'setting'));
  const marks = (): Promise<StateRoles> => StateRoles.read(sql, 'awareness');
  const unmark = (): Promise<void> =>
    marks().then((found) => (found.names.includes(CHOSEN) ? found.remove(CHOSEN) : undefined));
  if (!config.awareness) return unmark();
  const reset = (): Promise<unknown> => sql(`RESET GLOBAL ${quoted(AWARENESS)}`);
  const isOwned = owned.names.includes(AWARENESS);
  // This value has left the file.
  if (isOwned && !(await marks()).names.includes(CHOSEN)) await reset();

  const current = await attributesInForce(sql);
  const { always } = config.awareness;
  // Ours has the host, unless its state role says otherwise. A restore of the users can take that role away.
  const ours = isOwned || current.includes('host') ? ['zone', 'host'] : always;
  const isByHand = current.some((attribute) => !ours.includes(attribute));
  const chosen = isByHand ? undefined : await choose(session, config.awareness, current);
  if (chosen !== undefined) {
    await (await marks()).add(CHOSEN);
    await owned.add(AWARENESS);
    // A snapshot would carry a persistent value to nodes that may lack the attributes, and nothing could be restored.
    await sql(`SET GLOBAL TRANSIENT ${quoted(AWARENESS)} = ?`, [chosen]);
  } else if (isOwned) {
    if (!isByHand) await reset();
    await owned.remove(AWARENESS);
    await unmark();
  }
}
