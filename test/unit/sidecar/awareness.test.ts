import { expect, test } from 'vitest';
import { AWARENESS } from '../../../sidecar/shared/allocation';
import { convergeAwareness } from '../../../sidecar/tasks/converge/awareness';
import { convergeSettings } from '../../../sidecar/tasks/converge/settings';
import { find, render } from '../../support/render';

interface World {
  /** For each group, its nodes as `host` or `zone/host`. `old` has neither attribute, and `away` is not in the cluster. */
  places: Record<string, string>;
  drain?: number;
  cluster?: object;
  tables?: object[];
  current?: string[];
  excluded?: string;
  roles?: string[];
}

function session({ places, drain, cluster, tables = [], current = [], excluded, roles = [] }: World) {
  const groups = Object.entries(places).map(([name, list]) => ({ name, at: list.split(' ') }));
  const data = groups.map(({ name, at }, i) => ({ name, replicas: at.length, ...(i === 0 && drain && { drain }) }));
  const config = JSON.parse(
    find(render({ cluster, nodes: { data } }), 'ConfigMap', 'crate-tasks-db').data['config.json'],
  );
  const nodes = groups.flatMap(({ name, at }) =>
    at.flatMap((place, ordinal) => {
      const [host, zone] = place === 'old' ? [] : place.split('/').reverse();
      return place === 'away' ? [] : { name: `data-${name}-${ordinal}`, attributes: { node_name: name, host, zone } };
    }),
  );
  const changes: string[] = [];
  const sql = async (stmt: string, args: unknown[] = []): Promise<any[]> => {
    if (!stmt.startsWith('SELECT')) return (changes.push([stmt, ...args].join(' ')), []);
    if (stmt.includes('sys.roles'))
      return roles.filter((name) => name.startsWith(String(args[0]).slice(0, -1))).map((name) => ({ name }));
    if (stmt.includes('sys.cluster')) return [{ current, names: excluded }];
    return stmt.includes('sys.nodes') ? nodes : stmt.includes('table_partitions') ? [] : tables;
  };
  return { sql, config, changes } as any;
}

const on = (group: string, replicas = '0-1') => ({ replicas, filters: { require: { node_name: group } } });

const MOVE = { drain: 3, cluster: { zoneAwareness: true } };

test.each<[string, World, string | undefined]>([
  ['two groups share a host', { places: { hot: 'a b c', cold: 'a' } }, 'host'],
  ['the pods know their zones', { places: { hot: '1/a 1/b 2/c 2/d' } }, 'zone,host'],
  ['only some do', { places: { hot: '1/a b c' } }, 'host'],
  ['zoneAwareness is false', { places: { hot: '1/a 1/b 2/c' }, cluster: { zoneAwareness: false } }, 'host'],
  ['zoneAwareness is true', { places: { hot: '1/a 1/b 2/c' }, cluster: { zoneAwareness: true } }, 'zone,host'],
  ['all are on one host', { places: { hot: 'a a a' }, tables: [{ replicas: '0-all' }, { replicas: '2' }] }, 'host'],
  ['every node has a copy, on even hosts', { places: { hot: 'a a b c' }, tables: [{ replicas: '0-all' }] }, 'host'],
  ['a table wants more nodes than there are', { places: { hot: 'a a b' }, tables: [{ replicas: '5' }] }, 'host'],
  ['a table is tied to a single node', { places: { hot: 'a b c', cold: 'a' }, tables: [on('cold')] }, 'host'],
  ['a group is on one host, with no table tied to it', { places: { hot: 'a a', cold: 'b' } }, 'host'],
  ['a table is tied to one zone', { places: { hot: '1/a 2/b', cold: '1/c 1/d' }, tables: [on('cold')] }, 'host'],
  ['a drain leaves two hosts', { places: { hot: 'a b c' }, drain: 1 }, 'host'],
  ['a drain empties the only other zone', { ...MOVE, places: { hot: '1/a 1/b 1/c', next: '2/d 2/e 2/f' } }, 'host'],
  ['the zone that it fills has one host', { ...MOVE, places: { hot: '1/a 1/a 1/a', next: '2/b 2/b 2/b' } }, ''],
  [
    'a node of that zone restarts',
    { ...MOVE, places: { hot: '1/a 1/b away', next: '2/d 2/e' }, current: ['host'] },
    'host',
  ],
  ['a drain empties one zone of three', { ...MOVE, places: { hot: '1/a 1/b 1/c', next: '2/d 3/e' } }, 'zone,host'],
  ['a node is away', { places: { hot: 'a a away' }, current: ['host'] }, 'host'],
  ['a node has not restarted since 0.2.0', { places: { hot: 'old b c' } }, undefined],
  ['a node is back on 0.2.0', { places: { hot: 'old b away' }, current: ['host'] }, undefined],
  ['a node is away that may be of 0.2.0', { places: { hot: 'a b away' } }, undefined],
  [
    'every node has a copy, on uneven hosts',
    { places: { hot: 'a a a b' }, tables: [{ replicas: '0-all' }] },
    undefined,
  ],
  ['a table is tied to one host', { places: { hot: 'a a', cold: 'b' }, tables: [on('hot', '1')] }, undefined],
  ['a drain leaves one host', { places: { hot: 'a a b' }, drain: 1, current: ['host'] }, undefined],
  ['the user excludes the other host', { places: { hot: 'a a b' }, excluded: 'data-hot-2' }, undefined],
  ['a drain leaves too few hosts', { places: { hot: 'a a b c' }, drain: 1, tables: [{ replicas: '2' }] }, undefined],
  ['the user has set other attributes by hand', { places: { hot: 'a b c' }, current: ['rack'] }, undefined],
  ['the file names its own', { places: { hot: 'a b c' }, cluster: { settings: { [AWARENESS]: 'host' } } }, undefined],
])('when %s', async (_, world, chosen) => {
  const { changes, ...rest } = session(world);
  await convergeAwareness(rest);
  expect(
    changes
      .find((stmt: string) => stmt.startsWith('SET'))
      ?.split(' ')
      .at(-1),
  ).toBe(chosen);
});

test('the setting is transient, and recorded like those of the file, so that an earlier release resets it', async () => {
  const first = session({ places: { hot: 'a b c' } });
  await convergeSettings(first);
  expect(first.changes).toEqual([
    'CREATE ROLE "cdk8s:awareness:chosen"',
    `CREATE ROLE "cdk8s:setting:${AWARENESS}"`,
    `SET GLOBAL TRANSIENT "${AWARENESS}" = ? host`,
  ]);
  const roles = [`cdk8s:setting:${AWARENESS}`, 'cdk8s:awareness:chosen'];
  const later = session({ places: { hot: 'old b c' }, current: ['host'], roles });
  await convergeSettings(later);
  expect(later.changes).toEqual([
    `RESET GLOBAL "${AWARENESS}"`,
    ...roles.map((role) => `DROP ROLE IF EXISTS "${role}"`),
  ]);
});
