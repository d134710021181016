/**
 * The record: the merged cluster file, in a ConfigMap that no pod mounts and no task reads. From it `plan` learns which
 * fields changed, and what the objects would be without a patch.
 */
import type { TaskConfig } from '../../sidecar/shared/contract';
import { isMap, own, same } from '../base/json';
import { HIDDEN, redacted, withoutSecrets } from '../base/secrets';
import { loadDocuments } from '../base/yaml/load';
import { toYaml } from '../base/yaml/write';
import { clusterOf, metadata, names } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { named, objectId, taskConfigOf, type ConfigMap } from '../kube/reader';
import { configMap } from '../manifests/config-maps';
import type { Cluster } from '../spec/cluster';
import { formatCpu, formatSize } from '../spec/quantity';
import { resolve } from '../spec/resolve';
import { clusterFile, type ClusterFile } from '../spec/schema';
import { IGNORED } from '../spec/schema/fields';
import { clusterObjects } from './objects';
import { patchedObjects } from './patches';

export const RECORD_KEY = 'cluster.yaml';

type Fields = Record<string, unknown>;

/** Under these the user chooses the names, and so may have written a password. No unit is converted in them. */
const FREE_FORM = /^(env|settings|annotations|podTemplate|patch|tolerations)$/;

function sorted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sorted);
  if (!isMap(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, sorted(value[key])]),
  );
}

/** A single value in its normal form, unless that would not parse to the same again: it has another type, unit or quoting. */
function spelling(parsed: unknown, given: unknown, key: string): unknown {
  if (typeof parsed === 'number' && /^cpus?$/.test(key)) return formatCpu(parsed);
  if (typeof parsed === 'number' && /^(memory|heap|size|growTo|upTo)$/.test(key)) return formatSize(parsed);
  if (typeof parsed === 'number') return parsed === Number(given) ? parsed : given;
  return typeof parsed === 'object' || String(given).startsWith("'") ? given : parsed;
}

/** Two spellings of a file give one record. Keys are sorted, and secrets hidden. */
function recorded(parsed: unknown, given: unknown, key = ''): unknown {
  if (parsed === IGNORED || parsed === undefined) return undefined;
  if (/^(labels|annotations)$/.test(key) && same(parsed, {})) return undefined;
  if (FREE_FORM.test(key) && typeof parsed === 'object') return sorted(redacted(parsed));
  if (Array.isArray(parsed) && Array.isArray(given)) return parsed.map((item, i) => recorded(item, given[i]));
  if (isMap(parsed) && isMap(given)) {
    const keys = Object.keys(parsed).sort();
    return Object.fromEntries(keys.map((name) => [name, recorded(parsed[name], own(given, name), name)]));
  }
  const value = spelling(parsed, given, key);
  // A name is public anyway, as that of a user or an object.
  return typeof value === 'string' && key !== 'name' ? withoutSecrets(value) : value;
}

/** It leaves out what the render holds as it was written: the SQL and the extra objects. */
export function recordedFile({ metadata: meta, spec }: ClusterFile, input: unknown): Fields {
  const { migrations, schedules } = spec;
  const kept = {
    ...spec,
    extraObjects: undefined,
    migrations: migrations && { ...migrations, files: undefined },
    schedules: schedules?.map((schedule) => ({ ...schedule, sql: undefined })),
  };
  const file = recorded({ metadata: meta, spec: kept }, input) as Record<'metadata' | 'spec', Fields>;
  return { ...file, metadata: { ...file.metadata, namespace: undefined } };
}

export const recordObject = (cluster: Cluster, file: Fields): KubeObject =>
  configMap(metadata(cluster, names.record(cluster)), { [RECORD_KEY]: toYaml(file) });

/** A record, with what today's renderer makes of it. */
export interface Rebuilt {
  /** The cluster file as it was recorded. */
  readonly file: Fields;
  /** Its objects without any podTemplate or patch. */
  readonly plain: readonly KubeObject[];
  /** Its objects with them. */
  readonly patched: readonly KubeObject[];
  /** Those of `patched` that are rendered only once a suspended cluster resumes. */
  readonly waiting: readonly KubeObject[];
}

/** What the record leaves out, and the objects tell. */
interface Context {
  readonly namespace: string;
  readonly config?: TaskConfig;
}

const hasPodTemplates = (text: string): boolean => text.includes('podTemplate');

function withoutPodTemplates(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutPodTemplates);
  if (!isMap(value)) return value;
  const fields = Object.entries(value).filter(([key, item]) => key !== 'podTemplate' || !isMap(item));
  return Object.fromEntries(fields.map(([key, item]) => [key, withoutPodTemplates(item)]));
}

function resolved(file: ClusterFile, { namespace, config }: Context): Cluster {
  const cluster = resolve({ ...file, metadata: { ...file.metadata, namespace } });
  const { migrations, schedules } = cluster;
  const statements = new Map(config?.schedules?.map((schedule) => [schedule.name, schedule.statements]));
  return {
    ...cluster,
    migrations: migrations && { ...migrations, files: config?.migrations?.files ?? [] },
    schedules: schedules.map((schedule) => ({ ...schedule, statements: statements.get(schedule.name) ?? [] })),
  };
}

function build(text: string, context: Context, isStopped: boolean): Rebuilt {
  const stored = loadDocuments(text)[0] as { spec: { schedules?: Fields[] } };
  const schedules = stored.spec.schedules?.map((schedule) => ({ ...schedule, sql: '' }));
  const parsed = clusterFile.parse({ ...stored, spec: { ...stored.spec, schedules } });
  const cluster = resolved(parsed, context);
  const file = recordedFile(parsed, stored);
  const record = recordObject(cluster, file);
  const isWaiting = cluster.suspended && isStopped;
  const there = new Set(isWaiting ? clusterObjects(cluster, record).map(objectId) : []);
  const isMissing = (object: KubeObject): boolean => isWaiting && !there.has(objectId(object));
  const objectsOf = (each: Cluster): KubeObject[] => [
    ...clusterObjects(each, record),
    ...(isWaiting ? clusterObjects({ ...each, suspended: false }).filter(isMissing) : []),
  ];
  const ours = objectsOf(cluster);
  const patched = cluster.patches.length > 0 ? patchedObjects(cluster, ours, ours).objects : ours;
  const plain = hasPodTemplates(text) ? objectsOf(resolved(withoutPodTemplates(parsed) as ClusterFile, context)) : ours;
  return { file, plain, patched, waiting: patched.filter(isMissing) };
}

/** All that a record's objects depend on. */
const keyOf = (text: string, { namespace, config }: Context, isStopped: boolean): string =>
  JSON.stringify([text, namespace, isStopped, config?.migrations?.files, config?.schedules]);

const textOf = (record: KubeObject | undefined): string | undefined =>
  (record as ConfigMap | undefined)?.data?.[RECORD_KEY];

/** What each record has been rendered to, for as long as anything holds that ConfigMap. */
const renderings = new WeakMap<KubeObject, Map<string, Rebuilt>>();

function keep(record: KubeObject, key: string, rebuilt: Rebuilt): Rebuilt {
  renderings.set(record, (renderings.get(record) ?? new Map<string, Rebuilt>()).set(key, rebuilt));
  return rebuilt;
}

/**
 * Undefined for a record that cannot be rendered: it may be from another release, or have been edited. With `isStopped`,
 * the objects of a suspended cluster include those that it has only while it runs.
 */
export function rebuild(record: KubeObject | undefined, context: Context, isStopped: boolean): Rebuilt | undefined {
  const text = textOf(record);
  if (!record || !text) return undefined;
  try {
    const key = keyOf(text, context, isStopped);
    return renderings.get(record)?.get(key) ?? keep(record, key, build(text, context, isStopped));
  } catch {
    return undefined;
  }
}

/** The record among some objects of one cluster, and what the others tell. */
function recordAmong(objects: readonly KubeObject[]): [KubeObject, Context] | undefined {
  for (const object of objects) {
    const cluster = object.kind === 'ConfigMap' && clusterOf(object);
    if (cluster && object.metadata.name === names.record(cluster))
      return [object, { namespace: cluster.namespace, config: taskConfigOf(objects, cluster.name) }];
  }
  return undefined;
}

/** What a running cluster's record gives, from no more than that and the tasks' ConfigMap. */
export function rebuildFrom(objects: readonly KubeObject[]): Rebuilt | undefined {
  const found = recordAmong(objects);
  return found && rebuild(...found, false);
}

/** What `rebuild` would give for a cluster that has just been rendered, if that is those very objects. */
export function unpatched(cluster: Cluster, file: Fields, record: KubeObject, ours: KubeObject[]): Rebuilt | undefined {
  const text = textOf(record)!;
  const differs = cluster.suspended || cluster.patches.length > 0 || hasPodTemplates(text) || text.includes(HIDDEN);
  return differs ? undefined : { file, plain: ours, patched: ours, waiting: [] };
}

/** Saves the review of `objects` from rendering their record a second time. If it has been edited since, it still does. */
export function remember(objects: readonly KubeObject[], rebuilt: Rebuilt | undefined): void {
  if (!rebuilt) return;
  const [record, context] = recordAmong(rebuilt.plain)!;
  const copy = named(objects, 'ConfigMap', record.metadata.name);
  if (copy) keep(copy, keyOf(textOf(record)!, context, false), rebuilt);
}
