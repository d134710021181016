/** Whether a restore is safe on these releases, and which snapshot it reads. */
import { isArchive, parseSnapshotName } from '../../../sidecar/naming';
import { compareVersions } from '../../spec/version';
import { isInBackups, labelOf, NO_SNAPSHOTS, type Snapshot } from '../snapshots';
import { someOf } from '../text';

/** What goes wrong when this release restores one table under another name. */
function renamingFault(version: string): string | undefined {
  const isBefore = (other: string): boolean => compareVersions(version, other) < 0;
  if (isBefore('5.6.0')) return 'cannot restore a table under another name';
  if (isBefore('5.7.2')) return 'puts the rows of a renamed partitioned table into the wrong table';
  if (isBefore('5.9.10') || (!isBefore('5.10.0') && isBefore('5.10.1')))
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
        `${name} runs CrateDB ${version}, which ${fault}. Upgrade to 5.9.10, or to 5.10.1 or later. Or restore into a new cluster with restoreSnapshot: see docs/backup.md.`,
      );
  }
}

/** The good snapshots of the backups that hold the table, newest first. */
export const holding = (all: readonly Snapshot[], table: string): Snapshot[] =>
  all.filter(
    (each) => isInBackups(each) && !isArchive(each) && each.state === 'SUCCESS' && each.tables.includes(table),
  );

function notHeld(where: string, table: string, tables: readonly string[]): Error {
  const similar = tables.find((each) => each.toLowerCase() === table.toLowerCase());
  const advice = similar
    ? `There is ${similar}. Capitals need double quotes, as in SQL: --table '"${similar.replace('.', '"."')}"'`
    : `The tables are: ${someOf(tables, 20) || 'none'}. A view or a foreign table needs restoreSnapshot.`;
  return new Error(`${where} ${table}. ${advice}`);
}

function newest(stored: readonly Snapshot[], table: string): Snapshot {
  const all = stored.filter((each) => !isArchive(each));
  const [chosen] = holding(all, table);
  const time = chosen ? chosen.started! : 0;
  const unread = all.filter(
    (each) => isInBackups(each) && each.started === null && (parseSnapshotName(each.name)?.time ?? time) >= time,
  );
  if (unread.length > 0)
    throw new Error(
      `The details of ${someOf(unread.map(labelOf))} cannot be read, so the newest snapshot with ${table} is not known. Try again${chosen ? `, or give --snapshot ${chosen.name}` : ''}.`,
    );
  if (chosen) return chosen;
  const good = all.filter(({ state }) => state === 'SUCCESS');
  // A repository that was made by SQL may hold another cluster's table of the same name.
  const other = good.find(({ tables }) => tables.includes(table));
  if (other) throw new Error(`No backup holds ${table}, but another snapshot does. Give --snapshot ${labelOf(other)}`);
  if (stored.some((each) => isArchive(each) && each.tables.includes(table)))
    throw new Error(
      `No backup holds ${table}, but archives hold parts of it. Give --snapshot one from: snapshots --archives`,
    );
  throw notHeld('No good snapshot holds', table, [...new Set(good.flatMap(({ tables }) => tables))].sort());
}

export function chooseSnapshot(all: readonly Snapshot[], table: string, wanted = 'latest'): Snapshot {
  if (all.length === 0) throw new Error(NO_SNAPSHOTS);
  if (wanted === 'latest') return newest(all, table);
  const exact = all.filter((each) => labelOf(each) === wanted);
  const [chosen, ...others] = exact.length > 0 ? exact : all.filter(({ name }) => name === wanted);
  if (!chosen) throw new Error(`There is no snapshot ${wanted}. The newest are ${someOf(all.map(labelOf))}.`);
  if (others.length > 0)
    throw new Error(`Several repositories have ${wanted}. Give one of ${someOf([chosen, ...others].map(labelOf))}.`);
  // CrateDB restores from a PARTIAL snapshot, and its check for missing shards goes by the new name and finds none.
  if (chosen.state !== 'SUCCESS')
    throw new Error(`The snapshot ${wanted} is ${chosen.state}. Name one that is SUCCESS.`);
  if (!chosen.tables.includes(table)) throw notHeld(`The snapshot ${wanted} does not hold`, table, chosen.tables);
  return chosen;
}
