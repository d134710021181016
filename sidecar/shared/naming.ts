/** Derives names for the database and the snapshot store. Stored data has these names, so they must not change. */
import { createHash } from 'node:crypto';

export const shortHash = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);

/** How a store knows a cluster: in the names of its snapshots, and of its folder. */
export const clusterTag = (clusterId: string): string => shortHash(clusterId);

/** As in `20270115t020000`, which sorts by time and is a valid part of a snapshot's name. */
export const snapshotTime = (milliseconds: number): string =>
  new Date(milliseconds)
    .toISOString()
    .replace(/[-:]|\..*/g, '')
    .toLowerCase();

/** The milliseconds of a time that `snapshotTime` wrote. */
export const timeOf = (written: string): number =>
  Date.parse(written.replace(/(\d\d)(\d\d)t(\d\d)(\d\d)(\d\d)$/, '-$1-$2T$3:$4:$5Z'));

/** All that the name of a task's snapshot tells. Only the name is known of a snapshot that cannot be read. */
export interface SnapshotName {
  /** `auto` is a scheduled backup. An `entry` holds no data, and puts its cluster on the store's list of clusters. */
  readonly kind: 'auto' | 'manual' | 'safety' | 'entry';
  readonly cluster: string;
  readonly time: number;
  readonly label: string;
  /** What a backup has left out. */
  readonly lacks?: 'tables' | 'blobs';
}

/** A backup that lacks tables starts with another word, so that the sidecars of any release do not count it as good. */
export const snapshotName = ({ kind, cluster, time, label, lacks }: SnapshotName): string =>
  `${lacks === 'tables' ? 'incomplete-' : ''}${kind}-${cluster}-${snapshotTime(time)}-${label}${lacks === 'blobs' ? '-noblobs' : ''}`;

/** Nothing for an archive, and for a snapshot that somebody took by SQL. */
export function parseSnapshotName(name: string): SnapshotName | undefined {
  const [, incomplete, kind, cluster, time, label, blobs] =
    /^(incomplete-)?(auto|manual|safety|entry)-([0-9a-f]{12})-(\d{8}t\d{6})-([\w-]+?)(-noblobs)?$/.exec(name) ?? [];
  if (!kind) return undefined;
  const lacks = incomplete ? 'tables' : blobs ? 'blobs' : undefined;
  return { kind: kind as SnapshotName['kind'], cluster: cluster!, time: timeOf(time!), label: label!, lacks };
}

/** `contents` is a short hash of the partitions' rows. The table's name is only for people, so it may lose characters. */
export function archiveName(table: readonly string[], periodStart: number, contents: string): string {
  const words = table.join('_').toLowerCase().replace(/\W/g, '_').slice(0, 80);
  return `archive-${words}-${snapshotTime(periodStart)}-${contents}`;
}

/** When the period that an archive holds begins, as `snapshotTime` writes it. Nothing for any other snapshot. */
export const archivedPeriod = (name: string): string | undefined =>
  /^archive-\w+-(\d{8,10}t\d{6})-[0-9a-f]{12}$/.exec(name)?.[1];

export const isArchive = ({ name }: { readonly name: string }): boolean => archivedPeriod(name) !== undefined;
