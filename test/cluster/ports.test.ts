import { beforeAll, expect, test } from 'vitest';
import { CLI, cli, until } from '../support/process';
import { database, labGroup } from './support/database';
import { CRATEDB, suite } from './support/lab';
import { firstRelease, HISTORY } from './support/release';
import { post } from './support/sql';

suite('ports 5050 and 4300 of a cluster that began with 0.1.0', { ...CRATEDB, ...HISTORY }, () => {
  const db = database('ports', { nodes: { data: [labGroup({ replicas: 1 })] } });
  const pod = 'crate-data-hot-db-0';
  const exec = async () => {
    const token = await db.secret('crate-control-db', 'token');
    return (await post(await db.execUrl(pod), { stmt: 'SELECT 1' }, { token })).status;
  };
  const isOpen = async () => (await cli(['status', db.rendered])).stdout.includes('[transport-open]');
  const converge = async () => expect((await db.runTask('converge')).result).toBe('Complete');

  beforeAll(async () => {
    db.cli = await firstRelease();
    await db.deploy();
  });

  test('a supervised rollout reaches a sidecar from before TLS, and replaces its pod', async () => {
    db.cli = CLI;
    Object.assign(db.spec, { rollout: 'supervised', sidecar: { callers: [{}] } });
    await db.deploy();
    expect(await db.jobResult(db.jobName('rollout'))).toBe('Complete');
    expect((await db.get('pod', pod)).metadata).toMatchObject({
      labels: { 'sidecar.istio.io/inject': 'false', 'istio.io/dataplane-mode': 'none' },
      annotations: { 'linkerd.io/inject': 'disabled', 'cloud.crate.io/control-tls': 'true' },
    });
  });

  test('a caller speaks plain HTTP, and is shut out once it is not listed, while the tasks go on', async () => {
    expect(await exec()).toBe(200);
    db.spec.sidecar.callers = [];
    await db.commit();
    await until('the port to close', async () => (await exec().catch(() => 'closed')) === 'closed');
    await converge();
    expect(await isOpen()).toBe(false);
  });

  test('a password is not sent again, until its Secret is annotated as the manual says', async () => {
    const sent = async () => (await db.column("SELECT count(*) FROM sys.jobs_log WHERE stmt LIKE 'ALTER USER%'"))[0];
    const before = await sent();
    await converge();
    expect(await sent()).toBe(before);

    await db.sql("ALTER USER system SET (password = 'by SQL')");
    await expect(db.sql('SELECT 1')).rejects.toThrow('401');
    await db.follow('users.md', 'resend', { SECRET: 'user-system-db' });
    await converge();
    expect(await db.column('SELECT current_user')).toEqual(['system']);
  });

  test('status and a metric say when no policy takes effect, and status stops once one does', async () => {
    // To a task, a policy that is ignored looks the same.
    await db.kubectl('delete', 'networkpolicy', 'crate-db');
    await converge();
    expect(await isOpen()).toBe(true);
    const { podIP } = (await db.get('pod', pod)).status;
    // Any change to a pod has the kubelet refresh its mounts at once.
    await db.kubectl('annotate', 'pod', pod, 'refresh=now');
    const metrics = async () => (await fetch(`http://${podIP}:7071/metrics`)).text();
    await until('the metric', async () => (await metrics()).includes('cratedb_transport_open 1'));

    await db.apply();
    await converge();
    expect(await isOpen()).toBe(false);
  });

  test('with the policy off they say so too, until the cluster is suspended and resumed with nodeToNode', async () => {
    db.spec.networkPolicy = false;
    await db.accept('network-policy-removed');
    await db.commit();
    await converge();
    expect(await isOpen()).toBe(true);

    db.spec.suspended = true;
    await db.deploy();
    db.spec.suspended = false;
    db.spec.cluster.ssl = { generate: true, nodeToNode: true };
    await db.deploy();
    expect([await isOpen(), await db.record('last-converge')]).toMatchObject([false, { result: 'done' }]);
    expect((await db.get('configmap', 'crate-state-db')).data).not.toHaveProperty('CRATE_TRANSPORT_OPEN');
  });
});
