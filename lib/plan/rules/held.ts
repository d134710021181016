/** The pods of a held group keep their old template, so what that names has to stay. */
import { NEVER_PRUNE } from '../../kube/names';
import type { GroupView } from '../../kube/reader';
import { groupTitle, refuse, type Change, type Found } from '../change';
import { settingValues } from '../objects';

/** What the pods mount, read, resolve or run as, each as `Kind/name`. */
function needsOf(group: GroupView): string[] {
  const {
    volumes = [],
    containers = [],
    initContainers = [],
    serviceAccountName,
    imagePullSecrets = [],
  } = group.template.spec ?? {};
  const all = [...initContainers, ...containers];
  const variables = all.flatMap(({ env = [] }) => env.map(({ valueFrom }) => valueFrom));
  const sources = all.flatMap(({ envFrom = [] }) => envFrom);
  const projected = volumes.flatMap((volume) => volume.projected?.sources ?? []);
  const secrets = [
    ...volumes.map(({ secret }) => secret?.secretName),
    ...[
      ...variables.map((each) => each?.secretKeyRef),
      ...sources.map((each) => each.secretRef),
      ...projected.map((each) => each.secret),
      ...imagePullSecrets,
    ].map((each) => each?.name),
  ];
  const needs = {
    ConfigMap: [
      ...[...volumes, ...projected].map((each) => each.configMap),
      ...variables.map((each) => each?.configMapKeyRef),
      ...sources.map((each) => each.configMapRef),
    ].map((each) => each?.name),
    Secret: secrets,
    // The Secret is deleted along with the SealedSecret that owns it.
    SealedSecret: secrets,
    PersistentVolumeClaim: volumes.map((volume) => volume.persistentVolumeClaim?.claimName),
    Service: [settingValues(group)['discovery.seed_hosts']?.split('.')[0]],
    ServiceAccount: [serviceAccountName],
    RoleBinding: [serviceAccountName],
  };
  return [
    ...new Set(Object.entries(needs).flatMap(([kind, each]) => each.filter(Boolean).map((name) => `${kind}/${name}`))),
  ];
}

const PRUNE = 'kustomize.toolkit.fluxcd.io/prune';

export function* heldRules({ before, after, kept, neighbours }: Change): Iterable<Found> {
  for (const [old, next] of kept.filter(([a, b]) => b.held && a.running > 0 && b.running > 0)) {
    const gone = needsOf(old).filter((id) => {
      const object = before.objects.get(id) ?? neighbours.before.get(id);
      const stays = after.objects.has(id) || neighbours.after.has(id);
      return object && !stays && object.metadata.annotations?.[PRUNE] !== NEVER_PRUNE[PRUNE];
    });
    if (gone.length === 0) continue;
    yield refuse(
      'needed-while-held',
      [old.name, gone],
      `${gone.join(', ')} would be removed, but ${groupTitle(next)} is held, and its pods still use that. One that restarts could not start or find the others.`,
      'Leave this change out while a group is held. With several data groups, make it with suspended: true and no hold, and then resume.',
    );
  }
}
