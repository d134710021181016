/** Whether the nodes that stay can take the shards of those that a change empties. */
import { heirOf } from '../../../sidecar/shared/growth/policy';
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { lowReserve, roomIn } from '../../../sidecar/shared/watermarks';
import type { GroupView } from '../../kube/reader';
import { GiB, MiB } from '../../spec/quantity';
import type { Database } from '../../status/database';
import { refuse, type Found } from '../change';
import { includes, type DescribedNode } from './nodes';
import type { ShardsOnNode } from './placement';

export interface Move {
  /** After the change. */
  readonly groups: readonly GroupView[];
  readonly staying: readonly DescribedNode[];
  readonly holdings: readonly ShardsOnNode[];
  readonly database: Database;
  readonly shardLimit: number;
}

const MOST_TABLES = 10;

const sum = <Item>(items: readonly Item[], amount: (item: Item) => number): number =>
  items.reduce((total, item) => total + amount(item), 0);

const size = (bytes: number): string =>
  bytes < GiB ? `${(bytes / MiB).toFixed(1)}Mi` : `${(bytes / GiB).toFixed(1)}Gi`;

function tablesOf(holdings: readonly ShardsOnNode[]): string {
  const tables = [...new Set(holdings.map(({ table }) => table))].sort();
  return tables.slice(0, MOST_TABLES).join(', ') + (tables.length > MOST_TABLES ? ' and more' : '');
}

const moving = ({ staying, holdings }: Move): ShardsOnNode[] => holdings.filter(({ node }) => !includes(staying, node));

const placesFor = ({ staying }: Move, { admits }: ShardsOnNode): DescribedNode[] =>
  staying.filter(({ group }) => admits(group.name));

/** Converge grows a group's disks ahead of a drain only if it can tell that the shards will go there. */
const growsAhead = ({ groups }: Move, heir: GroupView): boolean =>
  groups.some((group) => group.drain > 0 && heirOf(groups, group) === heir);

/** CrateDB moves no shard to a disk that is past the low watermark. A new node, a larger `growTo` and `autoGrow` count already. */
function roomOn(move: Move, { name, group }: DescribedNode): number {
  const { nodes, limits } = move.database;
  const live = nodes.find((node) => node.name === name)?.disks;
  const described = group.claims.map(({ spec }) => parseQuantity(spec.resources.requests.storage));
  const most = parseQuantity((growsAhead(move, group) && group.upTo) || (group.growTo ?? '0'));
  return sum(live?.length ? live : described.map((bytes) => ({ size: bytes, available: bytes })), (disk) =>
    Math.max(0, roomIn(Math.max(disk.size, most), lowReserve(limits)) - (disk.size - disk.available)),
  );
}

export function estimate(move: Move): string {
  const going = moving(move);
  const nodes = [...new Set(going.map(({ node }) => node))].sort();
  return going.length === 0
    ? 'the nodes that are emptied hold no shard now'
    : `about ${size(sum(going, ({ bytes }) => bytes))} in ${sum(going, ({ shards }) => shards)} shard(s) must move off ${nodes.join(', ')}`;
}

function* count(move: Move, facts: readonly unknown[]): Iterable<Found> {
  const short = moving(move).filter((holding) => holding.copies > placesFor(move, holding).length);
  if (short.length > 0)
    yield refuse(
      'too-few-nodes',
      [facts, 'copies'],
      `Too few nodes would remain for the copies of ${tablesOf(short)}: ${Math.max(...short.map(({ copies }) => copies))} are needed, among the groups that the table's allocation rules admit.`,
      "Keep more nodes, or first lower number_of_replicas of those tables. A range, such as '0-1', adapts by itself.",
    );
  const shards = sum(move.holdings, (holding) => holding.shards);
  if (shards > move.shardLimit * move.staying.length)
    yield refuse(
      'too-few-nodes',
      [facts, 'limit'],
      `${shards} shards on ${move.staying.length} node(s) are past cluster.max_shards_per_node (${move.shardLimit}), so an insert that needs a new partition would fail.`,
      'Keep more nodes, drop old partitions, or raise that setting.',
    );
}

/** Tables that are tied to the same nodes compete for their room, along with those tied to fewer of them. */
function* room(move: Move, facts: readonly unknown[]): Iterable<Found> {
  const going = moving(move).map((holding) => ({ holding, places: placesFor(move, holding) }));
  const choices = new Map(going.map(({ places }) => [places.map(({ name }) => name).join(', '), places]));
  choices.set(move.staying.map(({ name }) => name).join(', '), [...move.staying]);
  for (const [names, nodes] of choices) {
    const bound = going.filter(({ places }) => places.length > 0 && places.every((place) => nodes.includes(place)));
    const [needed, free] = [sum(bound, ({ holding }) => holding.bytes), sum(nodes, (node) => roomOn(move, node))];
    if (needed <= free) continue;
    yield refuse(
      'no-room',
      facts,
      `${size(needed)} must move to ${names}, which have ${size(free)} free below the low disk watermark.`,
      'Keep more nodes, raise resources.disk.growTo or autoGrow.upTo of the groups that stay, or delete data first.',
    );
    return;
  }
}

export function capacityFindings(move: Move): Found[] {
  const facts = move.staying.map(({ name }) => name);
  return [...count(move, facts), ...room(move, facts)];
}
