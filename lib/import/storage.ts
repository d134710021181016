/** Which claims hold the data, and where in them. */
import { posix } from 'node:path';
import type { Container } from '../kube/object';
import { mountOf, type StatefulSet } from '../kube/reader';
import type { Adopt, Disk } from '../spec/props.generated';
import { launchSettings } from './launch';
import { quantity } from './resources';
import type { Overrides, Remarks } from './source';

/** A path of the container as one inside the claim, if that is where it lies. */
function inClaim(path: string, container: Container, claim: string): string | undefined {
  const mount = mountOf(path, container);
  if (mount?.name !== claim || mount.subPathExpr) return undefined;
  return posix.join(mount.subPath ?? '', posix.relative(mount.mountPath, path));
}

/** An override may be relative to the volume. A relative setting is not: CrateDB resolves it against a folder of the image. */
function locate(
  override: string | undefined,
  setting: string | undefined,
  container: Container,
  claim: string,
): string | undefined {
  if (override !== undefined && !posix.isAbsolute(override)) return posix.join(override, '.');
  const path = override ?? setting;
  return path?.startsWith('/') ? inClaim(path, container, claim) : undefined;
}

export function importStorage(
  { metadata, spec }: StatefulSet,
  container: Container,
  overrides: Overrides,
  { errors, warnings }: Remarks,
): { adopt: Adopt; disk: Disk } | undefined {
  const templates = spec.volumeClaimTemplates ?? [];
  const settings = launchSettings(container);
  // sys.nodes shows the path with this ending.
  const givenPath = overrides.dataPath?.replace(/(^|\/)nodes\/0\/?$/, '$1');
  const path = givenPath ?? settings.get('path.data');
  const refuse = (message: string): undefined => void errors.push(message);
  if (templates.length === 0)
    return refuse(
      'It has no claim template, so no disk can be taken over, and stopping its pods may lose the data. Take a snapshot, and restore it into a new cluster.',
    );
  if (path?.includes(','))
    return refuse('It has several data paths, and only one disk a node can be adopted. Move the data by a snapshot.');

  const known = templates.map((each) => each.metadata.name);
  const holder = path?.startsWith('/') ? mountOf(path, container)?.name : undefined;
  const claim = overrides.claimTemplate ?? (known.length === 1 ? known[0] : holder);
  const template = templates.find((each) => each.metadata.name === claim);
  if (!claim || !template)
    return refuse(`Give --claim-template, with the one that holds the data. It has: ${known.join(', ')}.`);

  const dataPath = locate(givenPath, path, container, claim);
  if (!dataPath) {
    const mounts = (container.volumeMounts ?? []).filter((mount) => mount.name === claim);
    return refuse(
      path?.startsWith('/')
        ? `The data path ${path} is not in a fixed folder of the claim "${claim}" (mounted at: ${mounts.map((mount) => mount.mountPath).join(', ') || 'nowhere'}). Correct --data-path or --claim-template. If it is right, stopping the pods may lose the data: move it by a snapshot.`
        : "Its command line does not give the data path. Give --data-path, from: SELECT fs['data']['path'] FROM sys.nodes",
    );
  }
  const blobsPath = locate(overrides.blobsPath, settings.get('blobs.path'), container, claim);
  if (!blobsPath && overrides.blobsPath) return refuse(`--blobs-path is not on the claim "${claim}". Correct it.`);
  if (!blobsPath)
    warnings.push(
      'Its command line names no folder of the claim for blob tables, so the default holds: blobs. If you have any, compare with: SELECT DISTINCT blob_path FROM sys.shards',
    );
  const others = known.filter((name) => name !== claim);
  if (others.length > 0) warnings.push(`These claim templates are no longer mounted: ${others.join(', ')}.`);
  if (spec.persistentVolumeClaimRetentionPolicy?.whenDeleted === 'Delete')
    warnings.push('Deleting this StatefulSet DELETES ITS CLAIMS, unless you delete it with --cascade=orphan.');
  if (template.spec.storageClassName === '' || template.spec.selector)
    warnings.push(
      'Its claims bind to volumes that were made by hand. The present claims stay bound, but a new node asks a storage class for its disk, unless you create its claim first.',
    );
  return {
    adopt: { statefulSet: metadata.name, claimTemplate: claim, dataPath, blobsPath },
    disk: {
      size: quantity(template.spec.resources.requests.storage),
      storageClass: template.spec.storageClassName || undefined,
    },
  };
}
