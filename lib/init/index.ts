import { renderCluster } from '../manifests';
import { isError, SpecError } from '../spec/problem';
import { clusterSpec, type Files, type Project } from './project';
import { readme } from './readme';
import { typescriptFiles } from './typescript';
import { workflow, WORKFLOW } from './workflow';
import { yamlFiles } from './yaml';

/** The files of a new repository. For YAML, the rendered folder is left to `render`. Bad names are thrown as a SpecError. */
export function projectFiles(project: Project): Files {
  const { name, namespace } = project;
  const { cluster, objects, problems } = renderCluster({ metadata: { name, namespace }, spec: clusterSpec(project) });
  if (!cluster) throw new SpecError('The cluster', problems.filter(isError));
  return {
    ...(project.language === 'yaml' ? yamlFiles(project) : typescriptFiles(project, objects)),
    [WORKFLOW]: workflow(project),
    'README.md': readme(project),
    '.gitignore': 'node_modules\n',
  };
}
