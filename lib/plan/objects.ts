/** Compares the objects of two renders of a cluster, value by value. */
import { TASK_CONFIG_KEY } from '../../sidecar/shared/contract';
import { diffValues, same, type ValueDiff } from '../base/json';
import { HIDDEN, redacted } from '../base/secrets';
import { ANNOTATIONS, isExtra } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { objectId, settingsOf, type ConfigMap, type GroupView, type StatefulSet } from '../kube/reader';
import { jobStem } from '../manifests/tasks/jobs';

export interface ObjectDiff extends ValueDiff {
  /** As `Kind/name`. */
  readonly object: string;
}

const parsedSettings = new WeakMap<GroupView['settings'], Record<string, string>>();

/** crate.yml, with each value as CrateDB reads it. Many rules ask, so a group's is parsed once. */
export function settingValues(group: GroupView): Readonly<Record<string, string>> {
  const plain = (json: string): string => {
    try {
      return String(JSON.parse(json));
    } catch {
      // A patch may have written plain YAML.
      return json;
    }
  };
  const values =
    parsedSettings.get(group.settings) ??
    Object.fromEntries(Object.entries(group.settings).map(([name, json]) => [name, plain(json)]));
  parsedSettings.set(group.settings, values);
  return values;
}

function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The two documents that our objects hold as text are opened, so that one value in them is one diff. */
function opened(object: KubeObject): object {
  const config = (object as ConfigMap).data?.[TASK_CONFIG_KEY];
  if (config) return { ...object, data: { ...(object.data as object), [TASK_CONFIG_KEY]: parsedJson(config) } };
  const { spec } = object as Partial<StatefulSet>;
  const metadata = spec?.template?.metadata;
  const text = metadata?.annotations?.[ANNOTATIONS.config];
  if (!spec || !text) return object;
  const settings = settingsOf(spec.template);
  const lines = new Set(Object.entries(settings).map((setting) => setting.join(': ')));
  const others = text.split('\n').filter((line) => line && !lines.has(line));
  const annotations = {
    ...metadata.annotations,
    [ANNOTATIONS.config]: { ...settings, '(other lines)': others.join('\n') || undefined },
  };
  return { ...object, spec: { ...spec, template: { ...spec.template, metadata: { ...metadata, annotations } } } };
}

/** By `Kind/name`, without the hash at the end of a Job's name. */
export type Objects = ReadonlyMap<string, KubeObject>;

/** Leaves out the user's extra objects. A Job cannot change, so its name ends in a hash. Without that, it is the same object in both renders. */
export function ownObjects(objects: Iterable<KubeObject>): Objects {
  const own = new Map<string, KubeObject>();
  for (const object of objects) {
    const id = object.kind === 'Job' ? jobStem(objectId(object)) : objectId(object);
    if (!isExtra(object)) own.set(own.has(id) ? objectId(object) : id, object);
  }
  return own;
}

/** Every difference. An object that only one side has is one diff, with an empty path. */
export function diffObjects(before: Objects, after: Objects): ObjectDiff[] {
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((object) => {
    const [old, next] = [before.get(object), after.get(object)];
    if (same(old, next)) return [];
    if (!old || !next) return { object, path: '', before: old, after: next };
    const found = diffValues(opened(old), opened(next));
    // What is left is a change of spelling only, such as the order of two lines.
    return (found.length > 0 ? found : diffValues(old, next)).map((diff) => ({ ...diff, object }));
  });
}

export const placeOf = ({ object, path }: ObjectDiff): string => `${object} ${path}`;

/** The name that a diff's value goes by: its variable's, or its key. */
const nameOf = (path: string): string => /\[([^\]]+)\]\.value$/.exec(path)?.[1] ?? path.replace(/.*\./s, '');

const SECRET_PATH =
  /^(Sealed)?Secret\/\S+ (data|stringData|spec\.encryptedData|.*last-applied)|^File\/.* secretGenerator/;

/** Both values of a diff, as they may be shown. */
export const shownValues = (diff: ObjectDiff): unknown[] =>
  [diff.before, diff.after].map((value) =>
    value !== undefined && SECRET_PATH.test(placeOf(diff)) ? HIDDEN : redacted(value, nameOf(diff.path)),
  );

/** A diff's path, which is the same for the pods of a Job and those of a CronJob. */
export const shortPath = ({ path }: ObjectDiff): string =>
  path.replace(/^spec\.(jobTemplate\.spec\.)?(?=template\.)/, '');

export function objectsInWords(ids: Iterable<string>): string {
  const all = [...ids];
  return all.length > 3 ? `${all.slice(0, 2).join(', ')} and ${all.length - 2} more` : all.join(' and ');
}
