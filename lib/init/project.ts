/** What `init` has been asked for, and the cluster and the GitOps objects that follow from it. */
import { posix } from 'node:path';
import { application, applicationSet } from '../gitops/argo-cd';
import { isSsh, kustomization } from '../gitops/flux';
import type { KubeObject } from '../kube/object';
import { ENVIRONMENT_LABEL } from '../spec/environment';
import type { CrateDbMetadata, CrateDbSpec } from '../spec/props.generated';
import { RECOMMENDED_VERSION } from '../spec/version';

export interface Project {
  readonly tool: 'argocd' | 'flux';
  readonly language: 'yaml' | 'typescript';
  /** The first cluster's name and namespace. */
  readonly name: string;
  readonly namespace: string;
  readonly repoUrl: string;
  readonly branch: string;
  /** The project's folder from the top of the repository, or `.`. */
  readonly prefix: string;
  /** Where Argo CD or Flux runs. */
  readonly controllerNamespace: string;
  /** An ApplicationSet in place of the Application. */
  readonly fleet: boolean;
  /** Whether to write the admission policy against deletion. */
  readonly guard: boolean;
  /** The Kubernetes clusters that each get the cluster. With none, there is one, which needs no name. */
  readonly environments: readonly string[];
}

/** The project as one of its Kubernetes clusters sees it. */
export interface Target extends Project {
  readonly environment?: string;
}

export const targetsOf = (project: Project): Target[] =>
  project.environments.length > 0
    ? project.environments.map((environment) => ({ ...project, environment }))
    : [project];

/** Content by path. */
/** Each path with its text, or with a function that makes content which takes long. */
export type Files = Readonly<Record<string, string | (() => Buffer)>>;

export const CLUSTERS = 'clusters';
export const RENDERED = 'rendered';

/** The folder under `clusters/` of the file that the environments extend. */
export const BASE = 'base';

const renderedFolder = ({ environment = '' }: Target): string => posix.join(RENDERED, environment);
export const clusterFolder = (target: Target): string => `${renderedFolder(target)}/${target.namespace}/${target.name}`;
export const deployName = ({ fleet, name, environment }: Target): string =>
  ['cratedb', !fleet && name, environment].filter(Boolean).join('-');
export const deployFile = (target: Target): string =>
  posix.join('deploy', target.environment ?? '', `${deployName(target)}.yaml`);

/** The guard is the same in every environment, so one file serves them all. */
export const GUARD_CHART = 'deletion-guard';
export const GUARD_FILE = `deploy/${GUARD_CHART}.yaml`;

export const clusterMetadata = ({ name, namespace, environment }: Target): CrateDbMetadata => ({
  name,
  namespace,
  ...(environment && { environment }),
});

/** Private, encrypted, and explicit about what cannot change later. */
export const clusterSpec = ({ namespace, tool }: Project): CrateDbSpec => ({
  // Argo CD creates it, and could not bring back a deleted one that is among the manifests.
  ...(namespace !== 'default' && tool === 'flux' && { createNamespace: true }),
  cluster: { version: RECOMMENDED_VERSION, exposure: 'clusterip', ssl: { generate: true, nodeToNode: true } },
  nodes: {
    data: [{ name: 'hot', replicas: 3, resources: { limits: { cpu: 2, memory: '4Gi' }, disk: { size: '32Gi' } } }],
  },
});

export interface Deployment {
  /** The construct, and the props that make it render `objects`. */
  readonly construct: string;
  readonly props: object;
  readonly objects: readonly KubeObject[];
}

export function deployment(project: Target): Deployment {
  const { repoUrl, branch, environment } = project;
  const metadata = {
    name: deployName(project),
    namespace: project.controllerNamespace,
    ...(environment && { labels: { [ENVIRONMENT_LABEL]: environment } }),
  };
  const path = posix.join(project.prefix, project.fleet ? renderedFolder(project) : clusterFolder(project));
  if (project.tool === 'flux') {
    const repository = { url: repoUrl, branch, ...(isSsh(repoUrl) && { secretName: metadata.name }) };
    const props = { metadata, repository, path };
    return { construct: 'FluxKustomization', props, objects: kustomization('The Kustomization', props) };
  }
  // With Argo CD's own cluster as the default, two environments would take turns at overwriting one database.
  const source = { metadata, repoUrl, revision: branch, path, ...(environment && { clusterName: environment }) };
  if (project.fleet)
    return {
      construct: 'ArgoCdApplicationSet',
      props: source,
      objects: [applicationSet('The ApplicationSet', source)],
    };
  const props = { ...source, targetNamespace: project.namespace };
  return { construct: 'ArgoCdApplication', props, objects: [application('The Application', props)] };
}
