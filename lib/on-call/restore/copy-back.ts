/** The SQL that copies rows of a restored table into the one that the application uses. Each can safely run twice. */
import { partitionColumns } from '../../../sidecar/shared/restore/partitions';
import { definitionOf, plainName, sqlName, type TableName } from '../../../sidecar/shared/restore/relations';
import { columnsOf, sharedColumns } from '../../../sidecar/shared/restore/transfer';
import { quoted, type Sql } from '../../../sidecar/shared/sql';

export interface CopyBack {
  /** Adds the rows that the live table lacks. Null if no statement can tell which those are. */
  readonly missing: string | null;
  /** Also gives the rows that it has their values of the snapshot. It needs a primary key. */
  readonly changed: string | null;
  readonly warnings: readonly string[];
}

export const NO_COPY_BACK: CopyBack = { missing: null, changed: null, warnings: [] };

/** Their text is not the same for equal values. */
const NO_TEXT = /^(float_vector|geo_shape|bit)/;

async function keyOf(sql: Sql, { schema, table }: TableName): Promise<string[]> {
  const rows = await sql<{ name: string }>(
    `SELECT column_name AS name FROM information_schema.key_column_usage
     WHERE table_schema = ? AND table_name = ? AND column_name <> '_id' ORDER BY ordinal_position`,
    [schema, table],
  );
  return rows.map(({ name }) => name);
}

/** It names the columns, since a table that was created again may have them in another order. */
export async function copyBack(sql: Sql, from: TableName, to: TableName): Promise<CopyBack> {
  const [stored, live] = [await columnsOf(sql, from), await columnsOf(sql, to)];
  const shared = sharedColumns(stored, live);
  const dropped = stored.map(({ name }) => name).filter((name) => !live.some((each) => each.name === name));
  const warnings =
    dropped.length > 0 ? [`The live table has no column ${dropped.join(', ')}, so copying leaves that out.`] : [];
  const [source, target] = [sqlName(from), sqlName(to)];
  const list = shared.map(({ name }) => quoted(name)).join(', ');
  const script = (rest: string): string =>
    `REFRESH TABLE ${target}; INSERT INTO ${target} (${list}) SELECT ${list} FROM ${source} ${rest}; REFRESH TABLE ${target}`;

  const key = await keyOf(sql, to);
  const roots = key.map((name) => name.replace(/\[.*/, ''));
  if (key.length > 0 && roots.every((root) => shared.some(({ name }) => name === root))) {
    const [, routing] = /\nCLUSTERED BY \("(.*?)"/.exec(await definitionOf(sql, to)) ?? [];
    const fixed = [...roots, routing, ...((await partitionColumns(sql, to)) ?? [])];
    // Generated columns too, or CrateDB finds them at odds with the others and skips the row.
    const sets = shared
      .filter(({ name }) => !fixed.includes(name))
      .map(({ name }) => `${quoted(name)} = excluded.${quoted(name)}`);
    const columns = key.map((name, i) => quoted(roots[i]!) + name.slice(roots[i]!.length));
    return {
      missing: script('ON CONFLICT DO NOTHING'),
      changed: sets.length > 0 ? script(`ON CONFLICT (${columns.join(', ')}) DO UPDATE SET ${sets.join(', ')}`) : null,
      warnings,
    };
  }

  // A row that is still there has its `_id`, even after an UPDATE. One that has been copied has a new one, and its values.
  const compared = shared.filter(({ type }) => !NO_TEXT.test(type)).map(({ name }) => quoted(name));
  if (compared.length === 0) return NO_COPY_BACK;
  const values = `md5(format('${compared.map(() => '%s').join('|')}', ${compared.join(', ')}))`;
  return {
    missing: script(
      `WHERE _id NOT IN (SELECT _id FROM ${target}) AND ${values} NOT IN (SELECT ${values} FROM ${target})`,
    ),
    changed: null,
    warnings: [
      ...warnings,
      `${plainName(to)} has no primary key, so copying undoes no UPDATE, and leaves out a row if the table has an equal one.`,
    ],
  };
}
