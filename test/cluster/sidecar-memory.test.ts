import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeAll, expect, test } from 'vitest';
import { database, labGroup } from './support/database';
import { CRATEDB, suite } from './support/lab';
import { pidOf } from './support/observe';
import { firstRelease, HISTORY, takeThisRelease } from './support/release';

for (const [limit, pod] of [
  ['96Mi', 'its own pod'],
  ['64Mi', 'a held pod of 0.1.0'],
]) {
  suite(`the sidecar stays within the ${limit} of ${pod}`, { ...CRATEDB, ...HISTORY }, () => {
    const group = labGroup({ replicas: 1 });
    Object.assign(group.resources, { limits: { memory: '4Gi' }, heap: '2Gi' });
    const db = database('memory', { nodes: { data: [group] }, networkPolicy: false });
    let url: string, token: string, pods: unknown;

    const exec = (stmt: string, args?: unknown[]) =>
      fetch(url, { method: 'POST', headers: { token }, body: JSON.stringify({ stmt, args }) });

    beforeAll(async () => {
      if (limit === '64Mi') {
        db.cli = await firstRelease();
        await db.deploy();
        group.hold = true;
        await takeThisRelease(db);
        await db.deploy();
        await db.kubectl('delete', 'pod', 'crate-data-hot-db-0');
      }
      await db.deploy();
      const [{ spec, status }] = await db.pods();
      expect(spec.initContainers[0].resources.limits.memory).toBe(limit);
      url = `http://${status.podIP}:5050/exec`;
      token = await db.secret('crate-control-db', 'token');
      pods = await db.incarnations();
    });
    afterEach(async () => {
      expect(await db.incarnations()).toEqual(pods);
      const pid = await pidOf(db, 'crate-data-hot-db-0', 'crate-control');
      console.log(
        readFileSync(`/proc/${pid}/status`, 'utf8')
          .match(/(VmHWM|RssAnon|RssFile).*/g)!
          .join(', '),
      );
    });

    test('with a result of 200 MB, to a reader that starts late', async () => {
      const response = await exec("SELECT g, repeat('x', 1000) FROM generate_series(1, 200000) AS g");
      await sleep(3000);
      const body = await response.text();
      expect(body.length).toBeGreaterThan(200_000_000);
      expect(JSON.parse(body).rows).toHaveLength(200_000);
    });

    test('with 50,000 small requests on 32 connections', async () => {
      const client = async () => {
        for (let i = 0; i < 50_000 / 32; i++) expect(await (await exec('SELECT 1')).text()).toContain('"rows":[[1]]');
      };
      await Promise.all(Array.from({ length: 32 }, client));
    });

    test('with one request of 4 MB after another', async () => {
      for (let i = 0; i < 30; i++) {
        const response = await exec('SELECT char_length(?)', ['x'.repeat(4e6)]);
        expect(await response.json()).toMatchObject({ rows: [[4e6]] });
      }
    });

    test.for([413, 401])('with an upload of 200 MB that gets %i', async (status) => {
      const upload = request(url, { method: 'POST', headers: { token: status === 401 ? 'wrong' : token } });
      const answered = new Promise((resolve) => upload.on('response', (response) => resolve(response.statusCode)));
      await new Promise<void>((resolve, reject) => upload.on('error', reject).end(Buffer.alloc(2e8), resolve));
      expect(await answered).toBe(status);
      upload.destroy();
    });
  });
}
