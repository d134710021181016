/** The files of a repository whose clusters are constructs. */
import { inspect } from 'node:util';
import { stringify } from 'yaml';
import type { KubeObject } from '../manifests/object';
import { json, packageJson } from './package';
import {
  clusterFolder,
  clusterSpec,
  deployFile,
  deployment,
  deployName,
  RENDERED,
  type Files,
  type Project,
} from './project';

const literal = (value: unknown): string => inspect(value, { depth: null, breakLength: 100, maxStringLength: null });

/** What cdk8s writes for these objects. The CLI does not load cdk8s; a test holds the two equal. */
const asCdk8s = (objects: readonly KubeObject[]): string =>
  objects.map((object) => stringify(object, { version: '1.1', lineWidth: 0 })).join('---\n');

function main(project: Project): string {
  const { name, namespace } = project;
  const { construct, props } = deployment(project);
  return `// One chart for each cluster. After a change, run \`npm run render\` and commit the result.
import { App, Chart } from 'cdk8s';
import { CrateDb, ${construct} } from 'cdk8s-cratedb';

export const app = new App();

const cluster = new Chart(app, ${literal(name)});
new CrateDb(cluster, ${literal(name)}, ${literal({ metadata: { namespace }, ...clusterSpec(project) })});

const deploy = new Chart(app, ${literal(deployName(project))});
new ${construct}(deploy, 'deploy', ${literal(props)});
`;
}

const RENDER = `// Writes the charts of main.ts: one with a cluster to ${RENDERED}/<namespace>/<name>/, any other to deploy/.
// With --check it writes nothing, and fails if a file is stale.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Yaml } from 'cdk8s';
import { CrateDb } from 'cdk8s-cratedb';
import { app } from './main';

const wanted = new Map<string, string>();
for (const chart of app.charts) {
  const [db, second] = chart.node.findAll().filter((construct) => construct instanceof CrateDb);
  if (second) throw new Error(\`\${second.node.path} shares its chart with another cluster. Give each its own.\`);
  const file = db ? join('${RENDERED}', db.namespace, db.name, 'manifests.yaml') : join('deploy', \`\${chart.node.id}.yaml\`);
  wanted.set(file, Yaml.stringify(...chart.toJson()));
}

const present = existsSync('${RENDERED}') ? readdirSync('${RENDERED}', { recursive: true, encoding: 'utf8' }) : [];
const gone = present
  .map((file) => join('${RENDERED}', file))
  .filter((file) => basename(file) === 'manifests.yaml' && !wanted.has(file));
const changed = [...wanted].filter(([file, text]) => !existsSync(file) || readFileSync(file, 'utf8') !== text);

if (process.argv.includes('--check')) {
  for (const file of [...gone, ...changed.map(([path]) => path)]) {
    console.error(\`\${file} is stale. Run \\\`npm run render\\\` and commit the result.\`);
    process.exitCode = 1;
  }
} else {
  for (const file of gone) {
    rmSync(file);
    if (readdirSync(dirname(file)).length === 0) rmdirSync(dirname(file));
  }
  for (const [file, text] of changed) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}
`;

export function typescriptFiles(project: Project, objects: readonly KubeObject[]): Files {
  return {
    'main.ts': main(project),
    'render.ts': RENDER,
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
        'cdk8s-plus-28': '^2.5.6',
        constructs: '^10.3.0',
        tsx: '^4.19.0',
        typescript: '^7.0.0',
      },
    ),
    [deployFile(project)]: asCdk8s(deployment(project).objects),
    [`${clusterFolder(project)}/manifests.yaml`]: asCdk8s(objects),
  };
}
