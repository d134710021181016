/** The files of a repository whose clusters are YAML files. */
import { jsonSchema } from '../spec/json-schema';
import { toYaml } from '../yaml/write';
import { json, packageJson } from './package';
import { CLUSTERS, clusterSpec, deployFile, deployment, RENDERED, type Files, type Project } from './project';

const SCHEMA = 'cratedb.schema.json';

export const clusterPath = ({ name }: Project): string => `${CLUSTERS}/${name}.yaml`;

export function yamlFiles(project: Project): Files {
  const cluster = {
    apiVersion: 'cloud.crate.io/v1',
    kind: 'CrateDB',
    metadata: { name: project.name, namespace: project.namespace },
    spec: clusterSpec(project),
  };
  return {
    [clusterPath(project)]: `# yaml-language-server: $schema=../${SCHEMA}\n${toYaml(cluster)}`,
    [SCHEMA]: json(jsonSchema()),
    [deployFile(project)]: deployment(project).objects.map(toYaml).join('---\n'),
    'package.json': packageJson({
      render: `cdk8s-cratedb render ${CLUSTERS} -o ${RENDERED}`,
      schema: `cdk8s-cratedb schema > ${SCHEMA}`,
    }),
  };
}
