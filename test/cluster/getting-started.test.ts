import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { RECOMMENDED_VERSION } from '../../lib/spec/version';
import { docBlock } from '../support/docs';
import { ROOT } from '../support/process';
import { Repository } from '../support/repository';
import { CRATEDB, CURRENT, dropNamespace, suite } from './support/lab';

suite('getting started, to the letter', CRATEDB, () => {
  const clone = new Repository();
  afterAll(async () => {
    await dropNamespace('data');
    rmSync(clone.folder, { recursive: true });
  });

  test('leads from the example to a first query', async () => {
    symlinkSync(`${ROOT}/build`, clone.path('build'));
    // The lab may have another patch release than the one that the example names.
    const example = readFileSync(`${ROOT}/examples/cluster.yaml`, 'utf8').replace(RECOMMENDED_VERSION, CURRENT);
    mkdirSync(clone.path('examples'));
    writeFileSync(clone.path('examples/cluster.yaml'), example);
    // The lab has no registry. The package tests run `npm ci`.
    const script = ['render', 'apply', 'query'].map((id) => docBlock('getting-started.md', id)).join('');
    const { stdout, stderr } = await clone.shell(script.replace('npm ci\n', ''));
    expect(stdout + stderr).toContain('"rows":[["data-hot-0"],["data-hot-1"],["data-hot-2"]]');
    const readme = await clone.shell(docBlock('../README.md', 'query'));
    expect([readme.code, readme.stdout]).toEqual([0, expect.stringMatching(/^data-hot-2$/m)]);
  });
});
