/** Release lines, such as 6.4. A disk that one line has opened is lost to the earlier ones. */

const parts = (version: string): number[] => version.split('.').slice(0, 2).map(Number);

export const lineOf = (version: string): string => parts(version).join('.');

/** Whether `a` is of an earlier line than `b`. */
export function isEarlier(a: string, b: string): boolean {
  const [[major = 0, minor = 0], [otherMajor = 0, otherMinor = 0]] = [parts(a), parts(b)];
  return major < otherMajor || (major === otherMajor && minor < otherMinor);
}

/** Whether `to` can be the line right after that of `from`. Which minor version ends a major one is for `plan` to know. */
export function canFollow(from: string, to: string): boolean {
  const [major = 0, minor = 0] = parts(from);
  return [`${major}.${minor + 1}`, `${major + 1}.0`].includes(lineOf(to));
}
