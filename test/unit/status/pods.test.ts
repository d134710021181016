import { expect, test } from 'vitest';
import { CRASHED, liveCluster } from '../../support/live-cluster';

const BAD_SETTING = 'java.lang.IllegalArgumentException: unknown setting [no.such]';
const DELETE = 'kubectl -n data delete pod crate-data-hot-db-2';

test('a bad setting says what to do if the revert does not replace the pod', async () => {
  const db = liveCluster();
  db.breakPod(2, BAD_SETTING, CRASHED);
  expect((await db.status()).text).toMatch(
    new RegExp(`\\[bad-setting\\].*no\\.such.*\\n.*revert the commit.*${DELETE}`),
  );
});

test.each([
  ['crashed', CRASHED],
  ['cannot pull its image', { state: { waiting: { reason: 'ImagePullBackOff', message: 'no such tag' } } }],
])('a pod that %s and outlives the revert is named, with the cure', async (_, state) => {
  const db = liveCluster({ rollout: 'rolling' });
  db.breakPod(2, BAD_SETTING, state);
  db.outdate(2);
  const { text } = await db.status();
  expect(text).toMatch(new RegExp(`\\[stale-pod\\].*crate-data-hot-db-2.*\\n.*${DELETE}`));
  expect(text).not.toContain('revert the commit');
});

test('deleting is not offered as the cure while the present template fails too', async () => {
  const db = liveCluster({ rollout: 'rolling' });
  for (const pod of [1, 2]) db.breakPod(pod, BAD_SETTING, CRASHED);
  db.outdate(1);
  expect((await db.status()).text).not.toContain('stale-pod');
});

test('nor in a held group, whose pods come back as they were', async () => {
  const db = liveCluster({ nodes: { data: [{ hold: true }] } });
  db.breakPod(2, BAD_SETTING, CRASHED);
  db.outdate(2);
  expect((await db.status()).text).toMatch(/\[bad-setting\].*\n.*hold: true/);
});

test.each([
  ['Any words of the start script.\n', 'Any words of the start script.'],
  ['[2026-01-02T03:04:05,000][INFO ][o.e.n.Node] started\n', 'exit code 1'],
])('a crash after the log %j is put down to: %s', async (log, reason) => {
  const db = liveCluster();
  db.breakPod(0, log, CRASHED);
  expect((await db.status()).text).toContain(`[crash]: CrateDB in crate-data-hot-db-0 stopped: ${reason}`);
});

test('a planned restart shows until when rebuilding is paused', async () => {
  const db = liveCluster();
  db.database.roles = [`cdk8s:away:data-hot-2:0:${Date.parse('2026-01-02T03:14:05Z')}`];
  expect((await db.status()).text).toMatch(/\[rebuild-paused\]: data-hot-2 .* until 2026-01-02T03:14:05/);
});

test('a held group is mentioned only once it is behind', async () => {
  const db = liveCluster({ nodes: { data: [{ hold: true }] } });
  expect((await db.status()).text).toMatch(/^data\/db: matches its manifests\n/);
  db.outdate(0);
  expect(await db.status()).toMatchObject({
    state: 'settled',
    text: expect.stringMatching(
      /^data\/db: matches its manifests, but a held group is behind\n[^]*1 pod\(s\) of the group "hot"/,
    ),
  });
});

function waitingForKeystore() {
  const db = liveCluster({ cluster: { ssl: { generate: true } } });
  db.breakPod(0, '', { state: { waiting: { reason: 'PodInitializing' } } });
  db.pods[0].metadata.uid = 'first';
  const message = 'MountVolume.SetUp failed for volume "keystore" : references non-existent secret key: keystore.p12';
  const involvedObject = { kind: 'Pod', name: db.pods[0].metadata.name, uid: 'first' };
  const event = { kind: 'Event', metadata: {}, involvedObject, reason: 'FailedMount', message };
  const get = db.reader.get.bind(db.reader);
  Object.assign(db.reader, { get: async (kinds: string) => (kinds === 'events' ? [event] : get(kinds)) });
  return db;
}

test('a Secret that a pod has waited for is no fault once it is mounted', async () => {
  const db = waitingForKeystore();
  expect((await db.status()).text).toContain('Stuck [missing-secret]');
  db.pods[0].status.conditions = [{ type: 'PodReadyToStartContainers', status: 'True' }];
  expect((await db.status()).state).toBe('progressing');
});

test('what an earlier pod of the same name has waited for is no fault', async () => {
  const db = waitingForKeystore();
  db.pods[0].metadata.uid = 'second';
  expect((await db.status()).state).toBe('progressing');
});

test.for([
  ['two have a master, and wait for the third', ['member', 'searching', 'member'], undefined],
  ['one had a master last, which is no majority', ['member', 'searching', 'searching'], 'Enough of them run'],
  ['two had a master until they crashed', ['crashed', 'searching', 'crashed'], 'Bring the other nodes back'],
] as const)('no node is ready, and %s', async ([, nodes, remedy]) => {
  const db = liveCluster();
  const joined = 'master node changed {previous [], current [{data-hot-2}{g7KN}]}, term: 1';
  for (const [i, node] of nodes.entries())
    db.breakPod(
      i,
      node === 'searching' ? 'master not discovered or elected yet' : joined,
      node === 'crashed' ? CRASHED : undefined,
    );
  expect(/\[no-quorum\].*\n\s*(?:\w+: )?([\w ]+)/.exec((await db.status()).text)?.[1]).toBe(remedy);
});
