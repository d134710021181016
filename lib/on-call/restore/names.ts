/** The names that a restored table may get, and what the lifecycle rules mean for them. */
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
