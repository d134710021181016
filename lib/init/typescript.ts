/** The files of a repository whose clusters are constructs. */
import { inspect } from 'node:util';
import { toYamlStream } from '../base/yaml/write';
import { APP_HEADER, PART_HEADER } from '../kube/marks';
import { when, type KubeObject } from '../kube/object';
import { guardObjects } from '../manifests/guard';
import { ATTRIBUTES, partsOf } from '../output/split';
import { json, packageJson } from './package';
import {
  clusterFolder,
  clusterSpec,
  deployFile,
  deployment,
  deployName,
  GUARD_CHART,
  GUARD_FILE,
  RENDERED,
  targetsOf,
  type Files,
  type Project,
  type Target,
} from './project';

const literal = (value: unknown): string => inspect(value, { depth: null, breakLength: 100, maxStringLength: null });

/** What renderApp writes for these objects. The CLI does not load cdk8s, so a test holds the two equal. */
const asRendered = (objects: readonly KubeObject[], header = APP_HEADER): string =>
  Buffer.concat([header, ...toYamlStream(objects)]).toString();

function renderedFiles([target, objects]: readonly [Target, readonly KubeObject[]]): [string, string][] {
  const folder = clusterFolder(target);
  return [
    [deployFile(target), asRendered(deployment(target).objects)],
    [`${RENDERED}/${ATTRIBUTES.name}`, PART_HEADER.toString() + ATTRIBUTES.text],
    ...Array.from(partsOf(objects, target.namespace), ([name, object]): [string, string] => [
      `${folder}/${name}`,
      asRendered([object], PART_HEADER),
    ]),
  ];
}

function environmentCharts(target: Target): string {
  const { name, namespace, environment } = target;
  const { construct, props } = deployment(target);
  return `// The environment ${environment}. After the base, add what differs from it.
new CrateDb(new Chart(app, ${literal(`${environment}-${name}`)}, ${literal({ namespace })}), ${literal(name)}, {
  ...base,
  metadata: ${literal({ environment })},
});
new ${construct}(new Chart(app, ${literal(deployName(target))}), 'deploy', ${literal(props)});
`;
}

const constructsOf = (project: Project): string =>
  ['CrateDb', ...when(project.guard, 'CrateDbGuard'), deployment(project).construct].join(', ');

const GUARD = `
// Refuses to delete any database's claims or namespace until they are annotated.
new CrateDbGuard(new Chart(app, ${literal(GUARD_CHART)}), 'guard');
`;

const mainWithEnvironments = (project: Project): string =>
  `// One chart for each cluster in each environment. After a change, run \`npm run render\` and commit the result.
import { App, Chart } from 'cdk8s';
import { ${constructsOf(project)}, type CrateDbProps } from 'cdk8s-cratedb';

export const app = new App();

// What all environments share.
const base: CrateDbProps = ${literal(clusterSpec(project))};

${targetsOf(project).map(environmentCharts).join('\n')}`;

function main(project: Project): string {
  const { name, namespace } = project;
  const { construct, props } = deployment(project);
  return `// One chart for each cluster. After a change, run \`npm run render\` and commit the result.
import { App, Chart } from 'cdk8s';
import { ${constructsOf(project)} } from 'cdk8s-cratedb';

export const app = new App();

const cluster = new Chart(app, ${literal(name)}, ${literal({ namespace })});
new CrateDb(cluster, ${literal(name)}, ${literal(clusterSpec(project))});

const deploy = new Chart(app, ${literal(deployName(project))});
new ${construct}(deploy, 'deploy', ${literal(props)});
`;
}

const RENDER = `// Writes the charts of main.ts to ${RENDERED}/, a file for each object, and those for Argo CD or Flux to deploy/.
// It writes nothing if a change is unsafe. With --check it only compares, and fails if a file is stale.
import { renderApp } from 'cdk8s-cratedb';

// main.ts is loaded inside renderApp, so that a mistake in it prints without a stack trace.
renderApp(() => require('./main') as typeof import('./main'), { split: true });
`;

const CDK8S = `# cdk8s synth does what npm run render does, and also leaves the charts in dist/, which Git ignores.
# Do not make ${RENDERED}/ the output: the cdk8s CLI deletes that folder first.
language: typescript
app: npm run --silent render
`;

export function typescriptFiles(project: Project, objects: ReadonlyMap<Target, readonly KubeObject[]>): Files {
  return {
    'main.ts': (project.environments.length > 0 ? mainWithEnvironments : main)(project) + (project.guard ? GUARD : ''),
    ...(project.guard && { [GUARD_FILE]: asRendered(guardObjects()) }),
    'render.ts': RENDER,
    'cdk8s.yaml': CDK8S,
    'tsconfig.json': json({
      compilerOptions: {
        target: 'es2023',
        module: 'node16',
        types: ['node'],
        strict: true,
        skipLibCheck: true,
        noEmit: true,
      },
    }),
    'package.json': packageJson(
      { render: 'tsc && tsx render.ts' },
      {
        '@types/node': '^20.19.0',
        cdk8s: '^2.68.0',
        'cdk8s-cli': '^2.200.0',
        'cdk8s-plus-28': '^2.5.6',
        constructs: '^10.3.0',
        tsx: '^4.19.0',
        typescript: '^7.0.0',
      },
    ),
    ...Object.fromEntries([...objects].flatMap(renderedFiles)),
  };
}
