import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { KUBECTL_VALUES } from '../support/kubectl-values';
import { cli, run, until } from '../support/process';
import { smallOperatorObjects } from '../support/small-operator';
import { database } from './support/database';
import { applyObjects, CRATEDB, createNamespace, CURRENT, kubectl, onPath, suite } from './support/lab';
import { status } from './support/observe';
import { content, continueWithFile, fill, fitToLab, identities, IDLE } from './support/predecessor';
import { basic, post } from './support/sql';

/** A kind and a Deployment for the runbook to remove. They stand in for the controller, and do nothing. */
const GROUP = 'small-operator.example.com';

async function installController(namespace: string) {
  const schema = { openAPIV3Schema: { type: 'object' } };
  const labels = { app: 'controller' };
  await applyObjects([
    {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: `crates.${GROUP}` },
      spec: {
        group: GROUP,
        scope: 'Namespaced',
        names: { kind: 'Crate', plural: 'crates' },
        versions: [{ name: 'v1', served: true, storage: true, schema }],
      },
    },
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: 'controller', namespace },
      spec: {
        selector: { matchLabels: labels },
        template: {
          metadata: { labels },
          spec: { terminationGracePeriodSeconds: 1, containers: [{ name: 'idle', ...IDLE }] },
        },
      },
    },
  ]);
  const resource = { apiVersion: `${GROUP}/v1`, kind: 'Crate', metadata: { name: 'simple', namespace } };
  const { uid } = JSON.parse(await until('the kind', () => applyObjects([resource], '-o', 'json'))).metadata;
  return { apiVersion: resource.apiVersion, kind: 'Crate', name: 'simple', uid };
}

suite('the YAML that import has to read', { kubectl: onPath('kubectl') }, () => {
  test('kubectl reads it as the unit tests expect', async () => {
    const values = KUBECTL_VALUES.map(([text]) => `  - ${text}\n`).join('');
    const input = `apiVersion: example.com/v1\nkind: Sample\nmetadata: {name: sample}\nvalues:\n${values}`;
    const json = await run('kubectl', ['label', '--local', '-f', '-', 'read=yes', '-o', 'json'], { input });
    expect(JSON.parse(json).values).toEqual(KUBECTL_VALUES.map(([, value]) => value));
  });
});

suite('leaving the small kind: Crate operator', CRATEDB, () => {
  const db = database('import', {}, 'simple');
  const url = `http://simple.${db.namespace}.svc.cluster.local:4200/_sql`;
  const variables: Record<string, string> = {
    CONTAINER: 'simple',
    SELECTOR: 'app=simple',
    SERVICES: 'simple simple-headless',
    CLAIM_TEMPLATE: 'data',
    CONTROLLER: 'controller',
    CONTROLLER_NAMESPACE: db.namespace,
    GROUP,
  };
  const step = (id: string) => db.follow('takeover.md', id, variables);
  const everything = async (headers = {}) => ({
    ...(await content(url, headers)),
    ...(await identities(db, 'simple')),
  });
  const filesOnDisks = async () => {
    const volumes = (await db.get('pvc')).items.map((claim: any) => claim.spec.volumeName);
    const folders = (await db.get('pv', ...volumes)).items.map((volume: any) => volume.spec.local.path);
    return run('find', [...folders, '-mindepth', '1', '-printf', '%p %s %T@\\n']);
  };
  let before: Awaited<ReturnType<typeof everything>>;

  beforeAll(async () => {
    await createNamespace(db.namespace, 'baseline');
    const objects = smallOperatorObjects(db.namespace, CURRENT);
    fitToLab(objects[0].spec.template.spec, 'simple');
    // The worst case: all is owned by the resource, and the claims by the StatefulSet.
    objects[0].spec.persistentVolumeClaimRetentionPolicy = { whenDeleted: 'Delete' };
    const owner = await installController(db.namespace);
    for (const object of objects) object.metadata.ownerReferences = [owner];
    await applyObjects(objects);
    await fill(url, {});
    before = await everything();
    expect([before.events.length, before.single.length, before.blobs.length]).toEqual([2000, 2000, 1]);
  });
  afterAll(() => kubectl(['delete', 'crd', `crates.${GROUP}`]));

  test('import asks for what the StatefulSet does not say', async () => {
    const { code, stdout, stderr } = await cli(['import', 'simple', '-n', db.namespace]);
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/--cluster-name[^]*--data-path/);
  });

  test('the runbook removes the controller, and writes the same file from the live and the saved objects', async () => {
    await step('controller');
    const { rows } = JSON.parse(await step('facts'));
    expect(rows).toHaveLength(3);
    Object.assign(variables, { CLUSTER_NAME: rows[0][0], DATA_PATH: rows[0][2][0] });
    await step('import');
    continueWithFile(db);
    expect(db.group.adopt).toEqual({ statefulSet: 'simple', claimTemplate: 'data', dataPath: 'data' });

    const facts = ['--cluster-name', rows[0][0], '--data-path', 'data'];
    const saved = await cli(['import', '-f', join(db.folder, 'old.yaml'), ...facts]);
    expect(saved.stdout).toBe(readFileSync(join(db.folder, 'cluster.yaml'), 'utf8'));
    expect(saved.stderr).toMatch(/persistentVolumeClaimRetentionPolicy[^]*initContainers\[own-data\]/);
    // What the API server fills in is no loss.
    expect(saved.stderr).not.toMatch(
      /uid|status|revisionHistoryLimit|dnsPolicy|terminationMessage|ipFamil|protocol|volumeMode/,
    );
  });

  test('a wrong data path stops every node before it writes anything', async () => {
    await step('stop');
    const files = await filesOnDisks();
    db.group.adopt.dataPath = '.';
    db.group.javaOptions = ['-XX:TieredStopAtLevel=1'];
    await run('rm', ['-r', db.rendered]);
    await db.commit();
    const message =
      /CrateDB in simple-\d stopped: Wrong data path: \/data\/data0 holds no data, but \/data\/data0\/data does/g;
    await until('all three to stop', async () => (await status(db)).match(message)?.length === 3);
    expect(await filesOnDisks()).toBe(files);
  });

  test('with the right one, the same disks and address serve every row', async () => {
    db.group.adopt.dataPath = 'data';
    const refusal = await db.render().then(String, (cause: Error) => cause.message);
    db.spec.accept = [/data-path-\w+/.exec(refusal)![0]];
    await db.commit();
    await step('stopped');
    await db.follow('operations.md', 'wait');
    expect(await everything(basic('system', await db.password()))).toEqual(before);
    expect(await status(db)).toMatch(/matches its manifests[^]*data-hot-2 +ready/);
  });

  test('and clients now need a password', async () => {
    expect((await post(url, { stmt: 'SELECT 1' })).status).toBe(401);
  });
});
