/** From a StatefulSet that something else created to a cluster file that carries on with its disks and addresses. */
import { manual } from '../base/manual';
import { formatPath, isError, shown } from '../base/problem';
import { someOf } from '../base/text';
import { LABELS, MANAGER } from '../kube/names';
import { namesOf, type KubeObject } from '../kube/object';
import { imageOf, isOfficialImage, objectsOf, ofKind, type StatefulSet } from '../kube/reader';
import { renderCluster } from '../render';
import type { CrateDbFile } from '../spec/props.generated';
import { differences } from './compare';
import { launchSettings } from './launch';
import { importResource, isOperatorResource } from './operator';
import { findContainer, importPod } from './pod';
import { importResources } from './resources';
import { importServices } from './services';
import { importSettings, importVariables } from './settings';
import type { Imported, Overrides, Remarks } from './source';
import { importStorage } from './storage';

/** A key with nothing after it is a key left out. An object that names no namespace is in the one that was given. */
function objectsIn(documents: readonly unknown[], { namespace }: Overrides): KubeObject[] {
  const plain = JSON.parse(JSON.stringify(documents, (_, value: unknown) => value ?? undefined)) as unknown[];
  return objectsOf(plain)
    .filter(({ spec }) => spec)
    .map((object) => ({ ...object, metadata: { namespace, ...object.metadata } }));
}

function findStatefulSet(objects: readonly KubeObject[], { statefulSet: name }: Overrides): StatefulSet {
  const all = ofKind(objects, 'StatefulSet');
  const [set, ...more] = all.filter(({ metadata }) => !name || metadata.name === name);
  if (all.length === 0) {
    const kinds = [...new Set(objects.map(({ kind }) => shown(kind)))];
    const found = kinds.length > 0 ? `, only the kind ${someOf(kinds)}` : '';
    throw new Error(`There is no StatefulSet${found}. Check the file, or --namespace and --context.`);
  }
  if (!set || more.length > 0) throw new Error(`Name one StatefulSet of: ${namesOf(all)}.`);
  const { metadata } = set;
  const manager = metadata.labels?.[LABELS.managedBy];
  if (manager === MANAGER) throw new Error(`${metadata.name} was rendered from a cluster file. Use that file.`);
  if (manager === 'crate-operator')
    throw new Error(
      `${metadata.name} belongs to the official operator, so import its CrateDB resource in its place. Follow ${manual('takeover.md#take-over-from-the-official-operator')}.`,
    );
  return set;
}

function convert(objects: readonly KubeObject[], overrides: Overrides): Imported {
  const set = findStatefulSet(objects, overrides);
  const pod = set.spec.template.spec!;
  const container = findContainer(set, overrides);
  const remarks: Remarks = { errors: [], warnings: [] };
  const { errors, warnings } = remarks;

  const image = imageOf(container);
  const version = overrides.crateVersion ?? image.version ?? '';
  if (!version)
    errors.push(
      "Its image's tag names no release. Give --crate-version, from: SELECT version['number'] FROM sys.nodes",
    );
  const clusterName = overrides.clusterName ?? launchSettings(container).get('cluster.name');
  if (!clusterName)
    errors.push(
      "Its command line does not give the cluster's name. Give --cluster-name, from: SELECT name FROM sys.cluster",
    );
  const replicas = set.spec.replicas ?? 1;
  if (replicas === 0) warnings.push('It is scaled to 0. Set replicas to the number of its claims.');

  const storage = importStorage(set, container, overrides, remarks);
  const services = ofKind(objects, 'Service');
  const { cluster: exposure, ports, kept } = importServices(set, container, services, overrides, remarks);
  const group = {
    name: 'hot',
    replicas,
    adopt: storage?.adopt,
    resources: { ...importResources(container, remarks), disk: storage?.disk },
    env: importVariables(container),
    ...importPod(set, container, remarks),
  };
  const cluster = {
    version,
    name: clusterName,
    imageRegistry: isOfficialImage(image) ? undefined : image.repository,
    imagePullSecrets: pod.imagePullSecrets?.flatMap((secret) => secret.name ?? []),
    ...exposure,
    settings: importSettings(container, version, remarks),
  };
  const metadata = {
    name: overrides.name ?? set.metadata.name,
    namespace: set.metadata.namespace,
  };
  const rollout = set.spec.updateStrategy?.type === 'OnDelete' ? undefined : 'rolling';
  if (rollout)
    warnings.push(
      'Kubernetes goes on replacing the pods. Once the cluster runs, remove rollout: rolling to have that supervised.',
    );
  const spec = { cluster, rollout, ports, nodes: { data: [group] } };
  const file = JSON.parse(
    JSON.stringify({ apiVersion: 'cloud.crate.io/v1', kind: 'CrateDB', metadata, spec }),
  ) as CrateDbFile;

  const rendered = errors.length > 0 ? undefined : renderCluster(file);
  const mistakes = rendered?.problems.filter(isError) ?? [];
  errors.push(...mistakes.map(({ path, message }) => `${formatPath(path)}: ${message}`));
  if (errors.length > 0) throw new Error([`${set.metadata.name} cannot be imported yet:`, ...errors].join('\n  '));
  return {
    file,
    warnings: [
      ...warnings,
      ...differences(set, container, kept, [...rendered!.objects]),
      'Every client needs a password from now on. Add its user under spec.users.',
    ],
  };
}

/** Throws with every fact that the objects do not give, since none is guessed. */
export function importCluster(documents: readonly unknown[], overrides: Overrides = {}): Imported {
  try {
    const objects = objectsIn(documents, overrides);
    const resources = objects.filter(isOperatorResource);
    return resources.length > 0 && ofKind(objects, 'StatefulSet').length === 0
      ? importResource(resources, overrides)
      : convert(objects, overrides);
  } catch (cause) {
    // The objects are read as the API server would have accepted them. A saved file can be anything.
    if (!(cause instanceof TypeError)) throw cause;
    throw new Error('The StatefulSet or a Service is incomplete or malformed. Save them with kubectl get -o yaml.', {
      cause,
    });
  }
}
