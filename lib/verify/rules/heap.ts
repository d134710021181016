/** The heap that the JVM really gets, against the memory that its container really has. */
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { error, warning, type Path } from '../../base/problem';
import { formatSize, GiB, MiB } from '../../spec/quantity';
import { placed } from '../api/common';
import { sharing, type Findings, type Node } from '../finding';

/** The same share as for `resources.heap`. */
const MAX_SHARE = 0.9;

const HEAP_OPTION = /(?:-Xmx|-XX:MaxHeapSize=)(\w+)/g;

/** Bytes, from the JVM's spelling, in which `256m` is 256Mi. NaN for other text. */
export function javaSize(text: string): number {
  const [, digits, unit = ''] = /^(\d+)([kmgt]?)$/i.exec(text) ?? [];
  return Number(digits) * 1024 ** (unit ? 'kmgt'.indexOf(unit.toLowerCase()) + 1 : 0);
}

/** bin/crate puts CRATE_JAVA_OPTS after the option that it makes of CRATE_HEAP_SIZE, and the JVM takes the last. */
function heapOf({ crate, at }: Node): { text: string; path: Path } | undefined {
  const variable = (name: string): { path: Path; text: string } | undefined => {
    const found = placed([...at, 'env'], crate.env).findLast(({ value }) => value.name === name);
    return found && { path: [...found.path, 'value'], text: found.value.value ?? '' };
  };
  const options = variable('CRATE_JAVA_OPTS');
  const last = [...(options?.text.matchAll(HEAP_OPTION) ?? [])].at(-1)?.[1];
  return last ? { path: options!.path, text: last } : variable('CRATE_HEAP_SIZE');
}

export function* heapRules(node: Node): Findings {
  const { group, crate, pod, at } = node;
  const found = heapOf(node);
  // A value that comes from a Secret or from another variable is not known yet.
  if (!found?.text || found.text.includes('$')) return;
  const heap = javaSize(found.text);
  if (!(heap > 0))
    return yield error(found.path, 'is not a heap size that Java reads, such as 4096m or 4g. Use resources.heap.');
  const own = parseQuantity(crate.resources?.limits?.memory);
  const limit = own || parseQuantity(pod.resources?.limits?.memory);
  const path = [...(own ? at : []), 'resources', 'limits', 'memory'];
  // A limit of a few bytes has lost its unit, which the rules for resources report.
  if (!(limit >= MiB) || !Number.isSafeInteger(heap + Math.ceil(limit))) return;
  const sizes = `a heap of ${formatSize(heap)} within a limit of ${formatSize(Math.ceil(limit))}`;
  const remedy = "Set the group's resources.limits.memory instead, which the heap follows.";
  const described = group.resources.limits?.memory ?? Infinity;
  if (heap > limit * MAX_SHARE) {
    const fix = heap === group.heap ? remedy : "Use the group's resources.heap, at about half of the limit.";
    yield sharing(error(path, `${sizes} leaves the JVM no room, so the node would be killed. ${fix}`), found.path);
  } else if (heap === group.heap && heap === described / 2 && limit >= 2 * described && heap < 16 * GiB) {
    yield warning(path, `does not raise the heap, and leaves ${sizes}. ${remedy}`);
  }
}
