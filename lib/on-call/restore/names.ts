/** The names of tables as people write them, those that a restored table may get, and what the lifecycle rules mean for them. */
import { activeDrop, tableOf, type LifecycleRule } from '../../../sidecar/shared/lifecycle/contract';
import { archivedPeriod } from '../../../sidecar/shared/naming';
import { plainName, type TableName } from '../../../sidecar/shared/restore/relations';
import { ageInWords } from '../../spec/schema/lifecycle';

const ruleOf = (rules: readonly LifecycleRule[], name: TableName): LifecycleRule | undefined =>
  rules.find((rule) => tableOf(rule) === plainName(name));

/**
 * In the order of preference. An archive's partitions are due by their very age, so they never go into a table that a
 * rule drops from, or will once its dry run ends.
 */
export function namesFor(
  source: TableName,
  given: TableName | undefined,
  snapshot: string | undefined,
  rules: readonly LifecycleRule[],
): TableName[] {
  const suffixed = (suffix: string): TableName => ({ ...source, table: `${source.table}_${suffix}` });
  const day = archivedPeriod(snapshot?.replace(/.*\./, '') ?? '')?.replace(/t.*/, '');
  if (!day) return given ? [given] : [source, suffixed('restored')];
  const names = given ? [given] : [suffixed(`archive_${day}`), suffixed(`archive_${day}_${snapshot!.slice(-12)}`)];
  const safe = names.filter((name) => !ruleOf(rules, name)?.steps.some(({ drop }) => drop));
  if (safe.length > 0) return safe;
  throw new Error(
    `The lifecycle rule of ${plainName(names[0]!)} would drop the archive's partitions again. Give another name with --as.`,
  );
}

/** For a backup, whose older partitions a rule drops again once they are in this table. */
export function dropWarnings(rules: readonly LifecycleRule[], table: TableName): string[] {
  const step = activeDrop(ruleOf(rules, table));
  return step
    ? [
        `The next lifecycle pass drops the partitions of ${plainName(table)} that are over ${ageInWords(step.afterHours)} old.`,
      ]
    : [];
}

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
