/** The known faults of single CrateDB releases, from their release notes and source. */
import type { Store } from '../../sidecar/shared/contract';
import { compareVersions, lineOf } from '../../sidecar/shared/version';
import { RECOMMENDED_VERSION } from './version';

export interface Fault {
  /** The first release that has it. */
  readonly from: string;
  /** The first release of that line without it. */
  readonly fixed: string;
  /** Completes a sentence that starts with the release. */
  readonly effect: string;
  readonly losesData?: true;
}

const dataLoss = (fixed: string): Fault => ({
  from: `${lineOf(fixed)}.0`,
  fixed,
  effect: 'is known to lose data in tables that were created before 5.5',
  losesData: true,
});

/** The releases that CrateDB tells its users to skip, oldest first. */
const FAULTS: readonly Fault[] = [
  { from: '5.8.0', fixed: '5.8.1', effect: 'breaks aggregations and replicas during a rolling upgrade from 5.7' },
  { from: '5.8.3', fixed: '5.8.5', effect: 'can fail writes to ignored objects during a rolling upgrade from 5.7' },
  { from: '5.9.0', fixed: '5.9.2', effect: "can fail existing users' queries during a rolling upgrade from 5.8" },
  { from: '5.10.11', fixed: '5.10.12', effect: 'can fail to replicate new records' },
  ...['6.0.6', '6.1.4', '6.2.6', '6.3.2'].map(dataLoss),
];

const isAffected = (version: string, { from, fixed }: Pick<Fault, 'from' | 'fixed'>): boolean =>
  compareVersions(version, from) >= 0 && compareVersions(version, fixed) < 0;

export const faultOf = (version: string): Fault | undefined => FAULTS.find((fault) => isAffected(version, fault));

/** From this release on, repositories go through OpenDAL and no longer through the clouds' Java libraries. */
export const OPENDAL_VERSION = '6.3.0';

/** The OpenDAL of these releases fails on ARM64, and trusts only the authorities that were compiled into it. */
export const hasFirstOpenDal = (version: string): boolean =>
  isAffected(version, { from: OPENDAL_VERSION, fixed: '6.3.7' }) ||
  isAffected(version, { from: '6.4.0', fixed: '6.4.2' });

/** These leave a swapped table's shards under their old names, which a new partition can then take a second time. */
export const swapBreaksSnapshots = (version: string): boolean =>
  isAffected(version, { from: '6.3.0', fixed: '6.3.6' }) || isAffected(version, { from: '6.4.0', fixed: '6.4.1' });

/** The last release of each line. Advice names these, since each has every fix of its line. */
const NEWEST = ['5.7.6', '5.8.7', '5.9.13', '5.10.16', '6.0.8', '6.1.6', '6.2.11', '6.3.7', RECOMMENDED_VERSION];

/** For each line that has lost its login to Google Cloud Storage, the last release that has one. */
const LAST_WITH_GCS: Readonly<Record<string, string>> = { '6.3': '6.3.6', '6.4': '6.4.1' };

/**
 * CrateDB always allows anonymous access to Google Cloud Storage, which its second OpenDAL takes to mean that no request
 * is signed. No release has mended that yet, so those that are newer than this package count too.
 */
export const lacksGcsLogin = (version: string): boolean =>
  compareVersions(version, OPENDAL_VERSION) >= 0 && !hasFirstOpenDal(version);

/** The release to advise a cluster with that kind of store. For a line that is newer than this package, its first. */
export const newestOf = (line: string, store?: Store['type']): string =>
  (store === 'gcs' ? LAST_WITH_GCS[line] : undefined) ??
  NEWEST.find((release) => lineOf(release) === line) ??
  `${line}.0`;

/** What to do where `lacksGcsLogin`. */
export function gcsRemedy(version: string): string {
  const release = LAST_WITH_GCS[lineOf(version)];
  return release
    ? `Set cluster.version to ${release}, or back up to a volume, S3 or Azure.`
    : 'Back up to a volume, S3 or Azure.';
}

/** For each line in which one failed delete in the store can hang every later snapshot, the release that ended that. */
const HANG_FIXED: Readonly<Record<string, string>> = { '6.0': '6.0.7', '6.1': '6.1.6', '6.2': '6.2.9', '6.3': '6.3.3' };

export const canHangSnapshots = (version: string): boolean =>
  compareVersions(version, HANG_FIXED[lineOf(version)] ?? version) < 0;

/** These never reached Docker's official images. */
const WITHOUT_IMAGE = '5.8.0 5.8.4 5.9.0 5.9.1 5.9.7 5.10.0 5.10.8 6.0.0 6.0.1 6.1.0 6.2.0 6.2.5 6.3.0 6.3.1'.split(
  ' ',
);

export const lacksOfficialImage = (version: string): boolean => WITHOUT_IMAGE.includes(version);
