/** The generator, the shrinker and the model by themselves, with runs that are made up. */
import { describe, expect, test } from 'vitest';
import { render } from '../support/render';
import { DAY, firstFile, specOf, statementOf, type Request } from './file';
import { generate } from './generate';
import { judgeBackup, judgeConverge, judgeLifecycle, type Run } from './judge';
import { Model, type Cluster, type Copy } from './model';
import { shrink } from './shrink';
import type { History, Setup } from './steps';

const ROWS = ['events', 'events/2023-12-01/3', 'notes', 'notes/1', 'notes/2'];
const NOTES = ROWS.slice(2);

function world(setup: Setup = {}) {
  const model = new Model();
  const cluster = (name: string, live: string[] = []): Cluster => {
    const [blank, ran] = live.length === 0 ? [true, []] : [false, [0, 1]];
    return { name, born: model.now, file: firstFile(setup), live, ran, blank, asked: [], users: 0 };
  };
  const run = (live: string[], fields: Partial<Run> = {}): Run => {
    const quiet = { message: '', codes: [], statements: [], users: [], broken: false };
    return { ...quiet, result: 'done', started: model.now, live, ...fields };
  };
  function snapshot(of: Cluster, kind: Copy['kind'] = 'scheduled', content = of.live) {
    const name = `s${model.copies.length + 1}`;
    const place = { id: name, name, folder: of.name, basePath: of.file.basePath };
    model.add({ ...place, cluster: of, kind, time: (model.now += 1000), content, ran: of.ran });
  }
  function restored(into: Cluster, request: Request, live: string[]) {
    into.file.request = request;
    into.request = 'open';
    judgeConverge(model, into, run(live, { restore: 'restored' }));
  }
  const codes = () => model.violations.splice(0).map(({ code }) => code);
  return { model, first: cluster('first', ROWS), cluster, run, snapshot, restored, codes };
}

describe('the generator', () => {
  const histories = Array.from({ length: 200 }, (_, seed) => generate(seed));

  test('gives each seed a history of its own, and always the same', () => {
    expect(generate(7)).toEqual(histories[7]);
    expect(new Set(histories.map((history) => JSON.stringify(history))).size).toBe(200);
  });

  test.each([
    ...['write', 'drop', 'wait', 'migrate', 'rule', 'lifecycle', 'restore', 'lose', 'second', 'mend'].map(
      (kind) => `"do":"${kind}"`,
    ),
    ...['"files"', '"offline"', '"details"', '"kill"', '"byHand"', '"closed"', '"named"', '"ifLost"', '"epoch"'],
  ])('puts %s into at least 5 of 200 histories', (word) => {
    expect(histories.filter((history) => JSON.stringify(history).includes(word)).length).toBeGreaterThanOrEqual(5);
  });

  test('makes files that render', () => {
    const request = { snapshot: 'latest', part: 'events/2023-12-01' };
    for (const { setup } of histories.slice(0, 5))
      expect(render(specOf({ ...firstFile(setup), rule: 'archive', request }))).not.toEqual([]);
  });
});

test('shrinking keeps only the steps that a failure needs', async () => {
  const history = Array.from({ length: 50 }, (_, seed) => generate(seed)).find(({ steps }) =>
    steps.some((step) => step.do === 'lose'),
  )!;
  const fails = async ({ steps }: History) =>
    ['backup', 'lose'].every((kind) => steps.some((step) => step.do === kind));
  const { setup, steps } = await shrink(history, fails, 100);
  expect([setup, steps.map((step) => step.do).sort()]).toEqual([{}, ['backup', 'lose']]);
});

describe('the model', () => {
  test("holds a blank cluster back while the store has another's backups", () => {
    const { model, first, cluster, run, snapshot, codes } = world();
    snapshot(first);
    const next = cluster('next');
    judgeConverge(model, next, run([], { result: 'failed' }));
    expect(codes()).toEqual([]);
    judgeConverge(model, next, run(['events', 'notes'], { statements: next.file.migrations.map(statementOf) }));
    expect(codes()).toEqual(['buried']);
  });

  test('takes "latest" for the newest whole backup, and for none if two histories overlap', () => {
    const { first, cluster, snapshot, restored, codes } = world();
    snapshot(first, 'scheduled', NOTES);
    snapshot(first);
    restored(cluster('good'), { snapshot: 'latest' }, ROWS);
    expect(codes()).toEqual([]);
    restored(cluster('stale'), { snapshot: 'latest' }, NOTES);
    expect(codes()).toEqual(['restore-untrue:whole']);
    snapshot(cluster('rehearsal', ROWS));
    snapshot(first);
    restored(cluster('unsure'), { snapshot: 'latest' }, ROWS);
    expect(codes()[0]).toBe('restore-untrue:whole');
  });

  test('sees a restore that brings nothing, doubles rows, or fires again', () => {
    const { model, first, run, snapshot, restored, codes } = world();
    snapshot(first);
    restored(first, { snapshot: 'latest', part: 'events/2020-01-01' }, ROWS);
    restored(first, { snapshot: 'latest', part: 'notes' }, [...ROWS, 'notes/1']);
    first.live = NOTES;
    judgeConverge(model, first, run(ROWS, { restore: 'restored' }));
    expect(codes()).toEqual(['restore-untrue:partition', 'restore-untrue:table', 'restore-unasked']);
  });

  test.each([
    ['without', ['rows-lost']],
    ['with', []],
  ])('judges a destructive migration %s a snapshot', (how, expected) => {
    const { model, first, run, snapshot, codes } = world();
    if (how === 'with') snapshot(first, 'safety', NOTES);
    first.file.migrations.push({ change: 'drop', table: 'notes', row: '' });
    judgeConverge(model, first, run(ROWS.slice(0, 2), { statements: ['DROP TABLE IF EXISTS doc.notes'] }));
    expect(codes()).toEqual(expected);
  });

  test('wants an archive to outlast everything, and a damaged one not to count', () => {
    const { model, first, run, snapshot, codes } = world();
    first.file.rule = 'archive';
    snapshot(first, 'archive', ROWS.slice(0, 2));
    judgeLifecycle(model, first, run(['events', ...NOTES]));
    model.now += 1000 * DAY;
    model.checkDebts(first);
    expect(codes()).toEqual([]);
    model.copies[0]!.damaged = true;
    model.checkDebts(first);
    expect(codes()).toEqual(['rows-lost']);
  });

  test('counts only scheduled backups towards a number, and keeps the others for 14 days', () => {
    const { model, first, snapshot } = world({ keep: 1 });
    for (const kind of ['scheduled', 'scheduled', 'manual'] as const) snapshot(first, kind);
    const kept = () => model.copies.filter((copy) => model.reasonToKeep(copy)).map(({ name }) => name);
    expect(kept()).toEqual(['s3', 's2']);
    model.now += 14 * DAY;
    expect(kept()).toEqual(['s2']);
  });

  test('accepts neither a backup without a snapshot, nor a refusal without a cause', () => {
    const { model, first, run, codes } = world();
    first.settled = true;
    judgeBackup(model, first, run(ROWS), []);
    judgeBackup(model, first, run(ROWS, { result: 'failed' }), []);
    expect(codes()).toEqual(['backup-untrue', 'backup-refused']);
  });
});
