import { isError, SpecError } from '../base/problem';
import { when, type KubeObject } from '../kube/object';
import { asGenerated } from '../output/split';
import { renderCluster } from '../render';
import { RENDERER_TARBALLS, rendererFiles } from './package';
import { clusterMetadata, clusterSpec, targetsOf, type Files, type Project, type Target } from './project';
import { readme } from './readme';
import { typescriptFiles } from './typescript';
import { workflow, WORKFLOW } from './workflow';
import { SCHEMA, yamlFiles } from './yaml';

function objectsOf(target: Target): readonly KubeObject[] {
  const { cluster, objects, problems } = renderCluster({
    metadata: clusterMetadata(target),
    spec: clusterSpec(target),
  });
  if (!cluster) throw new SpecError('The cluster', problems.filter(isError));
  return objects;
}

/** The files of a new repository. For YAML, the rendered folder is left to `render`. Bad names are thrown as a SpecError. */
export function projectFiles(project: Project): Files {
  const objects = new Map(targetsOf(project).map((target) => [target, objectsOf(target)]));
  return {
    ...(project.language === 'yaml' ? yamlFiles(project) : typescriptFiles(project, objects)),
    ...rendererFiles(),
    [WORKFLOW]: workflow(project),
    'README.md': readme(project),
    // The rendered folder has its own, for the sidecar's code.
    '.gitattributes': asGenerated([
      'package-lock.json',
      RENDERER_TARBALLS,
      ...when(project.language === 'yaml', SCHEMA),
    ]),
    '.gitignore': project.language === 'yaml' ? 'node_modules\n' : 'node_modules\n/dist/\n',
  };
}
