import { expect, test } from 'vitest';
import { liveCluster } from '../../support/live-cluster';

/** `places` has each pod's `host` or `zone/host`, and `shards` the ordinals of the nodes of one shard of each table. */
async function report(places: string, shards: Record<string, number[]> = {}, group = {}, mayReadEndpoints = true) {
  const at = places.split(' ').map((place) => place.split('/').reverse());
  const db = liveCluster({ nodes: { data: [{ replicas: at.length, ...group }] } });
  for (const [i, pod] of db.pods.entries()) pod.spec = { ...pod.spec, nodeName: at[i]![0] };
  for (const [table, ordinals] of Object.entries(shards))
    db.database.holders.push({ table, nodes: ordinals.map((i) => db.nodes[i].id).join() });
  const slice = { kind: 'EndpointSlice', endpoints: at.map(([nodeName, zone]) => ({ nodeName, zone })) } as any;
  const get = db.reader.get.bind(db.reader);
  db.reader.get = async (...args) => {
    if (args[0] === 'nodes' || (args[0] === 'endpointslices' && !mayReadEndpoints)) throw new Error('forbidden');
    return args[0] === 'endpointslices' ? [slice] : get(...args);
  };
  const { text, state } = await db.status();
  expect(state).toBe('settled');
  return text;
}

const ids = (text: string) => [...text.matchAll(/^Note \[(\S*(?:on-one|single-copy)\S*)\]/gm)].map(([, id]) => id);

test.each([
  ['1/a 2/b 3/c', []],
  ['a b c', []],
  ['1/a 1/a 2/b 2/c 3/d', []],
  ['1/a 1/b 2/c', ['quorum-on-one-zone']],
  ['a a b', ['quorum-on-one-host']],
  ['a a b c', ['quorum-on-one-host']],
  ['1/a 1/a 1/a 2/b 3/c', ['quorum-on-one-host', 'quorum-on-one-zone']],
  ['1/a', ['quorum-on-one-host']],
])('voters on %s', async (places, expected) => {
  expect(ids(await report(places))).toEqual(expected);
});

test('a host with the majority is in the first line, and the remedy moves a pod of that host', async () => {
  const text = await report('a a b');
  expect(text).toMatch(/^data\/db: matches its manifests, but .*the loss of one host would stop it/);
  expect(text).toMatch(/host a would stop the cluster: it has 2 of 3 .* -n data delete pod crate-data-hot-db-1$/m);
});

test.each([
  ['a b', {}, 'Set replicas: 3'],
  ['a a b c', {}, 'Four need four hosts'],
  ['1/a 1/b 1/c', { zone: '1' }, 'is tied to that zone'],
])('where no move helps, as on %s, none is offered', async (places, group, remedy) => {
  const text = await report(places, {}, group);
  expect(text).toContain(remedy);
  expect(text).not.toContain('delete pod');
});

test('a single copy during a drain is put down to the drain', async () => {
  const text = await report('a b c d e', { 'doc.alone': [0] }, { drain: 1 });
  expect(text).toMatch(/\[single-copy\].*being drained take no replica/);
});

test('it names the tables that one host or zone would take', async () => {
  const shards = { 'doc.host': [0, 1], 'doc.zone': [2, 3], 'doc.safe': [0, 1, 4], 'doc.alone': [4] };
  const text = await report('1/a 1/a 2/b 2/c 3/d', shards);
  expect(text).toMatch(/\[single-copy\]: Shards of doc\.alone have no replica/);
  expect(text).toMatch(/\[copies-on-one-host\]: The loss of the host a .* of doc\.host\. /);
  expect(text).toMatch(/\[copies-on-one-zone\]: The loss of the zone 2 .* of doc\.zone\. /);
  expect(text).not.toContain('doc.safe');
});

test('without the right to read endpoints, it still judges the hosts', async () => {
  expect(ids(await report('1/a 1/a 2/b', {}, {}, false))).toEqual(['quorum-on-one-host']);
});
