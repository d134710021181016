import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { until } from '../support/process';
import { admission } from './support/admission';
import { daemons } from './support/daemon';
import { database } from './support/database';
import { applyObjects, CRATEDB, createNamespace, CURRENT, installCrds, kubectl, suite } from './support/lab';
import { content, continueWithFile, fill, fitToLab, identities, IDLE } from './support/predecessor';
import { basic } from './support/sql';
import { underTraffic } from './support/traffic';

const OPERATOR = resolve(process.env.CRATE_OPERATOR ?? '');

/** The lab lacks the exporters' images, and the operator's hooks download a program. */
function fitOperatorPod({ metadata, spec }: any) {
  if (metadata.labels['app.kubernetes.io/managed-by'] !== 'crate-operator') return;
  const crate = fitToLab(spec, 'crate');
  delete crate.lifecycle;
  delete crate.resources.limits.cpu;
  // Like the exporter's /ready, it needs no master. The operator's nodes only find those that are ready.
  crate.readinessProbe = {
    exec: { command: ['curl', '-s', 'http://127.0.0.1:4200/'] },
    periodSeconds: 2,
    timeoutSeconds: 5,
  };
  Object.assign(
    spec.containers.find(({ name }: any) => name === 'sql-exporter'),
    IDLE,
  );
}

suite(
  'leaving the official operator',
  { ...CRATEDB, 'the operator in CRATE_OPERATOR': process.env.CRATE_OPERATOR },
  () => {
    const db = database('takeover');
    admission(db.namespace, fitOperatorPod);
    const resource = 'cratedbs.cloud.crate.io/db';
    afterAll(() =>
      db.kubectl('patch', resource, '--type=merge', '-p', '{"metadata":{"finalizers":null}}').catch(String),
    );
    const { start } = daemons();

    const step = (id: string) => db.follow('takeover.md', id);
    /** What `status` says of the takeover, whatever its exit code. */
    const verdict = async () => /^Takeover: .*(\n  .*)*/m.exec(await step('check').catch(String))?.[0];
    const says = (text: RegExp) => expect.poll(verdict, { timeout: 180_000, interval: 2000 }).toMatch(text);
    const managers = async () => (await db.pods()).map((pod) => pod.metadata.labels['app.kubernetes.io/managed-by']);
    const everything = async () => ({
      password: await db.password(),
      ...(await content(db.url, basic('system', await db.password()))),
      ...(await identities(db, 'crate-db')),
    });
    let before: Awaited<ReturnType<typeof everything>>;

    beforeAll(async () => {
      await createNamespace(db.namespace, 'privileged');
      await installCrds(join(OPERATOR, 'crd.yaml'));
      const settings = {
        KUBECONFIG: process.env.KUBECONFIG!,
        TESTING: 'true',
        JMX_EXPORTER_VERSION: '1.2.0',
        BOOTSTRAP_RETRY_DELAY: '5',
      };
      start(
        join(OPERATOR, 'bin/kopf'),
        ['run', '--standalone', '-n', db.namespace, '-m', 'crate.operator.main'],
        Object.fromEntries(Object.entries(settings).map(([name, value]) => [`CRATEDB_OPERATOR_${name}`, value])),
      );
    });

    test('the operator runs a cluster with data', async () => {
      const resources = {
        requests: { cpu: 0.05, memory: '256Mi' },
        limits: { cpu: 1, memory: '1Gi' },
        heapRatio: 0.375,
        disk: { count: 1, size: '1GiB', storageClass: 'default' },
      };
      await applyObjects([
        {
          apiVersion: 'cloud.crate.io/v1',
          kind: 'CrateDB',
          metadata: {
            name: 'db',
            namespace: db.namespace,
            labels: { 'kustomize.toolkit.fluxcd.io/name': 'databases' },
          },
          spec: {
            cluster: { imageRegistry: 'crate', name: 'production', version: CURRENT },
            nodes: { data: [{ name: 'hot', replicas: 3, resources }] },
          },
        },
      ]);
      await until('system to log in', () => db.sql('SELECT 1'), 420);
      await fill(db.url, basic('system', await db.password()));
      before = await everything();
      expect([before.events.length, before.single.length, before.blobs.length]).toEqual([2000, 2000, 1]);
    });

    test('its saved resource renders, and status says when releasing it is safe', async () => {
      await step('save');
      continueWithFile(db);
      await db.render();
      await says(/NOT SAFE[^]*Flux may prune/);
      await step('protect');
      await says(/: safe; the operator runs this cluster/);
    });

    test('the runbook takes over and rolls the pods, and loses no write', async () => {
      const pods = await db.incarnations();
      db.group.javaOptions = ['-XX:TieredStopAtLevel=1'];
      await db.render();
      await underTraffic(db, async () => {
        await step('release');
        await says(/: safe; the resource is gone/);
        await step('orphan');
        await says(/: safe; no StatefulSet/);
        expect(await db.incarnations()).toEqual(pods);
        await db.apply();
        await says(/: safe; \d pod\(s\) still run the operator's template/);
        await db.follow('operations.md', 'wait');
      });
      await says(/: safe; every pod runs from the manifests/);
      await step('leftovers');
      await expect.poll(verdict, { timeout: 60_000 }).toBeUndefined();
      expect(await managers()).toEqual(Array(3).fill('cdk8s-cratedb'));
      expect(await everything()).toEqual(before);
    });

    test('the way back gives the operator the same cluster', async () => {
      await step('back');
      await until("the operator's StatefulSet", () =>
        kubectl(['-n', db.namespace, 'get', 'statefulset', 'crate-data-hot-db']),
      );
      await step('back-roll');
      expect(await managers()).toEqual(Array(3).fill('crate-operator'));
      expect(await everything()).toEqual(before);
      expect(await db.column("SELECT settings['cluster']['routing']['allocation']['enable'] FROM sys.cluster")).toEqual(
        ['all'],
      );
    });
  },
);
