/** Kubernetes' published schema. A type is unpacked when it is first needed, so a render with no patch pays nothing. */
import { distance } from '../../base/nearest';
import { TYPES } from './schema.generated';

export interface Field {
  /** In the notation of schema.generated.ts. */
  readonly type: string;
  readonly required: boolean;
}

/** Where the API server's own checks differ from what its schema marks as required. */
const REQUIRED: Readonly<Record<string, boolean>> = {
  'ConfigMapEnvSource.name': true,
  'ConfigMapKeySelector.name': true,
  'ConfigMapProjection.name': true,
  'ConfigMapVolumeSource.name': true,
  'CronJob.spec': true,
  'EphemeralVolumeSource.volumeClaimTemplate': true,
  'ExecAction.command': true,
  'Job.spec': true,
  'JobTemplateSpec.spec': true,
  'PersistentVolumeClaimSpec.accessModes': true,
  'PodDNSConfigOption.name': true,
  'PodTemplateSpec.spec': true,
  'SecretEnvSource.name': true,
  'SecretKeySelector.name': true,
  'SecretProjection.name': true,
  'SecretVolumeSource.secretName': true,
  'StatefulSet.spec': true,
  'HTTPHeader.value': false,
  'PodFailurePolicy.rules': false,
  'PodFailurePolicyOnPodConditionsPattern.status': false,
  'PreferredSchedulingTerm.preference': false,
  'RoleRef.apiGroup': false,
  'SleepAction.seconds': false,
  'Sysctl.value': false,
};

const unpacked = new Map<string, ReadonlyMap<string, Field>>();

/** The fields of a type, if it is one that has fields. */
export function fieldsOf(type: string): ReadonlyMap<string, Field> | undefined {
  if (!Object.hasOwn(TYPES, type)) return undefined;
  if (!unpacked.has(type)) {
    const fields = TYPES[type]!.split(' ').map((text): [string, Field] => {
      const [, name = '', mark, inner = ''] = /^(\w+)(!?):(.*)$/.exec(text)!;
      return [name, { type: inner, required: REQUIRED[`${type}.${name}`] ?? mark === '!' }];
    });
    unpacked.set(type, new Map(fields));
  }
  return unpacked.get(type);
}

const plain = (name: string): string => name.slice(0, 100).toLowerCase().replaceAll(/[-_ ]/g, '');

/**
 * The field that a name is a slip for: one that is two letters away at most, or that the name is the start or end of.
 * It is stricter than `nearest`, because a match is an error, and Kubernetes gives new fields names like the old ones.
 */
export function intendedField(type: string, name: string): string | undefined {
  const typed = plain(name);
  const known = [...fieldsOf(type)!.keys()];
  const edits = (field: string): number => distance(typed, plain(field));
  const closest = known.reduce((a, b) => (edits(b) < edits(a) ? b : a));
  if (edits(closest) <= (typed.length > 4 ? 2 : 1)) return closest;
  const isPart = (field: string): boolean => plain(field).startsWith(typed) || plain(field).endsWith(typed);
  return typed.length >= 3 ? known.find(isPart) : undefined;
}

/** The way from a type down to a field of this name, if there is one within three steps. */
function wayDown(type: string, name: string): string[] | undefined {
  let level = [{ type, way: [] as string[] }];
  for (let depth = 0; depth < 3; depth++) {
    const found = level.find((each) => fieldsOf(each.type)?.has(name));
    if (found) return found.way;
    level = level.flatMap((each) =>
      [...(fieldsOf(each.type) ?? [])].map(([key, field]) => ({
        type: field.type.replaceAll(/[[\]]/g, ''),
        way: [...each.way, field.type.startsWith('[') ? `${key}[]` : key],
      })),
    );
  }
  return undefined;
}

/**
 * Where a field that is out of place belongs: further in, further out, or beside one of the maps around it.
 * `around` has the types of those maps, from the outermost to the one that holds the field.
 */
export function homeOf(around: readonly string[], name: string): string | undefined {
  const pod = around.indexOf('PodTemplateSpec');
  const types = around.slice(Math.max(pod, 0));
  const own = types.at(-1)!;
  if (fieldsOf(own)!.has('limits') && /^(cpu|memory|.*storage|.+\/.+)$/.test(name)) return 'under requests or limits';
  const homes = types.toReversed().flatMap((type) => {
    const way = wayDown(type, name);
    return way ? [{ type, way }] : [];
  });
  const [home] = homes.toSorted((a, b) => a.way.length - b.way.length);
  if (!home) return undefined;
  if (home.type === own) return `under ${home.way.join('.')}`;
  return home.way.length > 0 ? `under ${home.way.join('.')} of the ${home.type}` : `further out, in the ${home.type}`;
}
