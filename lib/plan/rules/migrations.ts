/** Migrations. Statements are judged as they are rendered, so a patch hides none. */
import { exactChecksumOf, hasChecksum, normalText } from '../../../sidecar/shared/checksum';
import {
  compareMigrations,
  type Migration,
  type Migrations,
  type SqlStatement,
} from '../../../sidecar/shared/migrations';
import { differ, refuse, warn, type Change, type Found } from '../change';
import { stepsOf } from '../replay';
import { addedMigrations } from '../statements';
import { harms, judged, statementRules, unknownStatements, wayBack } from './sql-harm';
import { tableRules } from './tables';

const sqlOf = (statements: readonly SqlStatement[] = []): string[] => statements.map(normalText);

/** What was merged may have run, and a cluster never runs a version again. */
function* history(old: readonly Migration[], next: readonly Migration[]): Iterable<Found> {
  const now = new Map(next.map((file) => [file.version, file]));
  const removed = old.filter(({ version }) => !now.has(version)).map(({ name }) => name);
  if (removed.length > 0)
    yield refuse(
      'migration-removed',
      removed,
      `${removed.join(', ')} ${removed.length > 1 ? 'were' : 'was'} merged and would be removed. That undoes nothing here, and a new or restored cluster would get other tables.`,
      'Put the files back. To undo a migration, write a new one.',
    );
  const last = old.at(-1);
  const known = new Map(old.map((file) => [file.version, sqlOf(file.statements)]));
  for (const { name, version, statements } of next) {
    if (known.has(version) && differ(known.get(version), sqlOf(statements)))
      yield refuse(
        'migration-changed',
        [version, sqlOf(statements)],
        `${name} was merged and has changed. If a changed statement has run, the migrations stop. One that has failed runs again in its new form, beside the rows that it left.`,
        'Put it back and write the change as a new file, unless you are correcting a statement that has failed.',
      );
    if (!known.has(version) && last && compareMigrations(version, last.version) < 0)
      yield refuse(
        'migration-order',
        [version, sqlOf(statements)],
        `${name} is new, but comes before ${last.name}, which was merged. Where that has run, the migrations stop.`,
        `Give it a version above ${last.version}.`,
      );
  }
}

function* decisions({ before, after }: Change, { baseline, resolve = [] }: Migrations): Iterable<Found> {
  const old = before.config?.migrations;
  const request = after.config?.restore?.request;
  if (baseline !== undefined && baseline !== old?.baseline)
    yield warn(
      'migration-baseline',
      [baseline],
      `If the cluster has tables and no ledger, every migration above version ${baseline} runs on them, and none of the others.`,
      'Check that against the tables, and remove migrations.baseline once it has been applied.',
    );
  else if (baseline !== undefined && request && differ(request, before.config?.restore?.request))
    yield refuse(
      'migration-baseline',
      [baseline, request],
      `migrations.baseline is still ${baseline}. If this restore brings tables without the ledger, every later migration runs on them again.`,
      'Remove migrations.baseline, or set it to the version that the snapshot has.',
    );
  for (const { id, as } of resolve.filter((each) => !old?.resolve?.some((other) => !differ(each, other))))
    yield warn(
      'migration-resolved',
      [id, as],
      as === 'done'
        ? `${id} counts as applied from now on, whatever the database holds.`
        : `The statement ${id} is sent again, and may repeat work that it has done.`,
      'Check the tables first.',
    );
}

/** A render with no record of its cluster file is one of release 0.2.0. Converge renews its checksums from the old text. */
function* reformattedTooEarly({ before, after, sides }: Change): Iterable<Found> {
  if (sides.before.stored) return;
  const now = new Map(after.config?.migrations?.files.map((file) => [file.version, file]));
  for (const { version, statements: old } of before.config?.migrations?.files ?? []) {
    const { name, statements = [] } = now.get(version) ?? {};
    if (
      !differ(sqlOf(old), sqlOf(statements)) &&
      old.some((each, i) => !hasChecksum(statements[i], exactChecksumOf(each)))
    )
      yield refuse(
        'migration-changed',
        [version, sqlOf(statements)],
        `${name} differs only in spacing or comments, but release 0.2.0 has recorded its exact text. Where it has run, the migrations stop.`,
        'Merge the upgrade with the file as it was, and wait for converge. After that you can reformat it.',
      );
  }
}

export function* migrationRules(change: Change): Iterable<Found> {
  const { before, after } = change;
  const migrations = after.config?.migrations;
  yield* history(before.config?.migrations?.files ?? [], migrations?.files ?? []);
  yield* reformattedTooEarly(change);
  yield* tableRules(change);
  if (!migrations) return;
  yield* decisions(change, migrations);
  const files = addedMigrations(change).filter(({ added }) => added.length > 0);
  for (const { name, added } of files) yield* statementRules(name, judged(added), before.groups.length > 0);
  if (files.length > 0 && change.restarts.length > 0)
    yield warn(
      'migration-in-restart',
      files.map(({ version }) => version),
      'New migrations run while nodes restart. A statement that loses a node stops the migrations until you decide about it.',
      'Merge the restart and the migrations as two changes.',
    );
  const steps = stepsOf(change);
  for (const file of new Set(steps.map((step) => step.file))) {
    const [{ name, version }, all] = [file, steps.filter((step) => step.file === file)];
    yield* unknownStatements(change, name, all);
    const harmful = all.filter(({ destroys, isContained }) => destroys && !isContained);
    if (harmful.length > 0)
      yield refuse(
        'sql-destroys',
        [version, sqlOf(harmful)],
        `${name} can destroy data: ${harms(harmful)}. ${wayBack(change, harmful)}`,
        `${after.config?.backup ? 'Check' : 'Set spec.backups first, or check'} that no client still needs that data.`,
      );
  }
}
