/** Follows the migrations after a change from the first on, to learn what each new statement does to which table. */
import { compareMigrations, type Migration, type SqlStatement } from '../../sidecar/shared/migrations';
import type { ClusterView } from '../kube/reader';
import { Catalog, nameAt, type Move, type Relation } from '../sql/catalog';
import { classify, type Verdict } from '../sql/classify';
import { Words } from '../sql/words';
import { differ, type Change } from './change';
import { addedMigrations } from './statements';

type Origin = Relation['origin'];

/** A statement that may meet rows which this change did not write. */
export interface Step extends SqlStatement, Verdict {
  readonly file: Migration;
  readonly moves: readonly (Move & { readonly bringsOldRows: boolean })[];
  /** Whether all that it can destroy is in tables of this very change, and is nobody's only copy. */
  readonly isContained: boolean;
}

const catalogs = new WeakMap<ClusterView, Catalog>();

/** The names once all of a cluster's migrations have run. */
export function catalogOf(cluster: ClusterView): Catalog {
  if (!catalogs.has(cluster)) catalogs.set(cluster, Catalog.of(cluster.config?.migrations?.files));
  return catalogs.get(cluster)!;
}

function atRisk(change: Change): Set<SqlStatement> {
  const { before, after } = change;
  const [old, baseline] = [before.config?.migrations, after.config?.migrations?.baseline];
  // Tables in a new cluster are its own, unless they are restored, or found on its disks and given a baseline.
  if (before.groups.length === 0 && !after.config?.restore && baseline === undefined) return new Set();
  const isUpTo = (version: string, limit = '0'): boolean => compareMigrations(version, limit) <= 0;
  const statements = addedMigrations(change).flatMap((file) => {
    // Once there is a ledger, a baseline skips nothing.
    if (!old?.files.length && isUpTo(file.version, baseline)) return [];
    const isUncovered =
      baseline !== undefined && isUpTo(file.version, old?.baseline) && !isUpTo(file.version, baseline);
    return isUncovered ? file.statements : file.added;
  });
  return new Set(statements);
}

/** The tables that a change creates and that no client uses yet, and where their rows come from. */
class NewTables {
  readonly #own = new Set<Origin>();
  /** For each table, those that rows were copied from. */
  readonly #sources = new Map<Origin, Origin[]>();
  /** The other tables that lose rows or their name, so that a copy may be all that is left of them. */
  readonly #disturbed = new Set<Origin>();
  /** The names that clients know from before the change. */
  readonly #known = new Set<string>();

  add(table: Origin): void {
    this.#own.add(table);
  }

  has(table: Origin | undefined): boolean {
    return table !== undefined && this.#own.has(table);
  }

  copy(into: Origin, from: readonly Origin[]): void {
    this.#sources.set(into, [...(this.#sources.get(into) ?? []), ...from]);
  }

  disturb(table: Origin | undefined): void {
    if (table !== undefined && !this.has(table)) this.#disturbed.add(table);
  }

  /** Clients write to a table as soon as it has a name that they know. */
  follow({ name, before, after }: Move): void {
    if (before && !this.has(before.origin)) this.#known.add(name);
    this.disturb(before?.origin);
    if (after && this.#known.has(name)) this.#own.delete(after.origin);
  }

  #lineage(table: Origin): Origin[] {
    const all = new Set([table]);
    for (const each of all) for (const source of this.#sources.get(each) ?? []) all.add(source);
    return [...all];
  }

  hasOldRows(table: Origin): boolean {
    return this.#lineage(table).some((each) => !this.has(each));
  }

  mayHoldOnlyCopy(table: Origin): boolean {
    return this.#lineage(table).some((each) => each !== table && this.#disturbed.has(each));
  }
}

/**
 * The versions that no ledger can have yet. A merged file may have run although it has changed, and a snapshot or the
 * disks that a new cluster finds may have had any file.
 */
function unapplied({ before, after }: Change): (version: string) => boolean {
  const request = after.config?.restore?.request;
  const mayHaveAny = before.groups.length === 0 || (request && differ(request, before.config?.restore?.request));
  const merged = new Set(before.config?.migrations?.files.map(({ version }) => version));
  return (version) => !mayHaveAny && !merged.has(version);
}

interface Replay {
  readonly steps: readonly Step[];
  readonly isNew: (name: string) => boolean;
}

function replay(change: Change): Replay {
  const [due, isUnapplied] = [atRisk(change), unapplied(change)];
  const [catalog, tables] = [new Catalog(), new NewTables()];
  const originOf = (name: string): Origin => catalog.get(name)?.origin ?? name;
  const steps: (Omit<Step, 'isContained'> & { readonly ownRisks?: Origin[] })[] = [];
  for (const file of due.size > 0 ? change.after.config!.migrations!.files : [])
    for (const statement of file.statements) {
      const verdict = classify(statement.sql);
      const risked = (verdict.risks ?? []).map(nameAt).map(originOf);
      const moves = catalog.apply(statement, verdict);
      if (!due.has(statement)) continue;
      const words = new Words(statement.sql);
      // With IF NOT EXISTS, the table may have been there all along.
      if (verdict.creates && isUnapplied(file.version) && !words.outer.startsWith('CREATE TABLE IF NOT EXISTS '))
        tables.add(statement);
      if (verdict.writes)
        tables.copy(originOf(nameAt(verdict.writes)), catalog.behind(words.sources().map(nameAt)).map(originOf));
      steps.push({
        ...statement,
        ...verdict,
        file,
        moves: moves.map((move) => ({
          ...move,
          bringsOldRows: !!move.after && move.after.origin !== statement && tables.hasOldRows(move.after.origin),
        })),
        ownRisks: risked.every((table) => tables.has(table)) ? risked : undefined,
      });
      for (const table of risked) tables.disturb(table);
      for (const move of moves) tables.follow(move);
    }
  return {
    steps: steps.map(({ ownRisks, ...step }) => ({
      ...step,
      isContained: !!ownRisks && !ownRisks.some((table) => tables.mayHoldOnlyCopy(table)),
    })),
    isNew: (name) => !tables.hasOldRows(originOf(name)),
  };
}

const replays = new WeakMap<Change, Replay>();

function replayOf(change: Change): Replay {
  if (!replays.has(change)) replays.set(change, replay(change));
  return replays.get(change)!;
}

export const stepsOf = (change: Change): readonly Step[] => replayOf(change).steps;

/**
 * Whether the change creates this table, under a name that no client knows, and gives it no rows from before. A cluster's
 * first migrations often describe the tables that it has.
 */
export const isNewTable = (change: Change, name: string): boolean =>
  Boolean(change.before.config?.migrations?.files.length) && replayOf(change).isNew(name);
