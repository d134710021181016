/** test/cluster/verdicts.test.ts puts the same rows to a real API server. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatPath } from '../../../lib/base/problem';
import { renderCluster } from '../../../lib/render';
import { file } from '../../support/render';
import { SEED } from '../../support/specs';
import { VERDICTS } from '../../support/verdicts';

const SEVERITY = { rejected: 'error', harmful: 'error', doubtful: 'warning', newer: 'warning' };

test.each(VERDICTS.map((row) => [row.title, row] as const))('%s', (_, { verdict, at, spec }) => {
  const { cluster, problems } = renderCluster(file(spec));
  const found = problems.map(({ severity, path }) => `${severity} at ${formatPath(path).slice(-at?.length)}`);
  expect(found, problems.map((problem) => `${formatPath(problem.path)}: ${problem.message}`).join('\n')).toEqual(
    verdict === 'fine' ? [] : [`${SEVERITY[verdict]} at ${at}`],
  );
  expect(cluster === undefined).toBe(verdict === 'rejected' || verdict === 'harmful');
});

test('any value in any place of a patch gives problems in that patch, and never a crash', () => {
  const places = (value: any): [any, string][] =>
    typeof value === 'object' && value !== null
      ? Object.keys(value).flatMap((key) => [[value, key] as [any, string], ...places(value[key])])
      : [];
  const rows = VERDICTS.filter(({ spec }) => spec.nodes ?? spec.tasks.podTemplate);
  const odd = fc.constantFrom<unknown>(
    null,
    '',
    'constructor',
    0,
    -1,
    1.5,
    true,
    [],
    [null],
    [[]],
    [{}],
    {},
    { a: {} },
  );
  fc.assert(
    fc.property(fc.constantFrom(...rows), fc.nat(), odd, (row, index, value) => {
      const spec = structuredClone(row.spec);
      const all = places((spec.tasks ?? spec.nodes.data[0]).podTemplate);
      const [parent, key] = all[index % all.length]!;
      parent[key] = value;
      for (const { path, message } of renderCluster(file(spec)).problems) {
        expect(path).toContain('podTemplate');
        expect(message).not.toMatch(/undefined|NaN|\[object/);
      }
    }),
    { seed: SEED, numRuns: 1500 },
  );
});
