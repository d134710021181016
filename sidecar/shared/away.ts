/**
 * CrateDB rebuilds the shards of a node that has been gone for a minute, which an image pull or a moving disk outlasts.
 * So a node that stops on purpose pauses the placing of replicas until it is back, or until its deadline.
 *
 * The pause is a transient setting, which a full stop forgets. Each absence is a state role, which tells that the setting is
 * ours and when it ends. Whoever finds an absence that is over ends the pause: the node itself, another sidecar, or converge.
 */
import { liveNodes } from './cluster-state';
import { log } from './log';
import type { Sql } from './sql';
import { StateRoles } from './state-roles';

const SETTING = '"cluster.routing.allocation.enable"';
const PAUSED = 'primaries';

/** A node leaves within this time of announcing it. If it is in the cluster later, it has come back. */
const LEAVING_MS = 60_000;

/** A node that is away on purpose. Times are in milliseconds since 1970. */
export interface Absence {
  readonly node: string;
  readonly since: number;
  readonly until: number;
}

const roleNameOf = ({ node, since, until }: Absence): string => `${node}:${since}:${until}`;

function absenceOf(stateRole: string): Absence {
  const [node = '', since, until] = stateRole.split(':');
  return { node, since: Number(since), until: Number(until) };
}

export const absences = async (sql: Sql): Promise<Absence[]> =>
  (await StateRoles.read(sql, 'away')).names.map(absenceOf);

export const isRebuildPaused = async (sql: Sql): Promise<boolean> => (await absences(sql)).length > 0;

async function allocation(sql: Sql): Promise<string | undefined> {
  const [row] = await sql<{ enable: string }>(
    "SELECT settings['cluster']['routing']['allocation']['enable'] AS enable FROM sys.cluster",
  );
  return row?.enable.toLowerCase();
}

/** Announces that a node is about to leave for at most `seconds`. A restriction of the user's own stays as it is. */
export async function pauseRebuild(sql: Sql, node: string, seconds: number): Promise<void> {
  const stateRoles = await StateRoles.read(sql, 'away');
  const current = await allocation(sql);
  if (current !== 'all' && !(current === PAUSED && stateRoles.names.length > 0)) return;
  const since = Date.now();
  await stateRoles.add(roleNameOf({ node, since, until: since + seconds * 1000 }));
  await sql(`SET GLOBAL TRANSIENT ${SETTING} = '${PAUSED}'`);
  log.info(`The shards of ${node} will not be rebuilt for ${seconds} s, so that it can return to them.`);
}

/**
 * Ends the pause if any absence is over, even while another lasts: a node that is back must be able to recover.
 * `hasEnded` adds what only the caller knows: that a node has just started, or will never be back.
 */
export async function resumeRebuild(sql: Sql, hasEnded?: (node: string) => boolean): Promise<void> {
  const stateRoles = await StateRoles.read(sql, 'away');
  if (stateRoles.names.length === 0) return;
  const live = (await liveNodes(sql)).map(({ name }) => name);
  const isOver = ({ node, since, until }: Absence): boolean =>
    hasEnded?.(node) || !(Date.now() < until) || (live.includes(node) && Date.now() - since > LEAVING_MS);
  const over = stateRoles.names.filter((stateRole) => isOver(absenceOf(stateRole)));
  if (over.length === 0) return;
  if ((await allocation(sql)) === PAUSED) await sql(`RESET GLOBAL ${SETTING}`);
  for (const stateRole of over) await stateRoles.remove(stateRole);
  log.info(`Replicas are placed again after the absence of ${over.map((each) => absenceOf(each).node).join(', ')}.`);
}
