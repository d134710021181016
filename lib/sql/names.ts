/** Flyway's names for migrations, such as `V1__tables.sql` and `V2.1__add_unit.sql`. */

export const VERSION = String.raw`\d+(?:[._]\d+)*`;

const FILE = new RegExp(String.raw`^([VUB])(${VERSION})(?:__[^/\\\p{Cc}]*)?\.[sS][qQ][lL]$`, 'u');

/** The version of a file `V0`. In the ledger and as a baseline, `0` stands for no file at all, and this comes next. */
export const FIRST_VERSION = '0.0';

/** `01_2.0` and `1.2` are the same version. */
export function normalVersion(written: string): string {
  const parts = written.split(/[._]/).map((part) => part.replace(/^0+(?=\d)/, ''));
  return parts.slice(0, Math.max(parts.findLastIndex((part) => part !== '0') + 1, 1)).join('.');
}

/** Undefined if the name is not that of a versioned migration. */
export function versionOf(file: string): string | undefined {
  const [, prefix, written = ''] = FILE.exec(file) ?? [];
  return prefix === 'V' ? normalVersion(written).replace(/^0$/, FIRST_VERSION) : undefined;
}

/** Flyway runs such a file only when a person asks it to, so a folder works without it. */
export const isUndo = (file: string): boolean => FILE.exec(file)?.[1] === 'U';

export const isSql = (file: string): boolean => /\.sql$/i.test(file);

/** Also one whose ending is wrong, as in `V2__b.sql.txt`. */
export const looksLikeMigration = (file: string): boolean =>
  isSql(file) || /^([VUB]\d[\d._]*__|R__)|^V?\d.*\.(sql\b|ddl$)/i.test(file);

/** Why a file cannot run under its name, and what to do. */
export function misnamed(file: string): string {
  if (!isSql(file))
    return 'looks like a migration, but does not end in .sql. Rename it to run it, or start its name with a dot to leave it out.';
  if (file.startsWith('R__'))
    return 'is a repeatable migration, and only versioned ones run. Give it the next version, as in V7__views.sql, and write each later change as a new file.';
  if (FILE.exec(file)?.[1] === 'B')
    return 'is a baseline migration, and only versioned ones run. Remove it if the earlier files are all here, and otherwise write V for its B.';
  if (/^(before|after)[A-Z]|^createSchema/.test(file))
    return 'is a callback of Flyway, and only versioned migrations run. Move its statements into one, or into spec.schedules.';
  return 'is not named as a migration. A name is V, a version, two underscores, any words and .sql, as in V1__tables.sql.';
}
