import { expect, test } from 'vitest';
import { database, labGroup } from './support/database';
import { CRATEDB, suite } from './support/lab';

suite('a large result', CRATEDB, () => {
  const group = labGroup({ replicas: 1 });
  Object.assign(group.resources, { limits: { memory: '4Gi' }, heap: '2Gi' });
  const db = database('large', { nodes: { data: [group] } });

  test('of 200 MB passes the sidecar within its limit of 64Mi, to a reader that starts late', async () => {
    await db.deploy();
    const [{ spec, status }] = await db.pods();
    expect(spec.initContainers[0].resources.limits.memory).toBe('64Mi');
    const pods = await db.incarnations();

    const response = await fetch(`http://${status.podIP}:5050/exec`, {
      method: 'POST',
      headers: { token: await db.secret('crate-control-db', 'token') },
      body: JSON.stringify({ stmt: "SELECT g, repeat('x', 1000) FROM generate_series(1, 200000) AS g" }),
    });
    await new Promise((resume) => setTimeout(resume, 3000));
    const body = await response.text();
    expect(body.length).toBeGreaterThan(200_000_000);
    expect(JSON.parse(body).rows).toHaveLength(200_000);
    expect(await db.incarnations()).toEqual(pods);
  });
});
