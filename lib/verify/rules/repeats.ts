/** Two entries of a patch with the same key merge into one, so the final objects no longer show the mistake. */
import { child } from '../../base/json';
import { shown, warning, type Path, type Problem } from '../../base/problem';
import { MERGE_KEYS } from '../../kube/strategic-merge';

export function* repeatedEntries(value: unknown, path: Path): Iterable<Problem> {
  if (typeof value !== 'object' || value === null) return;
  const key = Array.isArray(value) ? MERGE_KEYS.get(String(path.at(-1))) : undefined;
  const seen = new Set<unknown>();
  for (const [step, item] of Object.entries(value)) {
    const at = [...path, Array.isArray(value) ? Number(step) : step];
    const id = key && !child(item, '$patch') ? child(item, key) : undefined;
    if (seen.has(id))
      yield warning([...at, key!], `${shown(id)} is in this list twice, and the two entries merge into one. Keep one.`);
    if (id !== undefined) seen.add(id);
    yield* repeatedEntries(item, at);
  }
}
