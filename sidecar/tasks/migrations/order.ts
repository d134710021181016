/** Compares the files with the ledger, and says what comes next. */
import { fileChecksums, hasChecksum } from '../../shared/checksum';
import {
  compareMigrations,
  fileId,
  type Applied,
  type Migration,
  type Migrations,
  type Resolution,
} from '../../shared/migrations';
import { shortHash } from '../../shared/naming';
import { Failed } from '../../shared/step-error';
import type { Entry } from './ledger';
import { attemptAt, type Move } from './runner';

/** The series of all migrations, and of the baseline, as a LIKE pattern. */
export const MIGRATION_SERIES = 'V%';

/** No file has version 0, so its series is free for the baseline. The checksum there is the baseline's version. */
const BASELINE = 'V0';

export const baselineEntry = (version: string): Entry => ({
  series: BASELINE,
  step: 0,
  attempt: 1,
  checksum: version,
  state: 'done',
  place: 'migrations.baseline',
});

export const decisionOn = ({ resolve = [] }: Migrations, id: string | undefined): Resolution['as'] | undefined =>
  resolve.find((each) => each.id === id)?.as;

/** The highest version of which anything has been applied. */
export const reached = (entries: readonly Entry[]): string =>
  entries
    .filter(({ state }) => state === 'done')
    .map(({ series, checksum }) => (series === BASELINE ? checksum : series.slice(1)))
    .reduce((a, b) => (compareMigrations(a, b) < 0 ? b : a), '0');

/** `own` has the last attempt at each step of the file. */
function nextIn(migrations: Migrations, file: Migration, own: Map<number, Entry>, version: string): Move | undefined {
  const { name, statements } = file;
  const series = `V${file.version}`;
  const checksums = fileChecksums(statements);
  const [whole, [checksum]] = [own.get(0), checksums];
  if (whole && checksums.includes(whole.checksum)) return undefined;

  const failed = [...own.values()].find(({ state }) => state === 'failed');
  const decision = decisionOn(migrations, failed?.ticket);
  if (failed && decision === 'done')
    return { entry: { ...failed, attempt: failed.attempt + 1, state: 'done', error: null } };

  const isChanged = [...own.values()].some(
    (each) => each.state === 'done' && !hasChecksum(statements[each.step - 1], each.checksum),
  );
  const index = statements.findIndex((_, i) => own.get(i + 1)?.state !== 'done');
  if (isChanged || (index >= 0 && compareMigrations(file.version, version) < 0)) {
    const id = fileId(file.version, checksum);
    if (checksums.some((each) => decisionOn(migrations, fileId(file.version, each)) === 'done'))
      return { entry: { series, step: 0, attempt: (whole?.attempt ?? 0) + 1, checksum, state: 'done', place: name } };
    const stop = { file: name, id };
    throw new Failed(
      isChanged ? { code: 'migration-changed', ...stop } : { code: 'migration-out-of-order', ...stop, version },
    );
  }
  if (index < 0) return undefined;

  const last = own.get(index + 1);
  if (last?.state === 'failed' && hasChecksum(statements[index], last.checksum) && decision !== 'retry')
    throw new Failed({ code: 'statement-failed', place: last.place, id: last.ticket, detail: last.error ?? '' });
  return attemptAt(series, index + 1, name, statements[index]!, last);
}

/** Each file above the baseline, with the last attempt at each of its steps. Entries without a file do no harm. */
function withAttempts({ files }: Migrations, entries: readonly Entry[]): (readonly [Migration, Map<number, Entry>])[] {
  const bySeries = new Map<string, Map<number, Entry>>();
  for (const entry of entries)
    bySeries.set(entry.series, (bySeries.get(entry.series) ?? new Map<number, Entry>()).set(entry.step, entry));
  const baseline = bySeries.get(BASELINE)?.get(0)?.checksum ?? '0';
  return files
    .filter(({ version }) => compareMigrations(version, baseline) > 0)
    .map((file) => [file, bySeries.get(`V${file.version}`) ?? new Map<number, Entry>()]);
}

/** Undefined when all is applied. It throws Failed where a person has to decide. */
export function nextMigration(migrations: Migrations, entries: readonly Entry[]): Move | undefined {
  const version = reached(entries);
  for (const [file, own] of withAttempts(migrations, entries)) {
    const move = nextIn(migrations, file, own, version);
    if (move) return move;
  }
  return undefined;
}

export function appliedOf(migrations: Migrations, entries: readonly Entry[]): Applied {
  const version = reached(entries);
  const [file, own] =
    withAttempts(migrations, entries).find(([each, attempts]) => {
      try {
        return nextIn(migrations, each, attempts, version);
      } catch {
        return true;
      }
    }) ?? [];
  if (!file || !own) return { version };
  const checksums = [...own.values()]
    .filter(({ step, state }) => step > 0 && (state === 'done' || state === 'started'))
    .sort((a, b) => a.step - b.step)
    .map(({ checksum }) => checksum);
  return { version, stop: { version: file.version, statements: checksums.length, checksum: shortHash(checksums) } };
}
