/** Changes to the migrations that were merged. They may have run, and a cluster never runs a version again. */
import { normalText } from '../../../sidecar/shared/checksum';
import { compareMigrations, isWithin, type Migration, type SqlStatement } from '../../../sidecar/shared/migrations';
import { hash } from '../../kube/object';
import type { ClusterView } from '../../kube/reader';
import { differ, refuse, type Change, type Found } from '../change';

export const sqlOf = (statements: readonly SqlStatement[] = []): string[] => statements.map(normalText);

const filesOf = ({ config }: ClusterView): readonly Migration[] => config?.migrations?.files ?? [];

/** What a change does to the merged files of one cluster. */
export interface Edits {
  readonly removed: readonly Migration[];
  /** Those that a lower target leaves out. */
  readonly beyond: readonly Migration[];
  readonly changed: readonly Migration[];
  /** The new files that come before a merged one. */
  readonly late: readonly Migration[];
}

export function editsOf({ before, after }: Change): Edits {
  const [old, next] = [filesOf(before), filesOf(after)];
  const known = new Map(old.map((file) => [file.version, file.statements]));
  const kept = new Set(next.map(({ version }) => version));
  const gone = old.filter(({ version }) => !kept.has(version));
  const target = after.config?.migrations?.target;
  const last = old.at(-1)?.version ?? '0';
  return {
    removed: gone.filter(({ version }) => isWithin(version, target)),
    beyond: gone.filter(({ version }) => !isWithin(version, target)),
    changed: next.filter(
      ({ version, statements }) => known.has(version) && differ(sqlOf(known.get(version)), sqlOf(statements)),
    ),
    late: next.filter(({ version }) => !known.has(version) && compareMigrations(version, last) < 0),
  };
}

const factsOf = ({ version, statements }: Migration): unknown[] => [version, sqlOf(statements)];

/** The environments share their files, so an edit of one is a single decision. */
const forAll = (found: Found): Found => ({
  ...found,
  sharedId: `${found.rule}-${hash(found.facts)}`,
  remedy: `${found.remedy} One acceptance holds for all environments.`,
});

/** The acceptance of an edit also covers what its new statements can destroy, since its id names all of their text. */
export function withIdOfEdit(found: Found, { changed }: Edits, version: string): Found {
  const file = changed.find((each) => each.version === version);
  return file ? { ...found, sharedId: `migration-changed-${hash(factsOf(file))}` } : found;
}

export const namesOf = (files: readonly Migration[]): string => files.map(({ name }) => name).join(', ');

export function* historyRules({ before, after }: Change, { removed, beyond, changed, late }: Edits): Iterable<Found> {
  const were = (files: readonly Migration[]): string => `${namesOf(files)} ${files.length > 1 ? 'were' : 'was'} merged`;
  const undoesNothing = 'That undoes nothing here, and a new or restored cluster would get other tables.';
  if (removed.length > 0)
    yield forAll(
      refuse(
        'migration-removed',
        removed.map(factsOf),
        `${were(removed)} and would be removed. ${undoesNothing}`,
        'Put the files back. To undo a migration, write a new one.',
      ),
    );
  const target = after.config?.migrations?.target;
  if (beyond.length > 0)
    yield refuse(
      'target-lowered',
      [target, beyond.map(({ version }) => version)],
      `migrations.target would be ${target}, but ${were(beyond)} for this cluster, and may have run. ${undoesNothing}`,
      `Keep the target at ${beyond.at(-1)!.version}, unless status shows that nothing above ${target} has run. To undo a migration, write a new one.`,
    );
  for (const file of changed)
    yield forAll(
      refuse(
        'migration-changed',
        factsOf(file),
        `${file.name} was merged and has changed. If a changed statement has run, the migrations stop. One that has failed runs again in its new form, beside the rows that it left.`,
        'Put it back and write the change as a new file, unless you are correcting a statement that has failed. plan --live tells where it has run.',
      ),
    );
  const last = filesOf(before).at(-1);
  for (const file of late)
    yield forAll(
      refuse(
        'migration-order',
        factsOf(file),
        `${file.name} is new, but comes before ${last!.name}, which was merged. Where that has run, the migrations stop.`,
        `Give it a version above ${last!.version}.`,
      ),
    );
}
