/** Which migrations the real cluster has had before a change, as far as the two renders tell. */
import { checksumOf, fileChecksums, hasChecksum } from '../../sidecar/shared/checksum';
import { tableOf } from '../../sidecar/shared/lifecycle/contract';
import { compareMigrations, type Migration } from '../../sidecar/shared/migrations';
import { namesIn } from './statements';
import type { Change, Script } from './types';

export interface History {
  /** They run on empty tables. */
  readonly merged: readonly Migration[];
  /** The merged files from the first that the change edits. They run on rows, since that may be why it is corrected. */
  readonly edited: readonly Migration[];
  /** The files of the change that are new, or edited. */
  readonly added: readonly Migration[];
  /** The statement that the change corrects, which is taken to have failed. */
  readonly corrected?: { readonly source: string; readonly line?: number };
  /** Whether there are tables that no file creates. */
  readonly hasOtherTables: boolean;
}

/** The index of the first statement that is no longer the same, or -1. */
const firstEdit = (old: Migration, next: Migration | undefined): number =>
  next ? old.statements.findIndex((each, i) => !hasChecksum(next.statements[i], checksumOf(each))) : -1;

const identityOf = ({ version, statements }: Migration): string => `${version} ${fileChecksums(statements)[0]}`;

export function historyOf({ before, after, acceptsEdit }: Change): History {
  const { files = [], resolve = [] } = after.migrations ?? {};
  const baseline = before && (after.migrations?.baseline ?? before.migrations?.baseline);
  const isCovered = ({ version }: Migration): boolean => compareMigrations(version, baseline ?? '0') <= 0;
  const old = before?.migrations?.files.length ? before.migrations.files : files.filter(isCovered);
  const hasOtherTables =
    files.length === 0 || (after.isRestored && !before?.isRestored) || (baseline !== undefined && !old.some(isCovered));

  const nextOf = ({ version }: Migration): Migration | undefined => files.find((each) => each.version === version);
  const had = new Set(old.map(identityOf));
  const common = { added: files.filter((each) => !had.has(identityOf(each))), hasOtherTables };
  const at = old.findIndex((file) => firstEdit(file, nextOf(file)) >= 0);
  const file = old[at];
  if (!file) return { merged: old, edited: [], ...common };
  const isSettled = resolve.some(({ id, as }) => as === 'done' && RegExp(`^v${file.version}-[^-]+$`).test(id));
  if (!acceptsEdit || isSettled || !old.every(nextOf))
    return { merged: old.slice(0, at), edited: old.slice(at), ...common };
  const [next, index] = [nextOf(file)!, firstEdit(file, nextOf(file))];
  return {
    merged: old.slice(0, at),
    edited: [{ ...file, statements: file.statements.slice(0, index) }],
    corrected: { source: next.name, line: next.statements[index]?.line },
    ...common,
  };
}

/** The tables and views that a cluster's grants, rules, schedules and drill name. */
export const relationsNamedBy = ({ principals, lifecycle = [], schedules, queries }: Script): string[] => [
  ...principals.flatMap(({ privileges }) => privileges.map(({ path }) => path.join('.'))),
  ...lifecycle.map(tableOf),
  ...[...schedules.flatMap(({ statements }) => statements.map(({ sql }) => sql)), ...queries].flatMap((sql) => [
    ...namesIn(sql),
  ]),
];
