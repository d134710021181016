/** The volume under each data path. A change of it between two renders is for plan to refuse. */
import { posix } from 'node:path';
import { error, shown, warning } from '../../base/problem';
import { names } from '../../kube/names';
import { dataPaths, diskMount } from '../../manifests/nodes/crate-yml';
import { placed } from '../api/common';
import type { Findings, Node } from '../finding';

/** The kinds of volume whose files do not outlast the pod. A volume with no kind is an emptyDir. */
const FLEETING = ['emptyDir', 'ephemeral', 'configMap', 'secret', 'projected', 'downwardAPI', 'image', 'gitRepo'];

const isWithin = (path: string, folder: string): boolean => path === folder || path.startsWith(`${folder}/`);

function* disk({ group, pod, crate, at, claims }: Node, dataPath: string, index: number): Findings {
  const claim = names.claimTemplate(group, index);
  const mounts = placed([...at, 'volumeMounts'], crate.volumeMounts).map((mount) => ({
    ...mount,
    folder: posix.resolve('/', mount.value.mountPath),
  }));
  const blobs = posix.join(diskMount(index), group.adopt?.blobsPath ?? 'blobs');
  const stored = [`${dataPath}/nodes`, ...(index === 0 ? [blobs] : [])];
  // The innermost mount around a folder holds it, and so do the mounts inside it.
  const holders = stored.flatMap((folder) => {
    const around = mounts.filter((mount) => isWithin(folder, mount.folder));
    const depth = Math.max(...around.map((mount) => mount.folder.length));
    return mounts.filter((m) => (around.includes(m) ? m.folder.length === depth : isWithin(m.folder, folder)));
  });
  if (!mounts.some((mount) => isWithin(stored[0]!, mount.folder))) {
    return yield error(
      [...at, 'volumeMounts'],
      `leaves no volume at ${diskMount(index)}, where CrateDB keeps its data. Keep the mount of ${claim}.`,
    );
  }
  for (const { path, value, folder } of new Set(holders)) {
    const volume = pod.volumes?.find(({ name }) => name === value.name);
    const kind = Object.keys(volume ?? {}).find((field) => field !== 'name') ?? 'emptyDir';
    const what = `puts the volume ${shown(value.name)} at ${folder}, where CrateDB keeps its data`;
    if (value.readOnly) {
      yield error([...path, 'readOnly'], `makes ${folder} read-only, and CrateDB keeps its data there. Remove it.`);
    } else if (volume && !claims.includes(value.name) && FLEETING.includes(kind)) {
      yield error(
        path,
        `${what}. Its files end with the pod, so each restart would empty the node. Mount it elsewhere.`,
      );
    } else if (value.name !== claim && (volume || claims.includes(value.name))) {
      yield warning(path, `${what}, and hides what the disk ${claim} holds there. Mount it elsewhere, or use adopt.`);
    }
  }
}

export const dataRules = (node: Node): Findings =>
  dataPaths(node.group).flatMap((dataPath, index) => [...disk(node, dataPath, index)]);
