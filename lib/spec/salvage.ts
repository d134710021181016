/** Cuts the mistakes out of a file, so that the rules can look at the rest. */
import { parse } from './parse';
import { formatPath, type Path, type Problem } from './problem';
import { clusterFile, type ClusterFile } from './schema';
import { isMap } from './schema/fields';
import { TESTED_LINES } from './version';

/** The two fields that a file cannot do without. */
const STAND_INS: Readonly<Record<string, string>> = {
  'metadata.name': 'name',
  'spec.cluster.version': `${TESTED_LINES.at(-1)}.0`,
};

/** Keys that nearly every path has, and that so say nothing about what a mistake touches. */
const COMMON = new Set(['spec', 'cluster', 'nodes', 'data']);

function replaced(value: unknown, [key, ...rest]: Path, standIn: unknown): unknown {
  if (key === undefined) return standIn;
  if (Array.isArray(value))
    return rest.length > 0 ? value.map((item, i) => (i === key ? replaced(item, rest, standIn) : item)) : undefined;
  if (!isMap(value)) return value;
  const { [key]: old, ...others } = value;
  // A field that is required and missing takes the map around it along.
  if (old === undefined && rest.length === 0 && standIn === undefined) return undefined;
  const item = replaced(old, rest, standIn);
  return item === undefined ? others : { ...others, [key]: item };
}

/** Whether a rule may complain only because `cut` is gone: it is about the same list entry, or speaks of that field. */
function mayFollow({ path, message }: Problem, cut: Path): boolean {
  const entry = cut.slice(0, cut.findIndex((key) => typeof key === 'number') + 1);
  if (entry.length > 0 && entry.every((key, i) => path[i] === key)) return true;
  const said = `${formatPath(path)} ${message}`.toLowerCase();
  return cut.some((key) => typeof key === 'string' && !COMMON.has(key) && said.includes(key.slice(0, 4).toLowerCase()));
}

export function salvage(
  input: unknown,
  mistakes: readonly Problem[],
): { file?: ClusterFile; isAffected: (problem: Problem) => boolean } {
  const cuts: Path[] = [];
  const isAffected = (problem: Problem): boolean => cuts.some((cut) => mayFollow(problem, cut));
  let [rest, found] = [input, mistakes];
  // A cut may leave a required field missing one level up. A file with very many mistakes has enough said about it.
  for (let round = 0; round < 6 && found.length < 100; round++) {
    for (const { path } of found) {
      rest = replaced(rest, path, STAND_INS[formatPath(path)]);
      cuts.push(path);
    }
    const { value, problems } = parse(clusterFile, rest);
    if (value) return { file: value, isAffected };
    found = problems;
  }
  return { isAffected };
}
