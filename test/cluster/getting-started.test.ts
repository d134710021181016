import { rmSync, symlinkSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { docBlock } from '../support/docs';
import { ROOT } from '../support/process';
import { Repository } from '../support/repository';
import { CRATEDB, dropNamespace, suite } from './support/lab';

suite('getting started, to the letter', CRATEDB, () => {
  const clone = new Repository();
  afterAll(async () => {
    await dropNamespace('data');
    rmSync(clone.folder, { recursive: true });
  });

  test('leads from the example to a first query', async () => {
    for (const name of ['build', 'examples']) symlinkSync(`${ROOT}/${name}`, clone.path(name));
    // The lab has no registry. The package tests run `npm ci`.
    const script = ['render', 'apply', 'query'].map((id) => docBlock('getting-started.md', id)).join('');
    const { stdout, stderr } = await clone.shell(script.replace('npm ci\n', ''));
    expect(stdout + stderr).toContain('"rows":[["data-hot-0"],["data-hot-1"],["data-hot-2"]]');
  });
});
