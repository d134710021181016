import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { attempt } from '../support/process';
import { find, render } from '../support/render';

const FEATURES = {
  backups: { backups: { volume: { claimName: 'backups' } } },
  drill: { backups: { volume: { claimName: 'backups' }, drill: {} } },
  schedules: { schedules: [{ name: 'totals', cron: '0 2 * * *', sql: 'REFRESH TABLE t' }] },
  lifecycle: { lifecycle: [{ table: 'events', column: 'day', steps: [{ after: '30d', drop: true }] }] },
  rollout: { rollout: 'supervised' },
  certificate: { cluster: { ssl: { generate: true } } },
  growth: { nodes: { data: [{ resources: { disk: { autoGrow: { upTo: '1Ti' } } } }] } },
  exec: { sidecar: { enabled: false } },
};
const everything = () => render(Object.assign({}, ...Object.values(FEATURES)));
const code = (objects: any[]) => objects.filter(({ metadata }) => metadata.name.startsWith('crate-runtime-'));
const podOf = ({ spec }: any) => (spec.jobTemplate?.spec ?? spec).template.spec;
const sourcesOf = (job: any): any[] =>
  podOf(job)
    .volumes.find(({ name }: any) => name === 'runtime')
    .projected.sources.map(({ configMap }: any) => configMap);

/** The files that the kubelet would give this Job's pod. */
const filesOf = (objects: any[], job: any): Record<string, string> =>
  Object.assign(
    {},
    ...sourcesOf(job).map(({ name, optional }) => {
      const data = code(objects).find(({ metadata }) => metadata.name === name)?.data;
      return data ?? (optional ? {} : expect.fail(`${job.metadata.name} mounts ${name}, which is not rendered`));
    }),
  );

function mount(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'runtime-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

test('no ConfigMap with our code passes 128 KiB, even as kubectl escapes it', () => {
  const maps = code(everything());
  expect(maps).toHaveLength(11);
  for (const map of maps) {
    const size = Buffer.byteLength(JSON.stringify(map).replaceAll(/[<>&]/g, '\\u0000'));
    expect(size, map.metadata.name).toBeLessThanOrEqual(128 * 1024);
  }
});

test('a plain cluster carries the server, converge and the rollout, and ws comes only without the sidecar', () => {
  const names = code(render()).map(({ metadata }): string => metadata.name);
  expect(names.sort()).toEqual(
    ['', '.backup', '.converge', '.rollout', '.shared'].map((part) => `crate-runtime-db${part}`),
  );
  const hasWs = (spec: object) => JSON.stringify(code(render(spec))).includes('Sec-WebSocket-Key');
  expect(Object.entries(FEATURES).flatMap(([name, spec]) => (hasWs(spec) ? name : []))).toEqual(['exec']);
  expect(code(render({ ...FEATURES.drill, sidecar: { image: 'registry.example.com/control' } }))).toEqual([]);
});

test('the nodes mount the server alone, under the name that earlier releases use', () => {
  const objects = everything();
  expect(Object.keys(find(objects, 'ConfigMap', 'crate-runtime-db').data)).toEqual(['crate-control.js']);
  expect(podOf(find(render(), 'StatefulSet')).volumes).toContainEqual({
    name: 'runtime',
    configMap: { name: 'crate-runtime-db' },
  });
});

test.for(Object.entries(FEATURES))('with %s alone, each task can load its code', async ([feature, spec]) => {
  const objects = render(spec);
  for (const job of objects.filter(({ kind }) => kind === 'CronJob')) {
    const files = filesOf(objects, job);
    const folder = mount(files);
    const [task] = podOf(job).containers[0].args;
    const parts =
      { exec: ['pod-exec'], ...(task === 'converge' && { certificate: ['certificate'], growth: ['growth'] }) }[
        feature
      ] ?? [];
    const entries = ['tasks', task, ...parts].map(
      (stem) => Object.keys(files).find((name) => name.startsWith(stem)) ?? expect.fail(`no file for ${stem}`),
    );
    const script = entries.map((name) => `import ${JSON.stringify(pathToFileURL(join(folder, name)))};`).join('');
    expect(await attempt('node', ['--input-type=module', '-e', script])).toMatchObject({ code: 0, stderr: '' });
  }
});

test("a task does not start on another release's part, or on the server alone, and its Job tries again", async () => {
  const objects = render();
  const files = filesOf(objects, find(objects, 'Job'));
  // Other content has another hash in its name.
  const mixed = Object.entries(files).map(([name, text]) => [name.replace(/^converge-\w+/, 'converge-OTHER'), text]);
  for (const mounted of [Object.fromEntries(mixed), find(objects, 'ConfigMap', 'crate-runtime-db').data]) {
    const { code, stdout, stderr } = await attempt('node', [join(mount(mounted), 'crate-control.js'), 'converge', 'x']);
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('incomplete, or from two releases')]);
  }
});
