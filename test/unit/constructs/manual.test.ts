import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { docBlock } from '../../support/docs';
import { scratch } from '../../support/process';
import { compilePrograms, installPrograms, runProgram } from '../../support/programs';
import { find } from '../../support/render';

const block = (id: string) => docBlock('constructs.md', id);
const source = scratch();
let folder: string;

const objectsIn = (path: string) =>
  parseAllDocuments(readFileSync(join(folder, path), 'utf8')).map((document) => document.toJS());

beforeAll(async () => {
  // The short blocks continue the first App.
  const imports = `import { JsonPatch, Lazy, type ApiObject } from 'cdk8s';
    import { CrateDbAllowList, CrateDbExposure, CrateDbSidecarSecret, type DataGroup, type Input } from 'cdk8s-cratedb';\n`;
  const types = `
    const password = { secret: kplus.Secret.fromSecretName(chart, 'Login', 'login'), key: 'password' };
    export const group: Input<DataGroup> = { env: { KEY: password }, resources: { heap: Size.gibibytes(2) } };
    // @ts-expect-error
    export const wrong: Input<DataGroup> = { resources: { heap: kplus.Cpu.units(2) } };
    // @ts-expect-error
    export const misspelt: Input<DataGroup> = { resources: { disk: { sise: '1Gi' } } };
    export const service: ApiObject = db.service;
    export const admin = kplus.EnvValue.fromSecretValue(db.systemPassword);\n`;
  const more = ['lazy', 'patch', 'parts'].map(block).join('') + types;
  writeFileSync(join(source, 'app.ts'), imports + block('app').replace('app.synth();', `${more}app.synth();`));
  for (const id of ['render', 'regions']) writeFileSync(join(source, `${id}.ts`), block(id));
  folder = installPrograms(source);
  await compilePrograms(folder);
});
afterAll(() => [source, folder].forEach((path) => path && rmSync(path, { recursive: true })));

test("the manual's App gives what its text says", async () => {
  await runProgram(folder, 'app.ts');
  const objects = objectsIn('dist/shop.k8s.yaml');
  expect(find(objects, 'Deployment').spec.template.spec.containers[0].env).toContainEqual({
    name: 'CRATE_HTTP_URL',
    valueFrom: { secretKeyRef: { name: 'crate-shop', key: 'http-url' } },
  });
  expect(find(objects, 'Service', 'crate-database').spec.sessionAffinity).toBe('ClientIP');
  expect(find(objects, 'Service', 'crate-reports').spec.loadBalancerSourceRanges).toEqual(['203.0.113.0/24']);
  expect(find(objects, 'IngressRouteTCP', 'crate-pg-events').spec.tls).toEqual({ passthrough: true });
});

test.for([
  ['render.ts', ['rendered']],
  ['regions.ts', ['europe/rendered', 'america/rendered']],
] as const)("the manual's %s writes its folders", async ([program, outputs]) => {
  rmSync(join(folder, 'rendered'), { recursive: true, force: true });
  await runProgram(folder, program);
  for (const output of outputs)
    expect(find(objectsIn(`${output}/data/events/manifests.yaml`), 'StatefulSet').spec.replicas).toBe(3);
});
