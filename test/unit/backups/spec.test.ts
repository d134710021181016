import { expect, test } from 'vitest';
import { isError } from '../../../lib/base/problem';
import { renderCluster } from '../../../lib/render';
import { file } from '../../support/render';

const errors = (spec: object) =>
  renderCluster(file(spec))
    .problems.filter(isError)
    .map(({ path, message }) => `${path.join('.')} ${message}`);
const keeping = (keep: unknown) => ({ backups: { aws: { bucket: 'b', keep } } });

test.for<[object, RegExp]>([
  [keeping({}), /keep is empty/],
  [keeping({ daily: null }), /keep is empty/],
  [keeping({ daily: 0 }), /keep\.daily .*from 1/],
  [keeping({ dialy: 7 }), /dialy.*daily/],
  [keeping('14d'), /keep .*whole number/],
  [{ backups: { ifLost: 'restore' } }, /ifLost needs a store/],
  [{ backups: { ...keeping(1).backups, ifLost: true } }, /ifLost .*wait, restore/],
  [
    { cluster: { version: '5.8.7' }, backups: { ...keeping(1).backups, ifLost: 'restore' } },
    /ifLost needs CrateDB 5\.9/,
  ],
])('%j is an error', ([spec, message]) => {
  expect(errors(spec)).toEqual([expect.stringMatching(message)]);
});
