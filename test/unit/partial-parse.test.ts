import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { formatPath, isError } from '../../lib/base/problem';
import { readCluster } from '../../lib/spec';
import { parse } from '../../lib/spec/parse';
import { clusterFile } from '../../lib/spec/schema';
import { ROOT } from '../support/process';
import { knobs, SEED, specOf } from '../support/specs';

const fileOf = (spec: object) => ({ metadata: { name: 'db' }, spec });
const errorsIn = (file: unknown) =>
  readCluster(file)
    .problems.filter(isError)
    .map(({ path }) => formatPath(path));

/** Copies of a value, each with one field or entry spoilt: given a value that nothing takes, or misspelt. */
function* spoilt(value: any): Iterable<unknown> {
  if (typeof value !== 'object' || value === null) return;
  for (const [key, item] of Object.entries(value)) {
    if (item === undefined) continue;
    const replace = (next: unknown) =>
      Array.isArray(value) ? value.with(Number(key), next) : { ...value, [key]: next };
    yield replace([[[]]]);
    if (!Array.isArray(value))
      yield Object.fromEntries(Object.entries(value).map(([k, v]) => [k === key ? `${k}x` : k, v]));
    for (const inner of spoilt(item)) yield replace(inner);
  }
}

test('one mistake in a valid file brings no other error along', () => {
  const examples = readdirSync(join(ROOT, 'examples'))
    .filter((name) => name.endsWith('.yaml'))
    .flatMap((name) =>
      parseAllDocuments(readFileSync(join(ROOT, 'examples', name), 'utf8')).map((each) => each.toJS()),
    );
  const random = fc.sample(knobs, { seed: SEED, numRuns: 25 }).map((each) => fileOf(specOf(each)));
  const valid = [...examples, ...random].filter((file) => errorsIn(file).length === 0);
  let tried = 0;
  for (const file of valid.flatMap((each) => [...spoilt(each)])) {
    const mistakes = parse(clusterFile, file).problems;
    if (mistakes.length === 0) continue;
    tried++;
    expect(readCluster(file).problems).toEqual(mistakes);
  }
  expect(tried).toBeGreaterThan(1000);
});

test('a broken rule is reported beside mistakes that cannot have caused it', () => {
  const file = fileOf({
    cluster: { version: '6.4.3', exposure: 'traefic' },
    nodes: { data: [{ resources: { limit: {} } }, { name: 'cold', replicas: 2, drain: 3 }] },
    users: [{ name: 'app', grants: [] }],
  });
  expect(errorsIn({ ...file, metadata: { name: 'Not a name' } }).toSorted()).toEqual([
    'metadata.name',
    'spec.cluster.exposure',
    'spec.nodes.data[0].resources.limit',
    'spec.nodes.data[1].drain',
    'spec.users[0]',
  ]);
});
