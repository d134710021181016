import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { release020, TODAY } from '../recorded/support/release';
import { generate } from './generate';
import { play } from './play';
import { shrink } from './shrink';
import { printed, suits020, type History } from './steps';
import { onCrateDb, say } from './suite';

const {
  MODEL_SEED = '1',
  MODEL_COUNT = '20',
  MODEL_SHRINK = '20',
  MODEL_HISTORY,
  MODEL_RELEASE,
  MODEL_TRACE,
} = process.env;

/** A run of this many histories in which one of these never happened has not tested what it claims to. */
const LONG_RUN = 40;
const NEEDED = [
  ...['converge', 'backup', 'lifecycle'].flatMap((task) => [`${task}: done`, `${task}: killed`]),
  ...['scheduled', 'manual', 'safety', 'archive'].map((kind) => `proved by a restore: ${kind}`),
  ...['whole', 'table', 'partition'].map((kind) => `restored: ${kind}`),
  'snapshot deleted: scheduled',
  'remedy: restore latest',
];

function histories(): [string, History][] {
  if (MODEL_HISTORY) return MODEL_HISTORY.split(',').map((file) => [file, JSON.parse(readFileSync(file, 'utf8'))]);
  const seeds = MODEL_SEED.includes(',')
    ? MODEL_SEED.split(',').map(Number)
    : Array.from({ length: Number(MODEL_COUNT) }, (_, i) => Number(MODEL_SEED) + i);
  const made = seeds.map((seed): [string, History] => [`seed ${seed}`, generate(seed)]);
  return made.filter(([, history]) => !MODEL_RELEASE || suits020(history));
}

onCrateDb('random histories', {}, (nodes) =>
  test('no row is lost, and every "done" is true', async () => {
    const release = MODEL_RELEASE === '0.2.0' ? release020() : TODAY;
    const [all, began] = [histories(), Date.now()];
    const counts = new Map<string, number>();
    /** By the code of their first violation, since later ones may only follow from it. */
    const failures = new Map<string, [string, History][]>();

    for (const [name, history] of all) {
      const started = Date.now();
      const { violations, trace, events } = await play(nodes, release, history);
      for (const event of events) counts.set(event, (counts.get(event) ?? 0) + 1);
      const codes = [...new Set(violations.map(({ code }) => code))];
      say(`${name}: ${codes.join(', ') || 'ok'} (${history.steps.length} steps, ${(Date.now() - started) / 1000} s)`);
      if (codes.length > 0 || MODEL_TRACE)
        say([JSON.stringify(history.setup), ...trace].join('\n').replace(/^/gm, '    '));
      if (codes[0]) failures.set(codes[0], [...(failures.get(codes[0]) ?? []), [name, history]]);
    }
    const seconds = Math.round((Date.now() - began) / 1000);

    for (const [code, [first]] of Number(MODEL_SHRINK) > 0 ? failures : []) {
      let shortest: string[] = [];
      const fails = async (candidate: History) => {
        const { violations, trace } = await play(nodes, release, candidate);
        if (violations[0]?.code === code) shortest = trace;
        return violations[0]?.code === code;
      };
      const shrunk = await shrink(first![1], fails, Number(MODEL_SHRINK));
      say(`\n${code}, shrunk from ${first![0]}:\n${printed(shrunk)}\n${shortest.join('\n')}`);
    }

    say(`\n${all.length} histories in ${seconds} s, on CrateDB ${nodes.first.cluster.release.version}:`);
    for (const event of [...counts.keys()].sort()) say(`${String(counts.get(event)).padStart(6)}  ${event}`);
    expect([...failures].map(([code, failed]) => `${code}: ${failed.map(([name]) => name).join(', ')}`)).toEqual([]);
    if (all.length >= LONG_RUN) expect(NEEDED.filter((event) => !counts.has(event))).toEqual([]);
  }),
);
