/** Compares CrateDB's versions. A disk that one minor version has opened cannot be read by an earlier one. */

const numbers = (version: string): number[] => version.split(/[.-]/).slice(0, 3).map(Number);

/** Negative, zero or positive, as `a` is older than, the same as or newer than `b`. */
export function compareVersions(a: string, b: string): number {
  const [mine, other] = [numbers(a), numbers(b)];
  const first = mine.findIndex((part, i) => part !== (other[i] ?? 0));
  return first < 0 ? 0 : mine[first]! - (other[first] ?? 0);
}

/** `6.4` for `6.4.1`. */
export const lineOf = (version: string): string => numbers(version).slice(0, 2).join('.');

/** Whether `a` is of an earlier line than `b`. */
export const isEarlier = (a: string, b: string): boolean => compareVersions(lineOf(a), lineOf(b)) < 0;

/** Whether `to` can be the line right after that of `from`. Which minor version ends a major one is for `plan` to know. */
export function canFollow(from: string, to: string): boolean {
  const [major = 0, minor = 0] = numbers(from);
  return [`${major}.${minor + 1}`, `${major + 1}.0`].includes(lineOf(to));
}
