/** The part of the stop check that guards the quorum. */
import { isTooNew, type Sql } from '../shared/sql';
import { byTurn, SAFE_VOTERS } from '../shared/votes';

const ELECTED = 'id = (SELECT master_node FROM sys.cluster) AS elected';

interface Node {
  readonly name: string;
  readonly elected: boolean;
  readonly roles?: readonly string[] | null;
}

/** The live nodes that are master-eligible. Before 6.2 CrateDB does not say, and only the elected one is certain. */
async function eligibleNodes(sql: Sql, masters: readonly string[]): Promise<Node[]> {
  const nodes = await sql<Node>(`SELECT name, roles, ${ELECTED} FROM sys.nodes`).catch((cause: unknown) => {
    if (!isTooNew(cause)) throw cause;
    return sql<Node>(`SELECT name, ${ELECTED} FROM sys.nodes`);
  });
  return nodes.filter(
    ({ name, elected, roles }) => elected || (roles?.includes('master_eligible') ?? masters.includes(name)),
  );
}

/**
 * Why the quorum needs this node. `masters` are the nodes that the cluster file makes master-eligible. Any other that
 * still runs so will not return with its vote. Such nodes leave one at a time, and only once the votes have a place to go.
 */
export async function whyVoteNeeded(
  sql: Sql,
  name: string,
  masters: readonly string[],
  live: readonly string[],
): Promise<string | undefined> {
  if (masters.length === 0) return undefined;
  if (masters.includes(name)) {
    // The voting set shrinks with the live nodes, but never below three. So the last two of three or more are both needed.
    const isNeeded =
      masters.length >= SAFE_VOTERS && live.filter((node) => masters.includes(node)).length < SAFE_VOTERS;
    return isNeeded ? 'it is needed for the quorum' : undefined;
  }
  const eligible = await eligibleNodes(sql, masters);
  const outgoing = eligible.filter((node) => !masters.includes(node.name)).sort(byTurn);
  if (!outgoing.some((node) => node.name === name)) return undefined;
  if (eligible.length - outgoing.length < Math.min(SAFE_VOTERS, masters.length))
    return 'it has a vote, and too few of the new master-eligible nodes have joined';
  return outgoing[0]!.name === name ? undefined : `it has a vote, and ${outgoing[0]!.name} gives up its own first`;
}
