/** What a run has done to a table and what is still due, which it leaves on the state ConfigMap for `status`. */
import { UNSCHEDULED_DAYS } from '../../shared/backups/keep';
import {
  tableOf,
  ACTIONS,
  PROGRESS_RECORD,
  type LifecycleRule,
  type Action,
  type Counts,
  type TableProgress,
} from '../../shared/lifecycle/contract';
import { periodStart, type Partition } from '../../shared/lifecycle/partition';
import { parseSnapshotName } from '../../shared/naming';
import { Waiting } from '../../shared/step-error';
import { DAY } from '../../shared/time';
import type { Context } from '../runtime/context';
import { annotate, annotationOf } from '../runtime/records';
import type { Survey } from './survey';

const countsOf = (count: (action: Action) => number): Counts =>
  Object.fromEntries(ACTIONS.map((action) => [action, count(action)] as const).filter(([, number]) => number > 0));

/** The account of one table during one run. */
export class ProgressTracker {
  private readonly done = new Map(ACTIONS.map((action) => [action, new Set<string>()]));
  private readonly due = new Map<Action, readonly Partition[]>();
  private table?: Survey;
  /** How many partitions had been dropped when the table was last surveyed. */
  private droppedBefore = 0;
  /** The one that this run took before it dropped anything. */
  snapshot?: string;

  /** Starts a pass. */
  saw(table: Survey | undefined): void {
    this.table = table;
    this.droppedBefore = this.done.get('drop')!.size;
  }

  /** Notes the partitions that need the action now, and returns those for which this run has not done it yet. */
  found(action: Action, partitions: readonly Partition[]): Partition[] {
    this.due.set(action, partitions);
    return partitions.filter(({ ident }) => !this.done.get(action)!.has(ident));
  }

  /** Counts those of `among` as done that were due and no longer are, for work that CrateDB finishes by itself. */
  settled(action: Action, among: readonly Partition[], left: readonly Partition[]): void {
    const [before, now] = [this.due.get(action) ?? [], left].map((all) => new Set(all.map(({ ident }) => ident)));
    this.did(
      [action],
      among.filter(({ ident }) => before!.has(ident) && !now!.has(ident)),
    );
  }

  did(actions: readonly Action[], partitions: readonly Partition[]): void {
    for (const action of actions) for (const { ident } of partitions) this.done.get(action)!.add(ident);
  }

  get counts(): Counts {
    return countsOf((action) => this.done.get(action)!.size);
  }

  standing(rule: LifecycleRule): Omit<TableProgress, 'at' | 'last'> {
    const name = { table: tableOf(rule), dryRun: rule.dryRun };
    if (!this.table) return { ...name, due: {} };
    const left = (action: Action): Partition[] => this.found(action, this.due.get(action) ?? []);
    const dropping = left('drop');
    return {
      ...name,
      partitions: this.table.total - (this.done.get('drop')!.size - this.droppedBefore),
      due: countsOf((action) => left(action).length),
      dropping: dropping[0] && [periodStart(dropping[0]), periodStart(dropping.at(-1)!)],
      closed: this.table.closed || undefined,
      ageless: this.table.ageless || undefined,
      misdated: this.table.misdated || undefined,
      undated: this.table.undated,
      unfollowed: this.table.unfollowed || undefined,
      contradicted: this.table.objections.length || undefined,
      unread: this.table.unread,
      snapshot: this.snapshot,
    };
  }
}

const whileKept = ({ clock }: Context, snapshot = ''): string | undefined =>
  clock.now() - (parseSnapshotName(snapshot)?.time ?? 0) < UNSCHEDULED_DAYS * DAY ? snapshot : undefined;

/** A table that this pass could not survey keeps its earlier entry. */
export async function recordProgress(context: Context, surveyed: ReadonlyMap<string, ProgressTracker>): Promise<void> {
  const { value: earlier = [] } = await annotationOf<TableProgress[]>(context, PROGRESS_RECORD);
  const at = new Date(context.clock.now()).toISOString();
  const entries = (context.config.lifecycle ?? []).flatMap((rule): TableProgress[] => {
    const [tracker, before] = [surveyed.get(tableOf(rule)), earlier.find(({ table }) => table === tableOf(rule))];
    if (!tracker) return before ? [before] : [];
    const last = Object.keys(tracker.counts).length > 0 ? { at, done: tracker.counts } : before?.last;
    return [
      { ...tracker.standing(rule), snapshot: tracker.snapshot ?? whileKept(context, before?.snapshot), at, last },
    ];
  });
  await annotate(context, PROGRESS_RECORD, entries);
}

const PASS_LIMIT_MS = 30_000;

/**
 * The items, until half a minute has passed. The next pass goes on from there, so that a long backlog leaves room for
 * backups and other tables, and a commit that takes a rule back stops it.
 */
export function* withinTimeLimit<Item>(
  { clock }: Context,
  rule: LifecycleRule,
  items: readonly Item[],
): Iterable<Item> {
  const end = clock.now() + PASS_LIMIT_MS;
  for (const item of items) {
    if (clock.now() > end) throw new Waiting({ code: 'more-due', table: tableOf(rule) });
    yield item;
  }
}
