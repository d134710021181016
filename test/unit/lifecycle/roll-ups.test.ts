import { expect, test } from 'vitest';
import { render } from '../../support/render';

const UPSERT = 'ON CONFLICT (day) DO UPDATE SET n = excluded.n';
const rollUp = (from: string, conflict = UPSERT) =>
  `INSERT INTO sums SELECT day, sum(n) FROM ${from} GROUP BY 1 ${conflict}`;

function reads(sql: string, step: object = { drop: true }) {
  const lifecycle = [{ table: 'iot.t', column: 'day', steps: [{ after: '30d', ...step }] }];
  const objects = render({ lifecycle, schedules: [{ name: 'sums', cron: '5 * * * *', sql }] });
  return JSON.parse(objects.find((object) => object.data?.['config.json']).data['config.json']).schedules[0].reads;
}

test.each([
  [rollUp('iot.t', 'ON CONFLICT DO NOTHING'), ['iot.t']],
  [rollUp("iot.t WHERE day > now() - INTERVAL '2 days'"), ['iot.t']],
  [rollUp('iot.t', 'ON CONFLICT (day) DO UPDATE SET n = greatest(n, excluded.n)'), ['iot.t']],
  [
    'INSERT INTO sums SELECT day, count(*) FROM iot.t GROUP BY 1 HAVING day > now() - 9 ON CONFLICT (day) DO UPDATE SET n = excluded.n',
    ['iot.t'],
  ],
  [rollUp('v JOIN "T" USING (day)'), ['doc.T', 'doc.v']],
  ['SELECT count(*) > 0 FROM iot.t', undefined],
  ['INSERT INTO iot.t SELECT * FROM iot.t', undefined],
])('the tasks are told what %s copies', (sql, tables) => {
  expect(reads(sql)).toEqual(tables);
});

test('a roll-up that one late row would spoil is refused, where partitions are dropped', () => {
  expect(() => reads(rollUp('iot.t'))).toThrow(/overwrites its results from all of iot.t/);
  expect(reads(rollUp('iot.t'), { optimize: true })).toBeUndefined();
});
