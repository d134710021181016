/** Whether a restore is safe on these releases, and which snapshot it reads. */
import { historyOf, newestThat } from '../../../sidecar/shared/backups/latest';
import { isWhole } from '../../../sidecar/shared/backups/snapshot';
import { canReadBack } from '../../../sidecar/shared/lifecycle/contract';
import {
  contentsOf,
  covers,
  heldAmong,
  inWords,
  livePartitions,
  type Contents,
  type Listed,
  type TableOrPartition,
} from '../../../sidecar/shared/restore/partitions';
import { plainName } from '../../../sidecar/shared/restore/relations';
import type { Sql } from '../../../sidecar/shared/sql';
import { compareVersions } from '../../../sidecar/shared/version';
import { manual } from '../../base/manual';
import { someOf } from '../../base/text';
import { isInBackups, labelOf, NO_SNAPSHOTS, type Snapshot } from '../snapshots';

/** What goes wrong when this release restores one table under another name. */
function renamingFault(version: string): string | undefined {
  const isBefore = (other: string): boolean => compareVersions(version, other) < 0;
  if (isBefore('5.6.0')) return 'cannot restore a table under another name';
  if (isBefore('5.7.2')) return 'puts the rows of a renamed partitioned table into the wrong table';
  if (!canReadBack(version))
    return 'also creates every partitioned table of the snapshot, empty, when it restores one table';
  return undefined;
}

/** Every node counts, since any of them may be the master in the middle of an upgrade. */
export function checkVersions(nodes: readonly { name: string; version: string | null }[]): void {
  for (const { name, version } of nodes) {
    if (!version) throw new Error(`${name} does not say which version it runs. Try again when it answers.`);
    const fault = renamingFault(version);
    if (fault)
      throw new Error(
        `${name} runs CrateDB ${version}, which ${fault}. Upgrade to 5.9.10, or to 5.10.1 or later. Or restore into a new cluster with restoreSnapshot: see ${manual('recovery.md#copy-a-cluster')}.`,
      );
  }
}

/** No snapshot gives the table or partition back, and another try will not change that. */
export class NotHeld extends Error {}

function notHeld(where: string, table: string, tables: readonly string[]): Error {
  const similar = tables.find((each) => each.toLowerCase() === table.toLowerCase());
  const advice = similar
    ? `There is ${similar}. Capitals need double quotes, as in SQL: --table '"${similar.replace('.', '"."')}"'`
    : `The tables are: ${someOf(tables, 20) || 'none'}. A view or a foreign table needs restoreSnapshot.`;
  return new NotHeld(`${where} ${table}. ${advice}`);
}

function named(all: readonly Snapshot[], wanted: string): Snapshot {
  const exact = all.filter((each) => labelOf(each) === wanted);
  const [chosen, ...others] = exact.length > 0 ? exact : all.filter(({ name }) => name === wanted);
  if (!chosen) throw new Error(`There is no snapshot ${wanted}. The newest are ${someOf(all.map(labelOf))}.`);
  if (others.length > 0)
    throw new Error(`Several repositories have ${wanted}. Give one of ${someOf([chosen, ...others].map(labelOf))}.`);
  // CrateDB restores from a PARTIAL snapshot, and its check for missing shards goes by the new name and finds none.
  if (chosen.state !== 'SUCCESS')
    throw new Error(`The snapshot ${wanted} is ${chosen.state}. Name one that is SUCCESS.`);
  return chosen;
}

export interface Choice extends Contents {
  readonly snapshot: Snapshot;
  readonly part: TableOrPartition;
}

/** The snapshots that CrateDB knows, and which of them gives a table or partition back. */
export class SnapshotCatalog {
  private readonly sql: Sql;
  private readonly all: readonly Snapshot[];
  private readonly self: string;
  private readonly read = new Map<string, (snapshot: Snapshot) => Contents>();

  /** `self` is the tag of the cluster that restores. */
  constructor(sql: Sql, all: readonly Snapshot[], self: string) {
    if (all.every(({ kind }) => kind === 'entry')) throw new Error(NO_SNAPSHOTS);
    [this.sql, this.all, this.self] = [sql, all, self];
  }

  /** The backups and safety snapshots of our own history, newest first. */
  history(): Snapshot[] {
    const stored = this.all.filter(isInBackups);
    const backups = historyOf(stored, this.self);
    const clusters = [this.self, backups[0]?.cluster];
    return stored.filter(
      (each) => backups.includes(each) || (each.kind === 'safety' && clusters.includes(each.cluster)),
    );
  }

  /** The good snapshots with the table that are older than this one, if that is of our history. */
  before(snapshot: Snapshot, table: string): Snapshot[] {
    return this.all.filter(
      (each) =>
        isInBackups(each) &&
        each.cluster === snapshot.cluster &&
        each.cluster &&
        each.time < snapshot.time &&
        each.state === 'SUCCESS' &&
        each.tables.includes(table),
    );
  }

  /** `readings` are what the request may mean: one table, or partitions of it. */
  async choose(readings: readonly TableOrPartition[], wanted: string = 'latest'): Promise<Choice> {
    const [table, words] = [plainName(readings[0]!), inWords(readings[0]!)];
    const candidates = wanted === 'latest' ? this.history() : [named(this.all, wanted)];
    const holders = candidates.filter((each) => each.state === 'SUCCESS' && each.tables.includes(table));
    if (holders.length === 0)
      throw wanted === 'latest'
        ? this.inNone(table)
        : notHeld(`The snapshot ${wanted} does not hold`, table, candidates[0]!.tables);
    const contents = this.read.get(table) ?? (await contentsOf(this.sql, holders));
    this.read.set(table, contents);

    const live =
      wanted === 'latest' && holders.some(({ lacks }) => lacks === 'tables') ? await livePartitions(this.sql) : [];
    const partIn = (snapshot: Snapshot): TableOrPartition | undefined => {
      const { partitions } = contents(snapshot);
      if (readings[0]!.partition) return heldAmong(readings, partitions);
      if (snapshot.lacks !== 'tables' || wanted !== 'latest') return readings[0];
      // An incomplete backup lists a table of which it has left partitions out.
      const whole = holders.find(isWhole);
      const known = [...live, ...(whole ? contents(whole).partitions : [])].filter((each) =>
        covers(readings[0]!, each),
      );
      const has = ({ values }: Listed): boolean =>
        partitions.some((each) => covers({ ...readings[0]!, partition: { columns: [], values } }, each));
      return known.every(has) ? readings[0] : undefined;
    };
    const snapshot = newestThat(candidates, (each) => holders.includes(each) && partIn(each) !== undefined);
    if (snapshot) return { ...contents(snapshot), snapshot, part: partIn(snapshot)! };
    throw new NotHeld(
      wanted === 'latest'
        ? `No backup holds ${readings[0]!.partition ? words : `all of ${table}`}. Give --snapshot one from: snapshots, or snapshots --archives`
        : `The snapshot ${wanted} does not hold ${words}.`,
    );
  }

  private inNone(table: string): Error {
    // It throws if a snapshot that cannot be read may hold the table.
    newestThat(this.history(), () => false);
    const good = this.all.filter(({ state, kind }) => state === 'SUCCESS' && kind !== 'entry');
    const holders = good.filter(({ tables }) => tables.includes(table));
    // It may be another cluster's table of the same name.
    const other = holders.find(({ kind }) => kind !== 'archive');
    if (other)
      return new NotHeld(
        `No backup of this cluster holds ${table}, but another snapshot does. Give --snapshot ${labelOf(other)}`,
      );
    if (holders.length > 0)
      return new NotHeld(
        `No backup holds ${table}, but archives hold parts of it. Give --snapshot one from: snapshots --archives`,
      );
    return notHeld('No good snapshot holds', table, [...new Set(good.flatMap(({ tables }) => tables))].sort());
  }
}
