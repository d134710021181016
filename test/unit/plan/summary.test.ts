import { expect, test } from 'vitest';
import { plan } from '../../../lib';
import { Neighbour } from '../../../lib/plan/view';
import { render } from '../../support/render';

const changes = (before: any, after: any) => plan(render(before), render(after)).clusters[0]!.changes;
const granted = (...grants: object[]) => ({ users: [{ name: 'app', password: { generate: true }, grants }] });
const read = { privileges: ['DQL'], schema: 'doc' };

test('a minor upgrade says that it cannot be undone, and a patch release does not', () => {
  const from = (version: string) => changes({ cluster: { version } }, {});
  const unsupervised = { rollout: 'rolling', backups: { aws: { bucket: 'b' } } };
  expect(from('6.3.7')).toContain('the upgrade to 6.4 cannot be undone');
  expect(changes({ ...unsupervised, cluster: { version: '6.3.7' } }, unsupervised)).toContain(
    'the upgrade to 6.4 cannot be undone, so take a backup first',
  );
  expect(from('6.4.2').join()).not.toContain('undone');
});

test('fewer replicas name the pods that go, and suspending does not', () => {
  const drained = { nodes: { data: [{ replicas: 5, drain: 2 }] } };
  expect(changes(drained, {})).toContain('stops crate-data-hot-db-3, crate-data-hot-db-4 for good');
  expect(changes({}, { suspended: true }).join()).not.toContain('for good');
});

test('a grant is told once, unless its effect does not say what the file has now', () => {
  expect(changes(granted(), granted(read))).toEqual(['user app gains DQL on schema doc']);
  expect(changes(granted({ privileges: ['DQL'] }), granted(read))).toEqual([
    'user app loses DQL on the cluster',
    'user app, grants: [{privileges: [DQL]}] → [{privileges: [DQL], schema: doc}]',
  ]);
});

test("another tool's object that comes or goes is one line, without its secrets", () => {
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'app' }, stringData: { a: 'x', b: 'y' } };
  const both = [...render(), new Neighbour('data/db', secret)];
  const values = '{stringData.a: (hidden), stringData.b: (hidden)}';
  expect(plan(render(), both).clusters[0]!.changes).toEqual([`Secret/app: none → ${values}`]);
  expect(plan(both, render()).clusters[0]!.changes).toEqual([`Secret/app: ${values} → none`]);
});
