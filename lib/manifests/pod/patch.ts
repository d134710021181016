/** Applies a user's podTemplate. The result can hold any mistake, and lib/verify judges it. */
import { isMap } from '../../base/json';
import { error, Invalid, SpecError, type Path } from '../../base/problem';
import type { PodTemplate } from '../../kube/object';
import { BadPatch, strategicMerge } from '../../kube/strategic-merge';
import { formatCpu, formatSize, parseCpu, parseSize } from '../../spec/quantity';

/** The spelling that the API server stores. An amount that a cluster file could not hold stays as it is written. */
function canonicalAmount(name: string, amount: unknown): unknown {
  if (typeof amount !== 'string' && typeof amount !== 'number') return amount;
  try {
    if (name === 'cpu') return formatCpu(parseCpu(amount));
    if (name === 'memory' || name === 'ephemeral-storage') return formatSize(parseSize(amount));
  } catch (cause) {
    if (!(cause instanceof Invalid)) throw cause;
  }
  return String(amount);
}

const canonicalAmounts = (amounts: unknown): unknown =>
  isMap(amounts)
    ? Object.fromEntries(Object.entries(amounts).map(([name, amount]) => [name, canonicalAmount(name, amount)]))
    : amounts;

function canonicalContainer(container: unknown): unknown {
  if (!isMap(container) || !isMap(container.resources)) return container;
  const { requests, limits } = container.resources;
  const amounts = { requests: canonicalAmounts(requests), limits: canonicalAmounts(limits) };
  return { ...container, resources: { ...container.resources, ...amounts } };
}

export const canonicalContainers = (list: unknown): unknown =>
  Array.isArray(list) ? list.map(canonicalContainer) : list;

function merge(
  template: PodTemplate,
  patch: Readonly<Record<string, unknown>>,
  fixedLabels: Readonly<Record<string, string>>,
): PodTemplate {
  const stray = Object.keys(patch).find((field) => field !== 'metadata' && field !== 'spec');
  if (stray) throw new BadPatch([stray], 'cannot be at the top of a pod template. Put it under spec or metadata.');
  const { metadata, spec } = strategicMerge(template, patch) as PodTemplate;
  const changed = Object.keys(fixedLabels).find((label) => metadata?.labels?.[label] !== fixedLabels[label]);
  if (changed)
    throw new BadPatch(['metadata', 'labels'], `changes the label ${changed}, which selectors rest on. Remove it.`);
  if (!isMap(spec)) throw new BadPatch(['spec'], 'must be a map. Indent its fields under it, or remove it.');
  return {
    metadata,
    spec: {
      ...spec,
      containers: canonicalContainers(spec.containers),
      initContainers: canonicalContainers(spec.initContainers),
    },
  } as PodTemplate;
}

export function patched(
  template: PodTemplate,
  patch: Readonly<Record<string, unknown>> | undefined,
  owner: Path,
  fixedLabels: Readonly<Record<string, string>>,
): PodTemplate {
  try {
    return patch ? merge(template, patch, fixedLabels) : template;
  } catch (cause) {
    throw cause instanceof BadPatch
      ? new SpecError('A podTemplate', [error([...owner, 'podTemplate', ...cause.path], cause.message)])
      : cause;
  }
}
