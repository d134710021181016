/** Puts back what CrateDB replaces along with the functions or the analyzers of a snapshot. */
import { quoted, unless, type Sql } from '../sql';

const IN_USE = 4000;

export interface Routine {
  readonly schema: string;
  readonly name: string;
  /** As in `f(integer, text_array)`. */
  readonly signature: string;
  readonly type: string;
  readonly language: string;
  readonly body: string;
}

export const functionsOf = (sql: Sql): Promise<Routine[]> =>
  sql(
    `SELECT routine_schema AS "schema", routine_name AS name, specific_name AS signature, data_type AS type,
     routine_body AS "language", routine_definition AS body FROM information_schema.routines
     WHERE routine_type = 'FUNCTION' ORDER BY 1, 3`,
  );

const inSql = (types: string): string => types.replaceAll('_array', '[]');

export const functionInSql = ({ schema, name, signature }: Routine): string =>
  quoted(schema, name) + inSql(signature.slice(name.length));

/**
 * Before 6.3 a restore replaces all functions, and from 6.3 it adds a second one beside each that has changed. This leaves
 * one of each that the cluster had: with `bodies` as it was, and otherwise as the snapshot has it.
 */
export async function keepingFunctions(sql: Sql, bodies: boolean, restore: () => Promise<void>): Promise<void> {
  const before = await functionsOf(sql);
  await restore();
  const after = await functionsOf(sql);
  for (const each of before) {
    const name = functionInSql(each);
    const [had, has] = [before, after].map((all) => all.filter((other) => functionInSql(other) === name));
    const stored = has!.find(({ body, type }) => body !== each.body || type !== each.type);
    if (has!.length > 0 && (!stored || had!.length > 1)) continue;
    // CrateDB refuses if a table calls it. The live one then stays in force, since it comes first.
    if (has!.length > 1) await sql(`DROP FUNCTION ${name}`).catch(unless(IN_USE));
    const { type, language, body } = bodies || !stored ? each : stored;
    await sql(`CREATE OR REPLACE FUNCTION ${name} RETURNS ${inSql(type)} LANGUAGE ${language} AS ?`, [body]);
  }
}

function flat(value: unknown, path: string): [string, unknown][] {
  if (path === 'logger')
    return (value as { name: string; level: string }[]).map(({ name, level }) => [
      name.replace(/^(logger\.)?/, 'logger.'),
      level,
    ]);
  if (!value || typeof value !== 'object' || Array.isArray(value)) return [[path, value]];
  return Object.entries(value).flatMap(([key, each]) => flat(each, path ? `${path}.${key}` : key));
}

/** Analyzers are persistent settings, and restoring them resets all the others. */
export async function keepingSettings(sql: Sql, restore: () => Promise<void>): Promise<void> {
  const read = async (): Promise<Map<string, unknown>> =>
    new Map(flat((await sql('SELECT settings FROM sys.cluster'))[0]?.settings, ''));
  const before = await read();
  await restore();
  const after = await read();
  const lost = [...before].filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(after.get(key)));
  // In one statement, since some settings are valid only together, as the watermarks are.
  if (lost.length > 0)
    await sql(
      `SET GLOBAL PERSISTENT ${lost.map(([key]) => `${quoted(key)} = ?`).join(', ')}`,
      lost.map(([, value]) => value),
    );
}
