/** Approves or refuses a new minor version, before any node has opened its disk with it. */
import { randomBytes } from 'node:crypto';
import { log } from '../../shared/log';
import type { Reason } from '../../shared/reasons';
import { explain } from '../../shared/reasons/words';
import type { Sql } from '../../shared/sql';
import { Waiting } from '../../shared/step-error';
import { canFollow, isEarlier } from '../../shared/version';
import { Backup } from '../backup';
import type { Clock, Session } from '../runtime/context';
import { recordOf } from '../runtime/records';
import { Steps } from '../runtime/steps';
import { appliedSet } from './members';
import type { Node } from './order';
import { syncState, type State } from './state';

/** A release reads what its own major version and the one before created. */
async function unreadableTables(sql: Sql, version: string): Promise<string[]> {
  const old = (view: string): string =>
    `SELECT table_schema || '.' || table_name AS name FROM information_schema.${view}
       WHERE split_part(version['created'], '.', 1)::INT < $1`;
  const rows = await sql<{ name: string }>(`${old('tables')} UNION ${old('table_partitions')} ORDER BY 1 LIMIT 50`, [
    parseInt(version) - 1,
  ]);
  return rows.map(({ name }) => name);
}

async function objection({ sql, config }: Session, from: string): Promise<Reason | undefined> {
  const to = config.version;
  if (!canFollow(from, to) && !config.rollout?.skips) return { code: 'upgrade-skips', from, to };
  const tables = await unreadableTables(sql, to);
  return tables.length > 0 ? { code: 'upgrade-old-tables', to, tables } : undefined;
}

/** The upgrade of one revision. */
export class Upgrade {
  private readonly backup: Backup;
  /** Counts the tries of the snapshot, which is no step of the task: another run's verdict can make it needless. */
  private readonly tries: Steps;

  constructor(clock: Clock, nonce: string = randomBytes(2).toString('hex')) {
    this.backup = new Backup(nonce);
    this.tries = new Steps(clock);
  }

  /** Why the snapshot has failed, if it has. Throws Waiting while it is being taken, or tried again. */
  private async snapshot(session: Session): Promise<readonly Reason[]> {
    const store = session.config.backup?.store;
    const result = store ? await this.tries.run('snapshot', () => this.backup.take(session, store)) : 'done';
    if (result === 'done') return [];
    const { reasons } = recordOf(session, result, this.tries.reports).steps![0]!;
    if (result === 'waiting') throw new Waiting(reasons[0]!);
    return reasons;
  }

  async decide(session: Session, nodes: readonly Node[]): Promise<State> {
    const { config } = session;
    const from = nodes.map(({ version }) => version).reduce((a, b) => (isEarlier(b, a) ? b : a));
    const found = await objection(session, from);
    const reasons = found ? [found] : await this.snapshot(session);
    // A revert may have landed during the snapshot.
    for (const group of config.groups) await appliedSet(session, group);
    const refusal = { revision: config.revision, from, to: config.version, reason: reasons.map(explain).join('; ') };
    const state = await syncState(session, reasons.length > 0 ? { refusal } : { approved: true });
    if (state.approved) log.info(`Approved the upgrade from ${from} to ${config.version}.`);
    return state;
  }
}
