/** The files of a repository whose clusters are YAML files. */
import { posix } from 'node:path';
import { toYaml } from '../base/yaml/write';
import { editorSchema } from '../input/schema';
import { guardObjects } from '../manifests/guard';
import { json, packageJson } from './package';
import {
  BASE,
  clusterMetadata,
  CLUSTERS,
  clusterSpec,
  deployFile,
  deployment,
  GUARD_FILE,
  RENDERED,
  targetsOf,
  type Files,
  type Project,
  type Target,
} from './project';

export const SCHEMA = 'cratedb.schema.json';
const TYPE = { apiVersion: 'cloud.crate.io/v1', kind: 'CrateDB' };

export const clusterPath = ({ name, environment = '' }: Target): string =>
  posix.join(CLUSTERS, environment, `${name}.yaml`);
export const basePath = (project: Project): string => clusterPath({ ...project, environment: BASE });

function clusterFile(path: string, content: object, comment = ''): [string, string] {
  const schema = posix.relative(posix.dirname(path), SCHEMA);
  return [path, `# yaml-language-server: $schema=${schema}\n${comment}${toYaml(content)}`];
}

/** The base has no name, so it could not be rendered even if no file extended it. */
function clusterFiles(project: Project): [string, string][] {
  const { name, namespace } = project;
  const spec = clusterSpec(project);
  if (project.environments.length === 0)
    return [clusterFile(clusterPath(project), { ...TYPE, metadata: clusterMetadata(project), spec })];
  return [
    clusterFile(basePath(project), { ...TYPE, metadata: { namespace }, spec }, '# What all environments share.\n'),
    ...targetsOf(project).map((target) =>
      clusterFile(
        clusterPath(target),
        { extends: `../${BASE}/${name}.yaml`, metadata: { name, environment: target.environment } },
        '# Under spec, add what differs from the base.\n',
      ),
    ),
  ];
}

const deployFiles = (project: Project): [string, string][] =>
  targetsOf(project).map((target) => [deployFile(target), deployment(target).objects.map(toYaml).join('---\n')]);

export function yamlFiles(project: Project): Files {
  return {
    ...Object.fromEntries(clusterFiles(project)),
    [SCHEMA]: json(editorSchema()),
    ...Object.fromEntries(deployFiles(project)),
    ...(project.guard && { [GUARD_FILE]: guardObjects().map(toYaml).join('---\n') }),
    'package.json': packageJson({
      render: `cdk8s-cratedb render ${CLUSTERS} -o ${RENDERED} --split`,
      schema: `cdk8s-cratedb schema > ${SCHEMA}`,
    }),
  };
}
