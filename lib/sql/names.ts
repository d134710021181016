/** Flyway's names for versioned migrations, such as `V1__tables.sql` and `V2.1__add_unit.sql`. */

export const VERSION = String.raw`\d+(?:[._]\d+)*`;

const FILE = new RegExp(String.raw`^V(${VERSION})__[^/\\\p{Cc}]*\.sql$`, 'u');

/** `01_2.0` and `1.2` are the same version. */
export function normalVersion(written: string): string {
  const parts = written.split(/[._]/).map((part) => part.replace(/^0+(?=\d)/, ''));
  return parts.slice(0, Math.max(parts.findLastIndex((part) => part !== '0') + 1, 1)).join('.');
}

/** Undefined if the name is not that of a migration. */
export function versionOf(file: string): string | undefined {
  const written = FILE.exec(file)?.[1];
  return written && normalVersion(written);
}
