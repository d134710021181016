import { expect, test } from 'vitest';
import { plan, reviewedPlan } from '../../../lib/plan';
import { liveReviewer } from '../../../lib/plan/live';
import { status } from '../../../lib/status';
import { CRASHED, liveCluster } from '../../support/live-cluster';
import { find, render } from '../../support/render';

const withVolume = () => liveCluster({ backups: { volume: { size: '10Gi', storageClass: 'block' } } });

function unboundBackups(db = withVolume()) {
  return Object.assign(find(db.rendered, 'PersistentVolumeClaim'), { status: { phase: 'Pending' } });
}

test('a claim for backups that gets no volume is said to need ReadWriteMany', async () => {
  const db = withVolume();
  unboundBackups(db);
  expect((await db.status()).text).toMatch(
    /\[unbound-claim\].*crate-backups-db.*needs ReadWriteMany.*\n.*"block".* as ReadWriteMany/,
  );
});

test('once the manifests no longer have it, it is a note, and one that holds backups is not offered for deletion', async () => {
  const [db, claim] = [liveCluster({ backups: false }), unboundBackups()];
  db.claims.push(claim);
  expect(await db.status()).toMatchObject({
    state: 'settled',
    text: expect.stringMatching(/\[claims-left\].*delete pvc crate-backups-db$/),
  });
  claim.status.phase = 'Bound';
  expect((await db.status()).text).not.toContain('claims-left');
});

test("a claim of the user's own that only one host can mount is named while a node is not ready", async () => {
  const db = liveCluster({ backups: { volume: { claimName: 'mine' } } });
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  const claim = { kind: 'PersistentVolumeClaim', metadata: { name: 'mine' }, spec, status: { phase: 'Bound' } } as any;
  const get = db.reader.get.bind(db.reader);
  db.reader.get = async (...args) => (args.includes('mine') ? [claim] : get(...args));
  expect((await db.status()).text).not.toContain('mine');
  db.breakPod(1, '');
  expect((await db.status()).text).toMatch(
    /\[claim-not-shared\]: The claim mine is ReadWriteOnce.*needs ReadWriteMany/,
  );
});

test('the claims of a scale-down are named once their pods have gone, and never those of a suspended cluster', async () => {
  const before = liveCluster({ nodes: { data: [{ replicas: 5 }, { name: 'cold', replicas: 1 }] } });
  const left = async (spec: object, pods: any[] = []) => {
    const db = liveCluster(spec);
    db.claims.splice(0, Infinity, ...before.claims);
    db.pods.push(...pods);
    return /delete pvc (.*)/
      .exec((await db.status()).text)?.[1]
      ?.split(' ')
      .sort();
  };
  const [cold, fourth, fifth] = ['cold-db-0', 'hot-db-3', 'hot-db-4'].map((pod) => `data0-crate-data-${pod}`);
  expect(await left({})).toEqual([cold, fourth, fifth]);
  expect(
    await left(
      {},
      before.pods.filter(({ metadata }) => metadata.name.endsWith('-3')),
    ),
  ).toEqual([cold, fifth]);
  expect(await left({ suspended: true })).toBeUndefined();
});

test('a claim that may hold a missing shard is not offered for deletion', async () => {
  const db = liveCluster();
  db.claims.push(liveCluster({ nodes: { data: [{ replicas: 4 }] } }).claims[3]);
  db.database.unhealthy.push({ table: 'doc.t', health: 'RED' });
  const { text } = await db.status();
  expect(text).toMatch(/\[claims-left\].*Keep them .*: data0-crate-data-hot-db-3$/m);
  expect(text).not.toContain('delete pvc');
});

test('a suspended cluster is not stuck on a claim that waits for its first pod', async () => {
  const db = liveCluster({ suspended: true, backups: { volume: { size: '10Gi' } } });
  unboundBackups(db);
  expect(await db.status()).toMatchObject({ state: 'settled', data: { headline: 'suspended' } });
});

test('the disks that an adopted group leaves behind are named too, with the annotation that the guard asks for', async () => {
  const adopted = (replicas: number) =>
    liveCluster({ nodes: { data: [{ replicas, adopt: { statefulSet: 'old', claimTemplate: 'store' } }] } });
  const [db, left] = [adopted(3), adopted(4).claims[3]];
  db.claims.push(left, { ...left, metadata: { ...left.metadata, name: 'debug-crate-data-hot-db-3' } });
  expect((await db.status()).data.notes.find(({ id }) => id === 'claims-left')?.text.split(': ')[1]).toBe(
    'kubectl -n data annotate --overwrite pvc store-old-3 cloud.crate.io/allow-delete=true && kubectl -n data delete pvc store-old-3',
  );
});

test('with --context, every printed command has it, so that none reaches a namesake in another Kubernetes', async () => {
  const db = withVolume();
  db.claims.push(liveCluster({ nodes: { data: [{ replicas: 4 }] } }).claims[3]);
  db.breakPod(1, '', CRASHED);
  unboundBackups(db);
  const sql = db.reader.sql('any');
  const slow = { id: '1', user: 'app', node: 'data-hot-0', seconds: 11, text: 'SELECT 1' };
  db.reader.sql = () => async (stmt) => (stmt.includes('sys.jobs') ? ([slow] as any) : sql(stmt));
  const { text } = await status({ ...db.reader, context: 'eu prod' }, { namespace: 'data', name: 'db' });
  expect(text.match(/ -n data --context 'eu prod' /g)).toHaveLength(5);
  expect(text).not.toMatch(/-n data(?! --context)/);
});

test('the way to another class for the backups needs only the move accepted, and leaves a cluster that settles', async () => {
  const db = withVolume();
  const unbound = unboundBackups(db);
  expect((await db.status()).text).toContain('give backups.volume that storageClass and a new claimName');
  const spec = { backups: { volume: { size: '10Gi', storageClass: 'nfs', claimName: 'on-nfs' } } };
  const { findings } = plan(render({ backups: { volume: { size: '10Gi', storageClass: 'block' } } }), render(spec))
    .clusters[0]!;
  expect(findings.filter(({ verdict }) => verdict === 'refused')).toMatchObject([{ rule: 'backups-moved' }]);
  const next = liveCluster(spec);
  find(next.rendered, 'PersistentVolumeClaim').status = { phase: 'Bound' };
  next.claims.push(unbound);
  expect(await next.status()).toMatchObject({
    state: 'settled',
    text: expect.stringMatching(/delete pvc crate-backups-db$/m),
  });
});

test.each(['Bound', 'Pending'])('a %s claim among the extra objects is never offered for deletion', async (phase) => {
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  const db = liveCluster({
    extraObjects: [
      {
        apiVersion: 'v1',
        kind: 'PersistentVolumeClaim',
        metadata: { name: 'exports-1', labels: { 'app.kubernetes.io/component': 'cratedb' } },
        spec,
      },
    ],
  });
  find(db.rendered, 'PersistentVolumeClaim').status = { phase };
  expect((await db.status()).text).not.toContain('exports');
});

test('plan --live gives the same command for claims that are in the way of a new group', async () => {
  const withCold = (storageClass: string) => ({
    nodes: { data: [{}, { name: 'cold', replicas: 1, resources: { disk: { storageClass } } }] },
  });
  const db = liveCluster();
  db.claims.push(liveCluster(withCold('slow')).claims.at(-1));
  const whole = { before: render(), after: render(withCold('fast')) };
  const files = { parts: [whole], whole, unread: [], guard: whole };
  const { clusters } = await reviewedPlan(files, {}, () => liveReviewer(() => ({ ...db.reader, context: 'prod' })));
  const [kubectl, claim] = ['kubectl -n data --context prod', 'pvc data0-crate-data-cold-db-0'];
  expect(clusters[0]!.findings.find(({ rule }) => rule === 'disk-changed')?.remedy).toContain(
    `${kubectl} annotate --overwrite ${claim} cloud.crate.io/allow-delete=true && ${kubectl} delete ${claim}`,
  );
});
