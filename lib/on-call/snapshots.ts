/** `snapshots`: what the stores that CrateDB knows hold. */
import {
  isOwnStore,
  isUnreadable,
  snapshotsIn,
  userTables,
  type Snapshot,
} from '../../sidecar/shared/backups/snapshot';
import { REPOSITORY_PREFIX } from '../../sidecar/shared/contract';
import { archivedPeriod, clusterTag, timeOf } from '../../sidecar/shared/naming';
import type { Sql } from '../../sidecar/shared/sql';
import { counted } from '../../sidecar/shared/text';
import { columns, someOf } from '../base/text';
import type { Call, Outcome } from './call';
import { findRunning, noBackups, podToAsk, type LiveCluster } from './cluster';
import { databaseOn } from './database';

export type { Snapshot };

/** Whether it is in the store of `spec.backups`, and not in a repository that somebody made by SQL. */
export const isInBackups = ({ repository }: Snapshot): boolean => isOwnStore(repository);

/** The name that `--snapshot` takes. */
export const labelOf = (snapshot: Snapshot): string =>
  isInBackups(snapshot) ? snapshot.name : `${snapshot.repository}.${snapshot.name}`;

/** How the store knows the cluster that answers. */
export const ownTag = async (sql: Sql): Promise<string> =>
  clusterTag((await sql<{ id: string }>('SELECT id FROM sys.cluster'))[0]!.id);

/** Newest first. The repositories of a `restoreSnapshot` are left out, since converge removes them at any moment. */
export async function listSnapshots(call: Call, { config }: LiveCluster, sql: Sql): Promise<Snapshot[]> {
  const repositories = (await sql<{ name: string }>('SELECT name FROM sys.repositories'))
    .map(({ name }) => name)
    .filter((name) => !name.startsWith(REPOSITORY_PREFIX.restore));
  if (!config?.backup && repositories.length === 0) throw noBackups(call);
  if (repositories.length === 0) return [];
  call.progress('Reading the list of snapshots.');
  const all = await snapshotsIn(sql, repositories);
  // The cluster's own folder can be open twice for a moment, once only for reading.
  const written = new Set(
    all.flatMap((each) => (each.repository.startsWith(REPOSITORY_PREFIX.backup) ? each.name : [])),
  );
  return all.filter(({ name, repository }) => !repository.startsWith(REPOSITORY_PREFIX.history) || !written.has(name));
}

export const NO_SNAPSHOTS = 'The store has no snapshots, or CrateDB cannot read it. The status command says which.';

const KINDS = {
  auto: 'scheduled',
  manual: 'by hand',
  safety: 'safety',
  archive: 'archive',
  entry: '',
  other: 'by SQL',
};

const inIso = (milliseconds: number | null): string | null => (milliseconds ? new Date(milliseconds).toJSON() : null);

const toSecond = (time: string | null): string => time?.replace(/\.\d+/, '') ?? '-';

function stateOf(snapshot: Snapshot): string {
  // CrateDB calls it FAILED, though the store may only have had a bad moment.
  if (isUnreadable(snapshot)) return 'UNREADABLE';
  return snapshot.state === 'SUCCESS' && snapshot.lacks ? 'INCOMPLETE' : snapshot.state;
}

interface Listed extends Pick<Snapshot, 'name' | 'repository' | 'state' | 'version' | 'tables' | 'lacks'> {
  readonly label: string;
  readonly kind: string;
  /** Null if neither its name nor its folder tells which cluster took it. */
  readonly cluster: string | null;
  readonly own: boolean;
  readonly started: string | null;
  readonly finished: string | null;
  readonly failures: readonly string[];
}

/** An archive's name does not tell its cluster, but the other snapshots of its folder do, if they are all of one. */
function listed(stored: readonly Snapshot[], self: string): Listed[] {
  const writers = new Map<string, Set<string>>();
  for (const { repository, cluster } of stored)
    if (cluster) writers.set(repository, (writers.get(repository) ?? new Set<string>()).add(cluster));
  return stored.map((each) => {
    const { name, repository, version, lacks } = each;
    const [first, second] = writers.get(repository) ?? [];
    const ownFolder = !first && repository.startsWith(REPOSITORY_PREFIX.backup) ? self : undefined;
    const cluster = each.cluster ?? (second || each.kind !== 'archive' ? null : (first ?? ownFolder ?? null));
    return {
      name,
      label: labelOf(each),
      repository,
      kind: KINDS[each.kind],
      cluster,
      own: cluster === self,
      state: stateOf(each),
      lacks,
      started: inIso(each.started),
      finished: inIso(each.finished),
      version,
      tables: each.tables.toSorted(),
      failures: each.failures ?? [],
    };
  });
}

const whose = ({ own, cluster }: Listed): string => (own ? 'this one' : (cluster ?? '-'));

/** The names tell the periods, so a new cluster on the same store finds them with no record of the old one. */
function archiveList(stored: readonly Listed[]): Outcome {
  const archives = stored
    .map((each) => ({ ...each, period: toSecond(inIso(timeOf(archivedPeriod(each.name)!)) ?? new Date(0).toJSON()) }))
    .sort((a, b) => a.tables.join().localeCompare(b.tables.join(), 'en') || b.period.localeCompare(a.period, 'en'));
  const rows = archives.map((each) => [
    each.label,
    each.tables[0] ?? '-',
    each.period,
    toSecond(each.started),
    each.state,
    whose(each),
  ]);
  return {
    text:
      rows.length > 0
        ? columns([['ARCHIVE', 'TABLE', 'PERIOD', 'TAKEN', 'STATE', 'CLUSTER'], ...rows])
        : 'The store has no archives, or CrateDB cannot read it.',
    data: { archives },
  };
}

export async function snapshots(call: Call, options: { readonly archives?: boolean } = {}): Promise<Outcome> {
  const cluster = await findRunning(call);
  const { sql } = databaseOn(call, podToAsk(call, cluster));
  const [found, self] = [await listSnapshots(call, cluster, sql), await ownTag(sql)];
  const stored = listed(
    found.filter(({ kind }) => kind !== 'entry'),
    self,
  );
  const [all, archives] = [
    stored.filter(({ kind }) => kind !== 'archive'),
    stored.filter(({ kind }) => kind === 'archive'),
  ];
  if (options.archives) return archiveList(archives);
  const rows = all.map((each) => [
    each.label,
    toSecond(each.started),
    each.state,
    each.kind,
    whose(each),
    someOf(userTables(each), 10) || '-',
  ]);
  const lines = [
    ...(all.length > 0 ? [columns([['SNAPSHOT', 'STARTED', 'STATE', 'KIND', 'CLUSTER', 'TABLES'], ...rows])] : []),
    ...(archives.length > 0
      ? [
          `To list the ${counted(archives.length, 'archive')} of dropped partitions: ${call.commandLine('snapshots', '--archives')}`,
        ]
      : []),
  ];
  return { text: lines.join('\n') || NO_SNAPSHOTS, data: { snapshots: all } };
}
