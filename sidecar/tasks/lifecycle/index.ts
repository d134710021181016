/** The lifecycle task: it moves, optimizes, archives and drops the partitions that have reached the age of a step. */
import { activeDrop, tableOf, type LifecycleRule } from '../../shared/lifecycle/contract';
import { Attempts, Failed, Waiting } from '../../shared/step-error';
import { pendingRestore } from '../restore/recovery';
import { connect } from '../runtime/connect';
import type { Remarks, Session } from '../runtime/context';
import { withLease } from '../runtime/lease';
import type { Pass } from '../runtime/run';
import { blockedTables, unblock } from './blocks';
import { dropIdleCopies, isCopy, restoringTables } from './copies';
import { Expiry } from './expiry';
import { checkNotGone, forgetRules, remember } from './memory';
import { optimize, unmerged } from './optimize';
import { recordProgress, ProgressTracker } from './progress';
import { readersOf, type Reader } from './roll-ups';
import { RowAges } from './row-ages';
import { earlierOfClocks, survey, type Survey } from './survey';
import { applySettings, awaitMoves, needsReplicas, unplaced } from './tiers';

/** A partition is optimized once it has arrived, so that the merge does not race the move. */
async function tier(session: Session, rule: LifecycleRule, table: Survey, tracker: ProgressTracker): Promise<void> {
  const staying = table.aged.filter(({ wanted }) => !wanted.drop);
  const [moving, merging] = [await unplaced(session, table, staying), await unmerged(session, table, staying)];
  tracker.settled('move', staying, moving);
  tracker.settled('optimize', staying, merging);
  tracker.found('move', moving);
  tracker.found('replicas', staying.filter(needsReplicas));
  // Each partition once in a run, or a trickle of late rows would keep the run from ending.
  const unoptimized = tracker.found('optimize', merging);
  if (rule.dryRun) return;
  const away = new Set(moving);
  const arrived = unoptimized.filter((partition) => !away.has(partition));
  const attempts = new Attempts();
  await attempts.run(async () => {
    await applySettings(session, rule, table, staying, tracker);
    if (moving.length > 0) await awaitMoves(session, rule, moving);
  });
  await attempts.run(() => optimize(session, rule, table, arrived, tracker));
  attempts.finish();
}

class Lifecycle {
  private readonly rowAges = new RowAges();
  private readonly expiry = new Expiry(this.rowAges);
  private readonly trackers = new Map<string, ProgressTracker>();
  /** The tables that the last pass did not find, and that no pass has found before. */
  absent: string[] = [];

  /** Trouble with one table, or with the store, holds up nothing else. */
  async pass(session: Session): Promise<Remarks> {
    if ((await pendingRestore(session)) ?? (await restoringTables(session.sql)).some((name) => !isCopy(name)))
      throw new Waiting({ code: 'lifecycle-after-restore' });
    const rules = session.config.lifecycle ?? [];
    const now = await earlierOfClocks(session);
    await forgetRules(session);
    const blocked = await blockedTables(session);
    this.expiry.isReading = false;
    this.absent = [];
    const surveyed = new Map<string, ProgressTracker>();
    const attempts = new Attempts();
    for (const rule of rules) {
      const name = tableOf(rule);
      const tracker = this.trackers.get(name) ?? new ProgressTracker();
      this.trackers.set(name, tracker);
      let table: Survey | undefined;
      let readers: readonly Reader[] = [];
      // An archive that is under way keeps its block and its copy while a schedule runs.
      if (!(await attempts.run(async () => (readers = await readersOf(session, rule))))) {
        this.expiry.isReading = true;
        continue;
      }
      await attempts.run(async () => {
        const found = await survey(session.sql, rule, now, readers);
        table = found && (await this.rowAges.sift(session, found));
        tracker.saw(table);
        surveyed.set(name, tracker);
        if (!table) {
          await checkNotGone(session, rule);
          this.absent.push(name);
        } else if (!rule.dryRun) await remember(session, rule, table);
        // The other partitions go on, since each is judged by its own rows.
        if (table?.objections[0]) throw new Failed(table.objections[0]);
      });
      const expired = table?.aged.filter(({ wanted }) => wanted.drop) ?? [];
      const fresh = tracker.found('drop', expired);
      tracker.found(
        'archive',
        expired.filter(({ wanted }) => wanted.archive),
      );
      // A partition that late rows bring back waits for the next run, so that this one ends.
      if (activeDrop(rule) && fresh.length > 0)
        await attempts.run(() => this.expiry.run(session, rule, now, readers, tracker));
      else if (blocked.includes(name))
        await attempts.run(() => withLease(session, 'lifecycle', () => unblock(session.sql, name)));
      if (table) await attempts.run(() => tier(session, rule, table!, tracker));
    }
    if (!this.expiry.isReading) await attempts.run(() => dropIdleCopies(session));
    await attempts.run(() => recordProgress(session, surveyed));
    attempts.finish();
    return rules.map((rule) => {
      const tracker = this.trackers.get(tableOf(rule))!;
      return { code: 'table-tended', ...tracker.standing(rule), done: tracker.counts };
    });
  }
}

export function lifecycleTask(): Pass {
  const lifecycle = new Lifecycle();
  return async (context, steps) => {
    const session = await connect(context);
    await steps.run('partitions', () => lifecycle.pass(session));
    // A migration or an application may yet create them, so the run ends as waiting, and the next one looks again.
    if (lifecycle.absent.length > 0) steps.hold(['tables'], { code: 'rule-tables-absent', tables: lifecycle.absent });
    else steps.forget(['tables']);
  };
}
