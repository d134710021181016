import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { plan } from '../../../lib';
import { docBlock } from '../../support/docs';
import { ROOT } from '../../support/process';
import { verdictsOf } from '../../support/promotion';
import { file, problems, render } from '../../support/render';
import { workspace } from '../../support/workspace';

const V1 = { 'V1__t.sql': 'CREATE TABLE t (id INT, a INT)' };
const FILES = { ...V1, 'V2__drop.sql': 'ALTER TABLE t DROP COLUMN a', 'V10__u.sql': 'CREATE TABLE u (id INT)' };
const upTo = (target?: unknown, files: object = FILES, fields?: object) => ({
  migrations: { files, target, ...fields },
});
const planOf = (before: object, after: object) => plan(render(before), render(after)).clusters[0]!;

describe('migrations.target', () => {
  test('files above it are no part of the manifests, whatever they hold', () => {
    const draft = { ...V1, 'V2__a.sql': "<<<<<<< HEAD\nSELECT 'a", 'V2__twin.sql': '' };
    for (const files of [FILES, draft]) expect(render(upTo(1, files))).toEqual(render(upTo('V01', V1)));
    expect(problems('error', upTo(2, draft))).not.toEqual([]);
    expect(problems('error', upTo(1, { ...V1, 'later.sql': '' }))).toEqual([expect.stringContaining('is not named')]);
  });

  test.each([
    [upTo(3), /target: "3" is the version of no file. Name one, 0 for none, or latest/],
    [upTo(2.1), /target: 2.1 is not a version/],
    [upTo(1, FILES, { baseline: 2 }), /target: is below migrations.baseline/],
    [upTo(0, { 'V0__t.sql': 'SELECT true' }), /target: is 0/],
  ])('%# is refused', (spec, message) => {
    expect(problems('error', spec)).toEqual([expect.stringMatching(message)]);
  });

  test('a destructive file is judged when the target reaches it', () => {
    const raised = planOf(upTo(1), upTo(2));
    expect(verdictsOf(raised)).toEqual(['refused sql-destroys']);
    expect(raised.changes).toContain('migrations.target: 1 → 2');
    expect(raised.sql).toEqual([{ source: 'V2__drop.sql', statements: [{ line: 1, sql: FILES['V2__drop.sql'] }] }]);
    for (const target of [10, 'latest', undefined]) expect(verdictsOf(planOf(upTo(2), upTo(target)))).toEqual([]);
  });

  test('it may be set where the cluster stands, and is refused below that', () => {
    expect(verdictsOf(planOf(upTo(undefined, V1), upTo(1)))).toEqual([]);
    expect(planOf(upTo(), upTo(1)).findings).toMatchObject([
      { rule: 'target-lowered', verdict: 'refused', reason: expect.stringContaining('V2__drop.sql, V10__u.sql were') },
    ]);
  });

  test('the plan of a new cluster shows it', () => {
    expect(plan([], render(upTo(2))).clusters[0]!.changes).toContain('migrations: up to the target, version 2');
  });
});

describe('with environments', () => {
  const base = (fields: object = {}, target?: number) => ({
    ...file({ cluster: { exposure: 'clusterip' }, migrations: { path: 'sql', target }, ...fields }),
    metadata: { namespace: 'data' },
  });
  const environment = (name: string, spec: object = {}) => ({
    extends: '../base.json',
    metadata: { name: 'db', environment: name },
    spec,
  });
  const RENDER = ['render', 'envs', '-o', 'out'];
  const UPDATE = 'UPDATE t SET b = 1';

  async function merged(files: Record<string, string | object>) {
    const repo = workspace({ 'sql/V1__t.sql': V1['V1__t.sql'], 'base.json': base(), ...files });
    expect(await repo.cli(...RENDER)).toMatchObject({ code: 0, stderr: '' });
    await repo.git('init');
    await repo.commit();
    const refused = async (args = RENDER) => {
      const { code, stdout, stderr } = await repo.cli(...args);
      const ids = [...new Set((stdout + stderr).match(/(?<=Refused \[)[^\]]+/g))];
      expect(code === 0, stderr).toBe(ids.length === 0);
      return ids;
    };
    return { ...repo, refused };
  }

  test('the example gives dev a file that prod does not get', async () => {
    const repo = workspace();
    expect(await repo.cli('render', join(ROOT, 'examples/promotion'), '-o', 'out')).toMatchObject({
      code: 0,
      stderr: '',
    });
    const hasFile = (name: string) => JSON.stringify(repo.tree(`out/${name}`)).includes('ADD COLUMN currency');
    expect(['dev', 'prod'].map(hasFile)).toEqual([true, false]);
    expect(readFileSync(join(ROOT, 'examples/promotion/prod.yaml'), 'utf8').trim()).toBe(
      docBlock('tables.md', 'target').trim(),
    );
  });

  const both = { 'envs/dev.json': environment('dev'), 'envs/prod.json': environment('prod'), 'sql/V2__b.sql': UPDATE };

  test.each(['latest', null])("a base's target holds for all but an environment that says %s", async (target) => {
    const repo = await merged({
      'base.json': base({}, 1),
      'envs/dev.json': environment('dev', { migrations: { target } }),
      'envs/prod.json': environment('prod'),
    });
    const prod = repo.tree('out/prod');
    repo.write('sql/V2__b.sql', 'CREATE TABLE u (id INT)');
    expect([await repo.refused(), repo.tree('out/prod')]).toEqual([[], prod]);
    expect(JSON.stringify(repo.tree('out/dev'))).toContain('CREATE TABLE u');
  });

  test.each([
    ['one environment', (accept: string[]) => ['envs/dev.json', environment('dev', { accept })] as const],
    ['the base', (accept: string[]) => ['base.json', base({ accept })] as const],
  ])('a correction takes one id, in %s, even if it can destroy data', async (_, carrier) => {
    const repo = await merged(both);
    repo.write('sql/V2__b.sql', 'UPDATE t SET a = 1');
    const ids = await repo.refused();
    expect(ids).toHaveLength(1);
    repo.write(...carrier(ids));
    expect(await repo.cli(...RENDER)).toMatchObject({ code: 0, stderr: expect.not.stringContaining('inherited') });
    const { code, stdout } = await repo.cli('plan', 'out', '--against', 'HEAD');
    expect([code, stdout.match(/Accepted \[.*(has changed|can destroy)/g)?.length]).toEqual([0, 4]);
  });

  test("the base's id also holds for an environment that is rendered alone, and --accept for all", async () => {
    const repo = await merged(both);
    repo.write('sql/V2__b.sql', 'UPDATE t SET a = 1');
    const accept = await repo.refused();
    expect(await repo.refused([...RENDER, '--accept', accept[0]!])).toEqual([]);
    await repo.git('checkout', 'out');
    repo.write('base.json', base({ accept }));
    expect(await repo.refused(['render', 'envs/prod.json', '-o', 'out/prod'])).toEqual([]);
  });

  test('an id is used up for all environments, and covers none that only now reaches the file', async () => {
    const held = environment('prod', { migrations: { target: 1 } });
    const repo = await merged({ ...both, 'envs/prod.json': held, 'envs/test.json': environment('test') });
    const accept: string[] = [];
    for (const sql of ['UPDATE t SET a = 1', UPDATE, 'UPDATE t SET a = 1']) {
      repo.write('sql/V2__b.sql', sql);
      accept.push(...(await repo.refused()));
      repo.write('envs/dev.json', environment('dev', { accept }));
      expect(await repo.refused()).toEqual([]);
      await repo.commit();
    }
    expect([accept.length, accept[2]]).toEqual([3, `${accept[0]}-2`]);
    repo.write('sql/V2__b.sql', 'UPDATE t SET a = 2');
    repo.write('envs/prod.json', environment('prod'));
    expect((await repo.refused()).map((id) => id.slice(0, -11))).toEqual(['migration-changed', 'sql-destroys']);
  });
});
