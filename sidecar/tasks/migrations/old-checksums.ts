/** Release 0.2.0 recorded the checksum of a statement's exact text, which tells nothing once the file is reformatted. */
import { checksumOf, exactChecksumOf, fileChecksums } from '../../shared/checksum';
import type { Migrations } from '../../shared/migrations';
import type { Sql } from '../../shared/sql';
import { idOf, LEDGER, type Entry } from './ledger';

/** Replaces each of those while the text still matches it. The row of a running statement is left to its node. */
export async function renewChecksums(sql: Sql, { files }: Migrations, entries: readonly Entry[]): Promise<void> {
  const bySeries = new Map(files.map(({ version, statements }) => [`V${version}`, statements]));
  for (const entry of entries.filter(({ state }) => state === 'done' || state === 'failed')) {
    const statements = bySeries.get(entry.series) ?? [];
    const statement = statements[entry.step - 1];
    const [current, exact] = statement
      ? [checksumOf(statement), exactChecksumOf(statement)]
      : fileChecksums(statements);
    if (entry.checksum === exact && exact !== current)
      await sql(`UPDATE ${LEDGER} SET checksum = ? WHERE id = ?`, [current, idOf(entry)]);
  }
}
