/** Judges edits of merged migrations by how far the cluster has got. The record of converge tells, so it takes no SQL. */
import { fileChecksums } from '../../../sidecar/shared/checksum';
import { compareMigrations, fileId, type Applied, type Migration } from '../../../sidecar/shared/migrations';
import { stopOf } from '../../status/migrations';
import { currentConverge, type Observation } from '../../status/observe';
import { reasonsOf } from '../../status/records';
import { differ, refuse, warn, type Change, type Found } from '../change';
import { editsOf, namesOf } from '../rules/migration-history';

/** Unknown while a statement runs, or while the migrations wait for anything else. */
function appliedIn(seen: Observation): Applied | undefined {
  const last = currentConverge(seen);
  const [done] = reasonsOf(last, 'migrated');
  return done ?? stopOf(last)?.applied;
}

const hasRun = ({ version, stop }: Applied, file: Migration): boolean =>
  stop?.version === file.version ? stop.statements > 0 : compareMigrations(file.version, version) <= 0;

/** Whether converge can go on with the file as it would be: it keeps what has run, and adds nothing behind a later version. */
function fits({ version, stop }: Applied, { version: own, statements }: Migration): boolean {
  if (stop?.version !== own) return compareMigrations(own, version) > 0;
  const isKept = fileChecksums(statements.slice(0, stop.statements)).includes(stop.checksum);
  return isKept && (statements.length === stop.statements || compareMigrations(own, version) >= 0);
}

function* conflicts({ after }: Change, applied: Applied, files: readonly Migration[]): Iterable<Found> {
  const decisions = after.config?.migrations?.resolve ?? [];
  for (const file of files.filter((each) => !fits(applied, each))) {
    const id = fileId(file.version, fileChecksums(file.statements)[0]);
    if (decisions.some((each) => each.id === id && each.as === 'done')) continue;
    yield refuse(
      'migration-applied',
      [id],
      `This cluster is at version ${applied.version}, and has run statements that ${file.name} would change or come before. Its migrations would stop.`,
      `Leave what has run as it is, and write the change as a new last file. If the edit is for an environment where the file has failed, and the tables here are as it would leave them, add {id: ${id}, as: done} to this cluster's migrations.resolve.`,
    );
  }
}

/** Puts what the cluster knows in place of the refusals that plan has to make from Git alone. */
export function withLiveMigrations(known: readonly Found[], change: Change, seen: Observation): readonly Found[] {
  const applied = appliedIn(seen);
  if (!applied) return known;
  const { removed, beyond, changed, late } = editsOf(change);
  const edited = [...changed, ...late];
  const isUnused = (files: readonly Migration[]): boolean => !files.some((file) => hasRun(applied, file));
  const isSettled = ({ rule, sharedId }: Found): boolean =>
    rule === 'target-lowered'
      ? isUnused(beyond)
      : rule === 'migration-removed'
        ? isUnused(removed)
        : sharedId !== undefined && (rule === 'migration-changed' || rule === 'migration-order');
  const corrected = edited.filter((file) => fits(applied, file));
  return [
    ...known.filter((found) => !isSettled(found)),
    ...conflicts(change, applied, edited),
    ...(corrected.length > 0
      ? [
          warn(
            'migration-corrected',
            corrected.map(({ version }) => version),
            `The change to ${namesOf(corrected)} touches no statement that has succeeded on this cluster.`,
            'A failed statement runs again if it has changed, or if migrations.resolve says so. Check that it allows for the rows that it has left.',
          ),
        ]
      : []),
  ];
}

/** Whether converge has failed only at the migrations, and the change corrects them or decides about them. */
export function repairsMigrations(change: Change, seen: Observation): boolean {
  const last = currentConverge(seen);
  if (!stopOf(last) || last!.steps.some(({ step, result }) => step !== 'migrations' && result !== 'done')) return false;
  const [old, next] = [change.before, change.after].map(({ config }) => {
    const { baseline, resolve } = config?.migrations ?? {};
    return { baseline, resolve };
  });
  return Object.values(editsOf(change)).flat().length > 0 || differ(old, next);
}
