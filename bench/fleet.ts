/** One fleet three ways: as cluster files, as a cdk8s app and as a Helm chart. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { stringify } from 'yaml';

export const CLI = resolve('build/cli.js');

export const specFor = (sidecar: object, replicas = 3): object => ({
  cluster: { version: '6.4.3', allowedCIDRs: ['10.20.0.0/16'] },
  nodes: { data: [{ replicas, resources: { limits: { cpu: 2, memory: '8Gi' }, disk: { size: '256Gi' } } }] },
  users: [{ name: 'app', password: { secretKeyRef: { name: 'app', key: 'password' } }, grants: [] }],
  sidecar,
});

const clusterFile = (name: string, spec: object): string =>
  stringify({ apiVersion: 'cloud.crate.io/v1', kind: 'CrateDB', metadata: { name, namespace: 'data' }, spec });

export function writeFiles(folder: string, count: number, spec: object): void {
  mkdirSync(folder);
  for (let i = 0; i < count; i++) writeFileSync(join(folder, `db${i}.yaml`), clusterFile(`db${i}`, spec));
}

/** `ending` is the statement that writes the app. */
export function writeApp(file: string, count: number, spec: object, ending: string): void {
  const load = (name: string): string => `require(${JSON.stringify(require.resolve(name))})`;
  writeFileSync(
    file,
    `const { App, Chart } = ${load('cdk8s')};
     const { CrateDb, renderApp } = ${load(resolve('build/lib'))};
     const app = new App({ outdir: 'fresh' });
     for (let i = 0; i < ${count}; i++)
       new CrateDb(new Chart(app, 'db' + i, { namespace: 'data' }), 'db' + i, ${JSON.stringify(spec)});
     ${ending};`,
  );
}

/** Helm's best case: our own output, with only the name left to fill in. It validates nothing and computes no hash. */
export function writeChart(folder: string, count: number, spec: object): void {
  const name = 'name-to-fill-in';
  const text = execFileSync('node', [CLI, 'render', '-'], {
    input: clusterFile(name, spec),
    encoding: 'utf8',
    stdio: 'pipe',
  });
  const body = text.replaceAll('{{', '{{ "{{" }}').replaceAll(name, 'db{{ $i }}');
  mkdirSync(join(folder, 'templates'), { recursive: true });
  writeFileSync(join(folder, 'Chart.yaml'), 'apiVersion: v2\nname: fleet\nversion: 1.0.0\n');
  writeFileSync(join(folder, 'templates/all.yaml'), `{{ range $i := until ${count} }}\n${body}{{ end }}\n`);
}
