import { Invalid, shown } from '../../base/problem';
import { normalVersion, VERSION } from '../../sql/names';
import { MAX_SQL_BYTES, TOO_MUCH_SQL } from '../../sql/script';
import { cron, timeZone } from './backups';
import { choice, line, list, map, matching, object, optional, parseText, required, scalar } from './fields';
import { dnsLabel } from './kubernetes';

/** However an editor has saved it, so that its checksums are the same everywhere. */
const sql = scalar({ type: 'string' }, (value) => {
  if (typeof value === 'string' && value.length > 2 * MAX_SQL_BYTES) throw new Invalid(TOO_MUCH_SQL);
  if (typeof value !== 'string') return parseText(value);
  const lines = value.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  for (const [i, text] of lines.entries()) {
    try {
      parseText(text);
    } catch (cause) {
      throw new Invalid(`line ${i + 1}: this line ${(cause as Invalid).message}`);
    }
  }
  return lines.join('\n');
});

function parseVersion(value: unknown): string {
  const written = Number.isSafeInteger(value) ? String(value) : value;
  if (typeof written === 'string' && new RegExp(`^V?${VERSION}$`).test(written))
    return normalVersion(written.replace('V', ''));
  throw new Invalid(`${shown(value)} is not a version. Write a whole number, or one with dots in quotes, as "2.10".`);
}

export const LATEST = 'latest';

const version = scalar({ type: ['string', 'integer'] }, parseVersion);
const target = scalar({ type: ['string', 'integer'] }, (value) => (value === LATEST ? LATEST : parseVersion(value)));

/** An id of `spec.accept` that names an edit of the files, and so holds for every cluster that has them. */
export const isSharedId = (id: unknown): boolean =>
  typeof id === 'string' && /^migration-(changed|removed|order)-[0-9a-f]+(-\d+)?$/.test(id);

const resolution = object('MigrationResolution', {
  id: required(matching(/^v[\w.-]+$/, 'the id that status printed'), 'The id that `status` printed.'),
  as: required(choice('done', 'retry'), '`done` goes on after the statement, and `retry` sends it once more.'),
});

export const migrations = object('Migrations', {
  path: optional(
    line,
    'A folder of files such as `V1__tables.sql`, as a path from the cluster file. For standard input and in TypeScript, it starts from the working directory.',
  ),
  files: optional(map(line, sql), 'The files themselves, by name, as an alternative to `path`.'),
  target: optional(
    target,
    'The version of the last file that this cluster gets, or 0 for none. Later files are left out of its manifests. Default: `latest`.',
  ),
  baseline: optional(
    version,
    'For tables that exist without a ledger: the version of the last file that they have had, or 0 for none. It is never inherited.',
  ),
  resolve: optional(list(resolution), 'Decisions about statements and files that have stopped the migrations.'),
});

export const schedule = object('SqlSchedule', {
  name: required(dnsLabel, 'Part of the name of its CronJob.'),
  cron: required(cron, 'When it runs.'),
  timeZone: optional(timeZone, 'The time zone of `cron`. Default: `Etc/UTC`.'),
  sql: required(sql, 'One or more statements, of the kinds that a migration may hold.'),
});
