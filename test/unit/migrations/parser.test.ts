/** The splitter and the classifier against CrateDB's own parser, which is in the jars of a release. */
import { mistakeIn } from '../../../lib/sql/mistakes';
import { Words } from '../../../lib/sql/words';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { classify } from '../../../lib/sql/classify';
import { split } from '../../../lib/sql/split';
import { compareVersions } from '../../../sidecar/shared/version';
import { ROOT } from '../../support/process';
import { SEED } from '../../support/specs';
import { scripts } from '../../support/sql-scripts';

const { CRATEDB_DISTS: DISTS, CRATEDB_MANUAL: MANUAL, LAB_JDK: JDK } = process.env;

function needs(variables: Record<string, string | undefined>) {
  const missing = Object.keys(variables).filter((name) => !variables[name]);
  if (missing.length > 0) console.warn(`SKIPPED: a comparison with CrateDB's parser needs ${missing.join(' and ')}.`);
  return test.skipIf(missing.length > 0);
}

/** The classes of CrateDB's syntax tree that may run, and those of them that have to count as destroying. */
const DESTROYING = /^(Delete|Update|DropTable|DropBlobTable|AlterTableDropColumn)$/;
const HARMLESS =
  /^(Query|Insert|Create(Table|TableAs|TableLike|BlobTable|View|Schema|Function|Analyzer)|Drop(View|Schema|Function|Analyzer|CheckConstraint)|Alter(Blob)?Table(?!Reroute)\w*|SwapTable|RefreshStatement|OptimizeStatement)$/;

vi.setConfig({ testTimeout: 600_000 });

function compare(all: string[]) {
  const pieces = all
    .map(split)
    .map(({ statements, rest }) => [...statements, ...(rest ? [rest] : [])].map(({ text }) => text));
  const input = all.map(
    (script, i) => `${[script, ...pieces[i]!].map((text) => Buffer.from(text).toString('base64')).join(' ')}\n`,
  );
  const newest = readdirSync(DISTS!)
    .flatMap((name) => /^crate-(\d.*)/.exec(name)?.[1] ?? [])
    .sort(compareVersions)
    .at(-1);
  const args = [
    '-XX:TieredStopAtLevel=1',
    '-cp',
    join(DISTS!, `crate-${newest}/lib/*`),
    join(ROOT, 'test/support/parser/Oracle.java'),
  ];
  const answers = execFileSync(join(JDK!, 'bin/java'), args, { input: input.join(''), encoding: 'utf8' })
    .trim()
    .split('\n');
  expect(answers).toHaveLength(all.length);
  const counts = { scripts: all.length, valid: 0, statements: 0, allowed: 0 };
  const wrong: string[] = [];
  for (const [i, answer] of answers.entries()) {
    const [verdict, ...kinds] = answer.split(' ');
    if (verdict === 'invalid') continue;
    counts.valid++;
    if (verdict !== 'same') wrong.push(`split otherwise: ${all[i]}`);
    for (const [j, sql] of verdict === 'same' ? pieces[i]!.entries() : []) {
      const [kind, { refusal, destroys, expects }] = [kinds[j]!, classify(sql)];
      counts.statements++;
      if (!refusal) counts.allowed++;
      const isRight = refusal
        ? !refusal.includes('no kind') || !(HARMLESS.test(kind) || DESTROYING.test(kind))
        : (DESTROYING.test(kind) ? destroys : HARMLESS.test(kind)) && (kind === 'Query') === (expects === true);
      const mistake = refusal ? undefined : mistakeIn(new Words(sql), false);
      if (mistake) wrong.push(`${mistake.message} ${sql}`);
      if (!isRight) wrong.push(`${kind} judged otherwise: ${sql}`);
    }
  }
  console.log(counts);
  expect(wrong.slice(0, 10)).toEqual([]);
  return counts;
}

/** Each is what follows a `cr>` prompt, with its continuation lines. */
function examplesIn(page: string) {
  const found = readFileSync(page, 'utf8').matchAll(/^ *cr> (.*(?:\n *\.\.\..*)*)/gm);
  return [...found].map(([, text]) => text!.replace(/^ *\.\.\. ?/gm, ''));
}

needs({ CRATEDB_DISTS: DISTS, LAB_JDK: JDK, CRATEDB_MANUAL: MANUAL })(
  "they agree on the examples in CrateDB's manual",
  () => {
    const pages = readdirSync(MANUAL!, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.rst'));
    const examples = pages.map((page) => examplesIn(join(MANUAL!, page))).filter((each) => each.length > 0);
    // Each by itself, with the next one after it, and with all the others of its page.
    const pairs = examples.flatMap((page) => page.slice(1).map((text, i) => `${page[i]}\n${text}`));
    expect(compare(examples.flat()).valid).toBeGreaterThan(1000);
    expect(compare([...pairs, ...examples.map((page) => page.join('\n'))]).valid).toBeGreaterThan(1000);
  },
);

needs({ CRATEDB_DISTS: DISTS, LAB_JDK: JDK })('they agree on generated scripts, whole and damaged', () => {
  const numRuns = Number(process.env.FUZZ_RUNS ?? 500);
  const texts = scripts.map(({ text }) => text);
  const damaged = fc
    .tuple(texts, fc.nat(), fc.nat(2), fc.constantFrom('', ...`'"\`;\\$-/*e@\r\n`.split(''), '--', '/*', '*/', '$$'))
    .map(
      ([text, place, cut, piece]) =>
        text.slice(0, place % text.length) + piece + text.slice((place % text.length) + cut),
    );
  expect(compare(fc.sample(texts, { seed: SEED, numRuns })).valid).toBeGreaterThan(numRuns * 0.9);
  expect(compare(fc.sample(damaged, { seed: SEED, numRuns })).valid).toBeGreaterThan(numRuns * 0.1);
});
