/** Renders the props of a CrateDb as the CLI renders a file, and hands the objects to the parts that they belong to. */
import type { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import { explained } from '../base/files';
import { error, formatProblem, type Problem } from '../base/problem';
import { folderIn, readFolder, withFiles } from '../input/migrations';
import { names } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { exposureObjects } from '../manifests/exposure';
import { secretObjects } from '../manifests/secrets/credentials';
import { renderCluster, type Rendering } from '../render';
import type { Cluster } from '../spec/cluster';
import type { CrateDbMetadata, NetworkClient } from '../spec/props.generated';
import { claim } from './claims';
import { withClients } from './clients';
import { CrateDbExposure, isOfExposure } from './exposure';
import { addObject, idOf, reviseObject } from './objects';
import { RenderedPart } from './part';
import { judgeAs } from './patches';
import { below, refuse, report } from './scope';
import { CrateDbSidecarSecret } from './sidecar-secret';
import { unwritable } from './writable';

interface Parts {
  readonly exposure: CrateDbExposure;
  readonly sidecarSecret?: CrateDbSidecarSecret;
  readonly statefulSets: Readonly<Record<string, ApiObject>>;
  readonly apiObjects: readonly ApiObject[];
}

export interface Composed extends Parts {
  readonly cluster: Cluster;
  readonly warnings: readonly string[];
  /** Renders the props again with these clients added, and brings the objects and the warnings up to date. */
  readonly admit: (clients: readonly NetworkClient[]) => void;
}

const isOfToken = ({ path }: Problem): boolean => path[1] === 'secrets' && path[2] === 'token';

interface Pending<T> {
  readonly ids: readonly string[];
  /** Creates the part when it is first called. */
  readonly get: () => T;
}

function part<T>(objects: readonly KubeObject[], create: (objects: readonly KubeObject[]) => T): Pending<T> {
  let created: T | undefined;
  const ids = objects.map(idOf);
  return { ids, get: (): T => (created ??= create(objects)) };
}

function addParts(scope: Construct, cluster: Cluster, objects: readonly KubeObject[], warnings: Problem[]): Parts {
  const final = new Map(objects.map((object) => [idOf(object), object]));
  const patched = (own: readonly KubeObject[]): KubeObject[] => own.map((each) => final.get(idOf(each)) ?? each);
  const exposure = part(
    patched(exposureObjects(cluster)),
    (own) => new CrateDbExposure(scope, 'Exposure', new RenderedPart(cluster, own, warnings.filter(isOfExposure))),
  );
  const secret = part(
    patched(cluster.sidecar ? secretObjects(cluster, 'token') : []),
    (own) =>
      new CrateDbSidecarSecret(scope, 'SidecarSecret', new RenderedPart(cluster, own, warnings.filter(isOfToken))),
  );
  // cdk8s writes objects in the order of the tree, so each part is created where its first object comes.
  const apiObjects = objects.map((object) => {
    const id = idOf(object);
    const owner = [exposure, secret].find(({ ids }) => ids.includes(id));
    return owner ? owner.get().apiObjects[owner.ids.indexOf(id)]! : addObject(scope, object);
  });
  // A suspended cluster renders no exposure. It is built outside the tree, so that code which patches it still runs.
  if (cluster.suspended) scope.node.tryRemoveChild(exposure.get().node.id);
  const statefulSets = cluster.groups.map((group): [string, ApiObject] => [
    group.name,
    apiObjects.find(({ kind, name }) => kind === 'StatefulSet' && name === names.statefulSet(cluster, group))!,
  ]);
  return {
    exposure: exposure.get(),
    sidecarSecret: cluster.sidecar && secret.get(),
    statefulSets: Object.fromEntries(statefulSets),
    apiObjects,
  };
}

type Given = { readonly metadata: CrateDbMetadata; readonly networkPolicy?: unknown };

function fileOf({ metadata, ...spec }: Given, clients: readonly NetworkClient[]): object {
  if (clients.length === 0) return { metadata, spec };
  return { metadata, spec: { ...spec, networkPolicy: withClients(spec.networkPolicy, clients) } };
}

function rendered(scope: Construct, props: Given, clients: readonly NetworkClient[]): Rendering & { cluster: Cluster } {
  if (clients.length > 0 && props.networkPolicy === false)
    refuse(scope, [
      error(['networkPolicy'], 'is false, so allowFrom has no policy to add a client to. Remove one of them.'),
    ]);
  const file = fileOf(props, clients);
  const { cluster, ...rest } = renderCluster(file);
  refuse(scope, below(['spec'], [...rest.problems, ...unwritable(file)]));
  return { cluster: cluster!, ...rest };
}

/** A construct has no file of its own, so the folder of its migrations starts from the working directory. */
function withMigrations(scope: Construct, props: Given): Given {
  const folder = folderIn(props);
  if (folder === undefined) return props;
  try {
    return withFiles(props, readFolder(folder));
  } catch (cause) {
    refuse(scope, [error(['migrations', 'path'], explained(cause))]);
    return props;
  }
}

/** `clients` are those that `allowFrom` has added so far. */
export function compose(scope: Construct, given: Given, clients: readonly NetworkClient[]): Composed {
  const props = withMigrations(scope, given);
  const { cluster, objects, problems: found, rebuilt } = rendered(scope, props, clients);
  const clashes = claim(scope, { cluster, objects, rebuilt });
  const problems = [...found, ...clashes];
  const warnings = report(scope, cluster, below(['spec'], problems));
  judgeAs(scope, cluster);
  const parts = addParts(scope, cluster, objects, problems);
  const admit = (all: readonly NetworkClient[]): void => {
    const next = rendered(scope, props, all);
    // Clients change the policy and the recorded warnings, but never which objects there are.
    for (const [i, object] of next.objects.entries()) reviseObject(parts.apiObjects[i]!, object);
    const now = below(['spec'], [...next.problems, ...clashes]);
    report(
      scope,
      cluster,
      now.filter((each) => !warnings.includes(formatProblem(each))),
    );
    warnings.splice(0, Infinity, ...now.map(formatProblem));
  };
  return { cluster, warnings, admit, ...parts };
}
