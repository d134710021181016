/** The split layout, in which each object has a file of its own. */
import { clusterOf } from '../kube/names';
import { hash, type KubeObject } from '../kube/object';

/** The one file of a cluster in the other layout. */
export const MANIFESTS = 'manifests.yaml';

/** Lines of a `.gitattributes`. GitHub reads the first attribute and GitLab the second, to fold a file's diff. */
export const asGenerated = (patterns: readonly string[]): string =>
  patterns.map((pattern) => `${pattern} linguist-generated=true gitlab-generated\n`).join('');

/** Its presence keeps a folder split. */
export const ATTRIBUTES = {
  name: '.gitattributes',
  text: asGenerated(['configmap-crate-runtime-*.yaml', 'configmap-crate-dashboard-*.yaml']),
};

/** kubectl applies a folder in the order of its names, and fails on an object whose namespace or kind is still to come. */
const FIRST = new Set(['Namespace', 'CustomResourceDefinition']);
const MAX_LENGTH = 120;

/** `<kind>-<name>`, with the namespace if it is another. Whatever some file system could not hold is replaced. */
function stemOf(object: KubeObject, home: string): string {
  const { kind } = object;
  // An object with `generateName` has no name.
  const { name = '', namespace = home } = object.metadata as Partial<KubeObject['metadata']>;
  // The converge Job keeps its file when the hash in its name changes, so that a review shows what differs.
  const stable = kind === 'Job' && clusterOf(object) ? name.replace(/-[0-9a-f]{10}$/, '') : name;
  const text = `${FIRST.has(kind) ? '0-' : ''}${kind}-${stable}${namespace === home ? '' : `_${namespace}`}`;
  return text
    .toLowerCase()
    .replace(/[^\w.-]|^\./g, '_')
    .slice(0, MAX_LENGTH);
}

/** The name of the file that a StatefulSet of ours has. */
export const statefulSetFile = (name: string): string => `statefulset-${name}.yaml`;

export const configMapFile = (name: string): string => `configmap-${name}.yaml`;

/** A file name for each object. Of those that would share one, all but the first get a hash of what tells them apart. */
export function partsOf(
  objects: readonly KubeObject[],
  namespace: string,
  isTaken = (_name: string): boolean => false,
): Map<string, KubeObject> {
  const parts = new Map<string, KubeObject>();
  for (const object of objects) {
    const { apiVersion, kind, metadata } = object;
    const stem = stemOf(object, namespace);
    let name = `${stem}.yaml`;
    for (let again = 0; parts.has(name) || isTaken(name); again++)
      name = `${stem}_${hash([apiVersion, kind, metadata.namespace, metadata.name, again])}.yaml`;
    parts.set(name, object);
  }
  return parts;
}
