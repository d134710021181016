/** The name of a table, as people write it in SQL. */
import { plainName, type TableName } from '../../../sidecar/shared/restore/relations';

const PART = '"[^".]+"|[^\\s".,;]+';
const NAME = new RegExp(`^(?:(${PART})\\.)?(${PART})$`);

/** As in SQL, a part is in lower case unless it is in double quotes. */
export function parseTableName(flag: string, text: string, defaultSchema: string): TableName {
  const match = NAME.exec(text.trim());
  if (!match) throw new Error(`${flag} ${JSON.stringify(text)} is not the name of one table. Write schema.table.`);
  const read = (part: string): string => (part.startsWith('"') ? part.slice(1, -1) : part.toLowerCase());
  return { schema: match[1] ? read(match[1]) : defaultSchema, table: read(match[2]!) };
}

/** CrateDB would refuse these too, but only at the end of a restore that may take hours. */
export function checkNewName(name: TableName): void {
  const refuse = (why: string): never => {
    throw new Error(`A table cannot be named ${plainName(name)}: ${why}. Give another name with --as.`);
  };
  if (['sys', 'information_schema', 'pg_catalog', 'blob'].includes(name.schema)) refuse("that schema is CrateDB's own");
  const bad = /[\\/*?<>| ,#]/.exec(plainName(name));
  if (bad) refuse(`CrateDB allows no "${bad[0]}" in a name`);
  if ([name.schema, name.table].some((part) => /^([-+]|_all$)/.test(part))) refuse('CrateDB reserves such names');
  if (Buffer.byteLength(plainName(name)) > 255) refuse('it is longer than 255 bytes');
}
