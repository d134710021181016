/** The image that the nodes really run, against the version that the file names. */
import { compareVersions } from '../../../sidecar/shared/version';
import { error, shown, warning } from '../../base/problem';
import type { Findings, Node } from '../finding';

/** The official image's tags that follow new releases: `latest`, `nightly`, and a line such as `6.4`. */
const MOVING = /^(latest.*|nightly|\d(\.\d+)?)$/i;

export function* imageRules({ cluster, crate: { image }, at }: Node): Findings {
  if (!image || image === cluster.image) return;
  const path = [...at, 'image'];
  const [name = '', digest] = image.split('@');
  const tag = /:([^:/]+)$/.exec(name)?.[1] ?? 'latest';
  const version = /^v?(\d+\.\d+\.\d+)/.exec(tag)?.[1];
  const remedy = 'Remove it, and set cluster.version and cluster.imageRegistry.';
  if (!digest && MOVING.test(tag)) {
    yield error(
      path,
      `${shown(image)} moves, so any restart could upgrade a node, and an upgrade cannot be undone. ${remedy}`,
    );
  } else if (!version) {
    yield warning(
      path,
      `${shown(image)} does not say which CrateDB it holds, so plan cannot check an upgrade. Give it a tag that starts with its version, such as ${cluster.version}.`,
    );
  } else if (compareVersions(version, cluster.version) !== 0) {
    yield warning(
      path,
      `keeps these nodes on CrateDB ${version}, while cluster.version is ${cluster.version}. Change the image too, or remove it: version takes a digest after "@".`,
    );
  }
}
