import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { unused } from '../../scripts/coverage';
import { compilePrograms, installPrograms, programsIn, runProgram } from '../../scripts/programs';
import { ROOT } from '../support/process';
import { workspace } from '../support/workspace';

const RELEASED = join(ROOT, 'test/released');

/** The breaks that CHANGELOG.md lists, each as the edit that its upgrade step asks of a recorded program. */
const UPGRADE_STEPS: Record<string, [program: string, from: string, to: string][]> = {
  '0.2.0': [
    ['plan.ts', "  'backups-moved',\n  'backups-removed',\n", ''],
    [
      'plan.ts',
      "found(warnings, backedUp, before), [['backups-removed', 'warning']]",
      "found([...warnings, 'backups-removed'], backedUp, before), [['backups-removed', 'refused']]",
    ],
  ],
};

describe.each(readdirSync(RELEASED))('the programs written against %s', (version) => {
  const programs = join(RELEASED, version, 'programs');
  let folder: string;
  afterAll(() => folder && rmSync(folder, { recursive: true }));

  test('still compile', async () => {
    folder = installPrograms(programs, ROOT);
    for (const [program, from, to] of UPGRADE_STEPS[version] ?? []) {
      const text = readFileSync(join(folder, program), 'utf8');
      expect(text).toContain(from);
      writeFileSync(join(folder, program), text.replace(from, to));
    }
    await expect(compilePrograms(folder)).resolves.toBeUndefined();
  });

  test.each(programsIn(programs))('%s still runs', async (name) => {
    await expect(runProgram(folder, name)).resolves.toBeUndefined();
  });
});

test('recording a release names each export, member, choice and flag that its programs leave out', () => {
  const folder = installPrograms(workspace().cwd, ROOT);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(
    join(folder, 'few.ts'),
    `import { CrateDb } from 'cdk8s-cratedb';
     new CrateDb(null!, 'db', { cluster: { version: '6.4.3', exposure: 'traefik' }, ports: { http: 80 } }).host;
     cli('render --check');`,
  );
  const missing = unused(folder);
  const pairs = [
    ['CrateDb', 'CrateDbExposure'],
    ['CrateDb.host', 'CrateDb.httpUrl'],
    ['Ports.http', 'Gateway.http'],
    ["ClusterOptions.exposure 'traefik'", "ClusterOptions.exposure 'gateway'"],
    ['render --check', 'render --accept'],
  ];
  expect(pairs.flat().filter((each) => missing.includes(each))).toEqual(pairs.map(([, leftOut]) => leftOut));
});

test('a use in the programs of any one release counts', () => {
  const folders = ['render --check', 'render --split'].map((line) => {
    const folder = installPrograms(workspace().cwd, ROOT);
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'few.ts'), `cli('${line}');`);
    return folder;
  });
  const missing = unused(...folders);
  const flags = ['render --check', 'render --split', 'render --accept'];
  expect(flags.filter((each) => missing.includes(each))).toEqual(['render --accept']);
});
