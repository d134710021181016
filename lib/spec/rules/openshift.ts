import { error, shown, warning, type Path, type Problem } from '../../base/problem';
import type { Cluster } from '../cluster';
import type { Spec } from '../schema';

/** The first part of an image's name is a registry only if it looks like a host. */
const namesRegistry = (image: string): boolean => /^([^/]*[.:][^/]*|localhost)\//.test(image);

function* shortName(path: Path, image: string | undefined): Iterable<Problem> {
  if (!image || namesRegistry(image)) return;
  yield warning(
    path,
    `${shown(image)} names no registry, and OpenShift's runtime refuses such a name from CRI-O 1.34 on. Write docker.io/${image.includes('/') ? '' : 'library/'}${image}, or name your own registry.`,
  );
}

export function* openShiftRules(spec: Spec, { platform, memoryMapping, scc }: Cluster): Iterable<Problem> {
  if (platform !== 'openshift') {
    if (spec.openshift)
      yield warning(
        ['spec', 'openshift'],
        `has no effect with platform: ${platform}. Set platform to openshift, or remove it.`,
      );
    return;
  }
  if (memoryMapping === 'sysctl')
    yield error(
      ['spec', 'cluster', 'memoryMapping'],
      'sysctl needs a privileged container, which OpenShift refuses. Use auto, and tune the nodes.',
    );
  if (scc === 'restricted-v2' && !spec.cluster.imageRegistry)
    yield warning(
      ['spec', 'openshift', 'scc'],
      'assigns a user who cannot enter /crate in the official image, so no node will start. Remove it, or set cluster.imageRegistry to an image in which any user can.',
    );
  yield* shortName(['spec', 'cluster', 'imageRegistry'], spec.cluster.imageRegistry);
  yield* shortName(['spec', 'sidecar', 'image'], spec.sidecar?.image);
  yield* shortName(['spec', 'sidecar', 'nodeImage'], spec.sidecar?.nodeImage);
}
