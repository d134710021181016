import { expect, test } from 'vitest';
import { clauseOf, valuesOf } from '../../../sidecar/shared/restore/partitions';
import { anyOf } from '../../../sidecar/shared/restore/relations';
import { idOf } from '../../../sidecar/tasks/restore/progress';

test.each([
  ['', []],
  ['0400', [null]],
  ['04732dpp74sjec9i60o30c1g', ['1799971200000']],
  ['0c17811h5oo0sc9n74sjidph68o30c1g60', ['t', '1.0', '1799971200000']],
])("CrateDB's partition ident %j has the values %j", (ident, values) => {
  expect(valuesOf(ident)).toEqual(values);
});

test('a restore quotes names and binds values', () => {
  const partition = { columns: ['day'], values: ["'; --"] };
  expect(clauseOf({ schema: 'doc', table: 'a"; --', partition })).toEqual([
    '"doc"."a""; --" PARTITION ("day" = ?)',
    ["'; --"],
  ]);
});

test('a pattern of names matches those names only', () => {
  const matching = (names: string[]) =>
    ['a$(', 'b+', 'bb', ''].filter((name) => new RegExp(`^(?:${anyOf(names)})$`).test(name));
  expect([matching(['a$(', 'b+']), matching([])]).toEqual([['a$(', 'b+'], []]);
});

test('a request has the id under which 0.2.0 recorded it as spent', () => {
  const request = { snapshot: 'latest', type: 'all', tables: [], sections: [], partitions: [] } as const;
  expect(idOf({ clusterId: 'id' } as any, request)).toBe('b3ddf1e48071');
});
