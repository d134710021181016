/** Which pods Kubernetes will replace, and why. */
import { LINE_STATEMENT } from '../../sidecar/shared/rollout/contract';
import { same } from '../base/json';
import { ANNOTATIONS, CONTAINERS } from '../kube/names';
import { hash, type Container, type PodTemplate } from '../kube/object';
import type { GroupView, StatefulSet } from '../kube/reader';
import { ordinals } from '../spec/cluster';
import { byName, differ, differingKeys, type Change } from './change';
import type { Restart } from './types';

const VARIABLES: Readonly<Record<string, string>> = { CRATE_HEAP_SIZE: 'heap', CRATE_JAVA_OPTS: 'javaOptions' };

const FIELDS: Readonly<Record<string, string>> = {
  command: 'start script',
  lifecycle: 'stop check',
  terminationGracePeriodSeconds: 'stopGracePeriodSeconds',
  volumeMounts: 'volumes',
};

const containersOf = ({ spec }: PodTemplate): Record<string, Container> =>
  byName([...(spec?.initContainers ?? []), ...(spec?.containers ?? [])]);

const unversioned = ({ command }: Container): unknown => command?.map((word) => word.replace(LINE_STATEMENT, ''));

/** Names only. A value may be long, or something that should not be in a pull request's comment. */
function* crateReasons(old: GroupView, next: GroupView, a: Container, b: Container): Iterable<string> {
  for (const field of differingKeys(a, b)) {
    if (field === 'command' && old.version !== next.version && !differ(unversioned(a), unversioned(b))) continue;
    if (field === 'image' && old.version !== next.version) yield `version ${old.version} → ${next.version}`;
    else if (field !== 'env') yield FIELDS[field] ?? field;
    else yield* differingKeys(byName(a.env), byName(b.env)).map((name) => VARIABLES[name] ?? `env ${name}`);
  }
}

/** What differs between two pod templates of a group. Empty exactly when Kubernetes sees no difference. */
export function templateChanges(old: GroupView, next: GroupView): string[] {
  if (!differ(old.template, next.template)) return [];
  const [a, b] = [containersOf(old.template), containersOf(next.template)];
  const reasons = [
    ...differingKeys(a, b).flatMap((name) =>
      name === CONTAINERS.crate && a[name] && b[name]
        ? [...crateReasons(old, next, a[name], b[name])]
        : `${name === CONTAINERS.sidecar ? 'sidecar' : `container ${name}`}${a[name] ? (b[name] ? '' : ' removed') : ' added'}`,
    ),
    ...differingKeys(old.settings, next.settings).map((name) => `setting ${name}`),
    ...differingKeys(old.template.metadata?.labels, next.template.metadata?.labels).map((name) => `label ${name}`),
    ...differingKeys(old.template.metadata?.annotations, next.template.metadata?.annotations)
      .filter((name) => name !== ANNOTATIONS.config)
      .map((name) => (name === ANNOTATIONS.restart ? 'restart requested' : `annotation ${name}`)),
    ...differingKeys(old.template.spec, next.template.spec)
      .filter((field) => !/containers$/i.test(field))
      .map((field) => FIELDS[field] ?? field),
  ];
  return reasons.length > 0 ? [...new Set(reasons)] : ['pod template'];
}

/** A held group's StatefulSet already has the new version, so only an earlier render knows what its pods run. */
function versionStep({ version }: GroupView, running: string | undefined): string {
  if (running === version) return `version stays ${version}`;
  return `version ${running ?? 'from before the hold'} → ${version}`;
}

/**
 * For a group whose pod template differs: whether both cluster files give the same one with today's renderer, and nothing
 * was patched afterwards. The pods of a group that was held may be behind by any earlier edit.
 */
export function isRendererOnly({ sides }: Pick<Change, 'sides'>, { statefulSet, held }: GroupView): boolean {
  const [old, next, oldMeant, meant] = [
    sides.before.objects,
    sides.after.objects,
    sides.before.record?.patched,
    sides.after.record?.patched,
  ].map((objects) => objects?.get(`StatefulSet/${statefulSet}`) as StatefulSet | undefined);
  if (held || !old || !meant || old.metadata.annotations?.[ANNOTATIONS.template] !== hash(old.spec.template))
    return false;
  return [oldMeant, next].every((set) => same(set?.spec.template, meant.spec.template));
}

export function restartsOf(
  { after, kept, sides }: Pick<Change, 'after' | 'kept' | 'sides'>,
  heldOn: (group: GroupView) => string | undefined,
): Restart[] {
  // The rollout task takes master-eligible nodes after the others, and at the very end those that give up their vote.
  const turn = ([old, next]: Change['kept'][number]): number =>
    after.rollout !== 'supervised' ? 0 : next.masterEligible ? 1 : old.masterEligible ? 2 : 0;
  return kept
    .toSorted((a, b) => turn(a) - turn(b))
    .flatMap(([old, next]) => {
      const staying = Math.min(old.running, next.running);
      const reasons = templateChanges(old, next);
      if (next.held || staying === 0 || (reasons.length === 0 && !old.held)) return [];
      return {
        group: next.name,
        pods: ordinals(staying)
          .map((ordinal) => `${next.statefulSet}-${ordinal}`)
          .reverse(),
        reasons: [...reasons, ...(old.held ? ['hold released', versionStep(next, heldOn(next))] : [])],
        certain: reasons.length > 0,
        ...(isRendererOnly({ sides }, old) && { rendererOnly: true as const }),
      };
    });
}
