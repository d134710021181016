/** What the chosen CrateDB release cannot do, or does wrong. */
import { isIP } from 'node:net';
import type { Store } from '../../../sidecar/shared/contract';
import { compareVersions, lineOf } from '../../../sidecar/shared/version';
import { error, warning, type Path, type Problem } from '../../base/problem';
import type { Cluster } from '../cluster';
import {
  canHangSnapshots,
  faultOf,
  gcsRemedy,
  hasFirstOpenDal,
  lacksGcsLogin,
  lacksOfficialImage,
  newestOf,
  OPENDAL_VERSION,
} from '../releases';
import { CRATE_IMAGE } from '../resolve/images';
import type { Spec } from '../schema';
import { RECOMMENDED_VERSION, TESTED_LINES } from '../version';

const VERSION = ['spec', 'cluster', 'version'];
const RESTORE = ['spec', 'cluster', 'restoreSnapshot'];

/** Earlier releases skip the privilege checks of subqueries in UPDATE and DELETE, and of COPY FROM a file. */
const PRIVILEGES_FIXED = '6.4.3';

function* s3Rules(path: Path, { options }: Store, version: string): Iterable<Problem> {
  const endpoint = typeof options.endpoint === 'string' ? options.endpoint : undefined;
  const foreign = endpoint !== undefined && !endpoint.includes('amazonaws.com');
  const keyless = !options.access_key && !options.secret_key;
  if (compareVersions(version, OPENDAL_VERSION) >= 0) {
    if (foreign && keyless)
      yield error(
        path,
        `has no keys, and CrateDB ${version} uses the pods' own identity only with an endpoint at amazonaws.com. Add accessKeyId and secretAccessKey.`,
      );
    return;
  }
  if (keyless)
    yield warning(
      path,
      `has no keys, and CrateDB ${version} takes only the role of the host or the container, not that of a service account (IRSA). If you rely on that, add accessKeyId and secretAccessKey, or upgrade to ${newestOf('6.3')}.`,
    );
  const host = endpoint?.replace(/^\w+:\/\//, '').replace(/(:\d+)?(\/.*)?$/, '') ?? '';
  if (foreign && !isIP(host))
    yield warning(
      [...path, 'endpointUrl'],
      `is reached as <bucket>.${host} by CrateDB ${version}, which many stores do not serve. Check that yours does, or upgrade to ${newestOf('6.3')}, which puts the bucket in the path.`,
    );
}

function* storeRules({ version, backup, restore }: Cluster): Iterable<Problem> {
  if ((restore ?? backup?.ifLost) && compareVersions(version, '5.9.0') < 0)
    yield error(
      restore ? RESTORE : ['spec', 'backups', 'ifLost'],
      `needs CrateDB 5.9, not ${version}, which cannot list the tables of a snapshot with their schemas. Restore into ${newestOf('5.9')} or later, which reads older snapshots.`,
    );
  if (backup?.store.type === 's3') yield* s3Rules(['spec', 'backups', 'aws'], backup.store, version);
  if (restore?.store.type === 's3') yield* s3Rules(RESTORE, restore.store, version);
  // Plan refuses the commit that leads here. A cluster that is here already can still be changed.
  if (backup?.store.type === 'gcs' && lacksGcsLogin(version))
    yield warning(
      ['spec', 'backups', 'gcs'],
      `cannot log in on CrateDB ${version}, so every backup and restore fails. ${gcsRemedy(version)}`,
    );
  if (backup && canHangSnapshots(version))
    yield warning(
      VERSION,
      `${version} can hang every later backup after one failed delete in the store. Write ${newestOf(lineOf(version), backup.store.type)}.`,
    );
  const s3 = [backup, restore].flatMap((each) => (each?.store.type === 's3' ? each.store : []));
  const identity = s3.some(({ options }) => !options.access_key) ? ', or with EKS Pod Identity' : '';
  if (hasFirstOpenDal(version) && s3.length > 0)
    yield warning(VERSION, `${version} cannot use S3 on ARM64 hosts${identity}. Write ${newestOf(lineOf(version))}.`);
}

export function* versionRules(_: Spec, cluster: Cluster): Iterable<Problem> {
  const { version, principals } = cluster;
  const fault = faultOf(version);
  const store = cluster.backup?.store.type;
  const advice = `Write ${newestOf(lineOf(version), store)}.`;
  if (fault) yield warning(VERSION, `${version} ${fault.effect}. ${advice}`);
  else if (lacksOfficialImage(version) && cluster.image.startsWith(`${CRATE_IMAGE}:`))
    yield warning(VERSION, `${version} has no official image, so its pods cannot start. ${advice}`);
  if (!TESTED_LINES.includes(lineOf(version)))
    yield warning(
      VERSION,
      `${version} is outside the tested lines, ${TESTED_LINES.join(' and ')}. Try it on a test cluster first.`,
    );
  const limited = principals.some((each) => each.kind === 'user' && !each.privileges.some(({ type }) => type === 'AL'));
  if (limited && compareVersions(version, PRIVILEGES_FIXED) < 0)
    yield warning(
      VERSION,
      `${version} lets a user who can write to one table read tables and files beyond the user's grants. ${store === 'gcs' ? 'Move the backups from gcs to another store, and upgrade' : 'Upgrade'} to ${RECOMMENDED_VERSION}, one minor version at a time.`,
    );
  yield* storeRules(cluster);
}
