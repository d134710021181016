/** The upgrade from CrateDB 6.0 of a cluster whose archives no later release can restore. */
import { expect, test } from 'vitest';
import { plan } from '../../../lib';
import { file, render } from '../../support/render';
import { workspace } from '../../support/workspace';

const ARCHIVE = { steps: [{ after: '365d', drop: true, archive: true }] };
const DRY_RUN = { ...ARCHIVE, dryRun: true };
const REFUSAL = /Refused \[(archives-unreadable-\w+)\]/;

const spec = (version: string, rule?: object) => ({
  cluster: { version },
  backups: { aws: { bucket: 'b' } },
  lifecycle: rule && [{ table: 'iot.readings', column: 'day', ...rule }],
});

/** A folder of 0.2.0 has no record of the cluster file. */
const isRecord = ({ metadata }: any) => metadata.name.startsWith('crate-file-');

type Commit = readonly [release: '0.2.0' | 'today', version: string, rule?: object];

async function merged(commits: readonly Commit[], layout: readonly string[]) {
  const space = workspace();
  const { cli, git, commit, write, remove, tree } = space;
  await git('init', '--initial-branch=main');
  for (const [i, [release, version, rule]] of commits.entries()) {
    write('db.yaml', file(spec(version, rule)));
    // Into an empty folder, so that no step of the history needs accepting.
    expect(await cli('render', 'db.yaml', '-o', `.git/${i}`, '--against', '.git/refs/tags', ...layout)).toMatchObject({
      code: 0,
    });
    if (i > 0) remove('rendered');
    for (const [name, text] of Object.entries(tree(`.git/${i}`))) {
      const documents = text?.split(/^(?=---\n)/m) ?? [];
      const kept = documents.filter((each) => release === 'today' || !/^ {2}name: crate-file-/m.test(each));
      if (kept.length > 0) write(`rendered/${name}`, kept.join(''));
    }
    await commit();
  }
  return space;
}

const AS_0_2_0: Commit = ['0.2.0', '6.0.8', ARCHIVE];

test.each<[string, Commit[], string[]]>([
  ['straight from 0.2.0', [AS_0_2_0], []],
  ['after this release', [AS_0_2_0, ['today', '6.0.8', ARCHIVE]], []],
  ['in a split folder, after the rule has gone', [AS_0_2_0, ['today', '6.0.8']], ['--split']],
])('it is refused %s, until it is accepted', async (_, commits, layout) => {
  const { cli, write } = await merged(commits, layout);
  const next = spec('6.1.6', commits.at(-1)![2]);
  write('db.yaml', file(next));
  const { code, stderr } = await cli('render', 'db.yaml', '-o', 'rendered');
  expect([code, stderr]).toEqual([2, expect.stringMatching(REFUSAL)]);
  write('db.yaml', file({ ...next, accept: [REFUSAL.exec(stderr)![1]] }));
  expect(await cli('render', 'db.yaml', '-o', 'rendered')).toMatchObject({ code: 0 });
});

test.each<[string, Commit[], string[]]>([
  [
    'came to 6.0 with this release',
    [
      ['0.2.0', '5.10.16', ARCHIVE],
      ['today', '6.0.8', ARCHIVE],
    ],
    ['--split'],
  ],
  [
    'had only a dry run',
    [
      ['0.2.0', '6.0.8', DRY_RUN],
      ['today', '6.0.8', ARCHIVE],
    ],
    [],
  ],
])('it passes for a cluster that %s', async (_, commits, layout) => {
  const { cli, write } = await merged(commits, layout);
  write('db.yaml', file(spec('6.1.6', ARCHIVE)));
  expect(await cli('render', 'db.yaml', '-o', 'rendered')).toMatchObject({ code: 0 });
});

test('without Git, the folder of 0.2.0 decides, and only a new minor version is refused', () => {
  const isRefused = (before: any[], version: string) =>
    plan(before, render(spec(version, DRY_RUN))).clusters[0]!.findings.some(
      ({ rule }) => rule === 'archives-unreadable',
    );
  const today = render(spec('6.0.7', DRY_RUN));
  const old = today.filter((object) => !isRecord(object));
  expect([isRefused(old, '6.1.6'), isRefused(old, '6.0.8'), isRefused(today, '6.1.6')]).toEqual([true, false, false]);
});
