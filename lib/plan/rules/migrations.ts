/** Migrations. Statements are judged as they are rendered, so a patch hides none. */
import { exactChecksumOf, hasChecksum } from '../../../sidecar/shared/checksum';
import type { Migrations } from '../../../sidecar/shared/migrations';
import { differ, refuse, warn, type Change, type Found } from '../change';
import { stepsOf } from '../replay';
import { addedMigrations } from '../statements';
import { editsOf, historyRules, sqlOf, withIdOfEdit } from './migration-history';
import { harms, judged, statementRules, unknownStatements, howToUndo } from './sql-harm';
import { tableRules } from './tables';

/** The id of an attempt starts with the version of its file, and the number of its statement there. */
function* retried(change: Change, id: string): Iterable<Found> {
  const [, version, step] = /^v([\d.]+)-(\d+)-/.exec(id) ?? [];
  const file = change.after.config?.migrations?.files.find((each) => each.version === version);
  const harmful = judged(file?.statements.slice(Number(step) - 1, Number(step)) ?? []).filter((each) => each.destroys);
  if (file && harmful.length > 0)
    yield refuse(
      'sql-destroys',
      [id, sqlOf(harmful)],
      `${file.name} can destroy data once more, also in rows that its last attempt has changed: ${harms(harmful)}. ${howToUndo(change, harmful)}`,
      'Check that the statement gives the same result if it runs twice. Otherwise correct it in its file.',
    );
}

function* decisions(change: Change, { baseline, resolve = [] }: Migrations): Iterable<Found> {
  const { before, after } = change;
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
  for (const { id, as } of resolve.filter((each) => !old?.resolve?.some((other) => !differ(each, other)))) {
    if (as === 'retry') yield* retried(change, id);
    yield warn(
      'migration-resolved',
      [id, as],
      as === 'done'
        ? `${id} counts as applied from now on, whatever the database holds.`
        : `The statement ${id} is sent again, and may repeat work that it has done.`,
      'Check the tables first.',
    );
  }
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
  const edits = editsOf(change);
  yield* historyRules(change, edits);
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
      yield withIdOfEdit(
        refuse(
          'sql-destroys',
          [version, sqlOf(harmful)],
          `${name} can destroy data: ${harms(harmful)}. ${howToUndo(change, harmful)}`,
          `${after.config?.backup ? 'Check' : 'Set spec.backups first, or check'} that no client still needs that data.`,
        ),
        edits,
        version,
      );
  }
}
