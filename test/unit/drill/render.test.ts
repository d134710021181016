import { App, Chart, Testing } from 'cdk8s';
import { describe, expect, test } from 'vitest';
import { CrateDb } from '../../../lib';
import { RECOMMENDED_VERSION } from '../../../lib/spec/version';
import { find, ids, problems, render } from '../../support/render';

const secret = (name: string) => ({ secretKeyRef: { name, key: 'k' } });
const aws = { bucket: 'b', region: 'eu-west-1', accessKeyId: 'id', secretAccessKey: secret('s3') };
const login = (name: string) => ({ clientId: name, clientEmail: name, privateKeyId: name, privateKey: secret(name) });
const gcs = { bucket: 'b', projectId: 'p', ...login('writer') };
const drilled = (drill: object = {}, spec: object = {}) => render({ backups: { aws, drill }, ...spec });
const podOf = (objects: any[]) => find(objects, 'CronJob', 'crate-drill-db').spec.jobTemplate.spec.template;
const configOf = (objects: any[]) => JSON.parse(find(objects, 'ConfigMap', 'crate-tasks-db').data['config.json']);
const secretsOf = (objects: any[], role: string) =>
  find(objects, 'Role', role).rules.flatMap((rule: any) => (rule.resources[0] === 'secrets' ? rule.resourceNames : []));

describe('the objects', () => {
  test('a drill adds an account and a CronJob, and restarts nothing', () => {
    const [plain, objects] = [render({ backups: { aws } }), drilled()];
    expect(ids(objects).filter((id) => !ids(plain).includes(id) && !id.startsWith('Job/'))).toEqual([
      'ConfigMap/crate-runtime-db.drill',
      ...['ServiceAccount', 'Role', 'RoleBinding', 'CronJob'].map((kind) => `${kind}/crate-drill-db`),
    ]);
    expect(find(objects, 'StatefulSet')).toEqual(find(plain, 'StatefulSet'));
    expect(configOf(plain)).not.toHaveProperty('drill');
  });

  test('the construct gives the same CronJob', () => {
    const drill = { cron: '0 6 * * *', queries: ['SELECT true'], resources: { disk: { size: '5Gi' } } };
    const chart = new Chart(new App(), 'chart', { namespace: 'data' });
    new CrateDb(chart, 'db', {
      metadata: { name: 'db' },
      cluster: { version: RECOMMENDED_VERSION },
      backups: { aws, drill },
    });
    expect(find(Testing.synth(chart), 'CronJob', 'crate-drill-db').spec).toEqual(
      find(drilled(drill), 'CronJob', 'crate-drill-db').spec,
    );
  });

  test('no selector of the cluster takes its pod', () => {
    const objects = drilled({}, { monitoring: { podMonitor: true } });
    const selectors = objects.flatMap(({ spec }) => spec?.selector ?? spec?.podSelector ?? []);
    const { labels } = podOf(objects).metadata;
    expect(selectors.length).toBeGreaterThan(5);
    for (const selector of selectors) expect(labels).not.toMatchObject(selector.matchLabels ?? selector);
  });

  test("it reads only its own login, which the other tasks cannot, and only the task has the API's token", () => {
    const objects = drilled({ credentials: { accessKeyId: 'reader', secretAccessKey: secret('reader') } });
    expect(secretsOf(objects, 'crate-drill-db')).toEqual(['reader']);
    expect(secretsOf(objects, 'crate-tasks-db')).not.toContain('reader');
    const { automountServiceAccountToken, initContainers } = podOf(objects).spec;
    expect(automountServiceAccountToken).toBe(false);
    expect(JSON.stringify(initContainers)).not.toMatch(/api-access|secretKeyRef|envFrom/);
  });

  test("the tasks' podTemplate stays out of it, and an account of its own podTemplate gets its rights", () => {
    const tasks = { podTemplate: { spec: { serviceAccountName: 'mighty' } } };
    expect(podOf(drilled({}, { tasks })).spec.serviceAccountName).toBe('crate-drill-db');
    const objects = drilled({ podTemplate: { spec: { serviceAccountName: 'cloud' } } });
    expect(find(objects, 'RoleBinding', 'crate-drill-db').subjects.map(({ name }: any) => name)).toContain('cloud');
  });

  test('on OpenShift it may run as user 1000, or takes the user that is assigned', () => {
    const objects = drilled({}, { platform: 'openshift' });
    expect(podOf(objects).metadata.annotations['openshift.io/required-scc']).toBe('nonroot-v2');
    expect(podOf(objects).spec.securityContext.runAsUser).toBe(1000);
    expect(find(objects, 'Role', 'crate-drill-db').rules.at(-1).resourceNames).toEqual(['nonroot-v2']);
    const assigned = drilled({}, { platform: 'openshift', openshift: { scc: 'restricted-v2' } });
    expect(podOf(assigned).spec.securityContext).not.toHaveProperty('runAsUser');
  });

  test("its node trusts the store's authority", () => {
    const ca = { configMapKeyRef: { name: 'ca', key: 'k' } };
    const { initContainers, volumes } = podOf(render({ backups: { aws: { ...aws, ca }, drill: {} } })).spec;
    const folder = initContainers[0].env.find(({ name }: any) => name === 'SSL_CERT_DIR').value.split(':')[0];
    const { name } = initContainers[0].volumeMounts.find(({ mountPath }: any) => mountPath === folder);
    expect(volumes.find((each: any) => each.name === name).projected.sources[0].configMap.name).toBe('ca');
  });

  test('its disk can hold all data disks, unless a size is given', () => {
    const data = [{ resources: { disk: { size: '10Gi', growTo: '20Gi', count: 2 } } }, { name: 'cold', replicas: 1 }];
    const size = (drill: object) =>
      podOf(drilled(drill, { nodes: { master: {}, data } })).spec.volumes[0].ephemeral.volumeClaimTemplate.spec
        .resources;
    expect(size({}).requests.storage).toBe('152Gi');
    expect(size({ resources: { disk: { size: '7Gi' } } }).requests.storage).toBe('7Gi');
  });

  test("queries are data, and never part of the node's script", () => {
    const query = "SELECT '$(reboot) `x` ${HOME}' <> ''";
    const objects = drilled({ queries: [`${query}\n`] });
    expect(configOf(objects).drill.queries).toEqual([query]);
    expect(podOf(objects)).toEqual(podOf(drilled()));
    // The kubelet would expand these.
    expect(podOf(objects).spec.initContainers[0].command[2]).not.toMatch(/\$[$(]/);
  });

  test('a suspended cluster runs none', () => {
    expect(find(drilled({}, { suspended: true }), 'CronJob')).toBeUndefined();
  });
});

test.each([
  [{ drill: {} }, 'spec.backups.drill: has no backups'],
  [{ gcs, drill: {} }, 'spec.backups.drill.credentials: is required with gcs'],
  [{ gcs, drill: { credentials: {} } }, 'spec.backups.drill.credentials: is required with gcs'],
  [
    { gcs, drill: { credentials: { ...login('reader'), privateKey: secret('writer') } } },
    'privateKey: is that of the backups',
  ],
  [{ gcs, drill: { credentials: { privateKey: secret('reader') } } }, 'lacks clientId, clientEmail, privateKeyId'],
  [{ aws, drill: { credentials: { accountKey: secret('a') } } }, 'credentials.accountKey: does not apply to aws'],
  [{ aws, drill: { queries: [' '] } }, 'spec.backups.drill.queries[0]: is empty'],
  [{ aws, drill: { tables: ['a.b.c'] } }, 'spec.backups.drill.tables[0]: "a.b.c" is not a table name'],
  [{ aws, drill: { resources: { heap: '2Gi' } } }, 'spec.backups.drill.resources.heap: 2Gi leaves the JVM no room'],
  [
    { aws, drill: { podTemplate: { spec: { hostNetwork: true } } } },
    'spec.backups.drill.podTemplate.spec.hostNetwork: would let',
  ],
  [{ aws, drill: { podTemplate: { spec: { priority: 'high' } } } }, 'spec.backups.drill.podTemplate.spec.priority'],
  [
    { aws, drill: { podTemplate: { metadata: { labels: { 'app.kubernetes.io/component': 'cratedb' } } } } },
    'changes the label',
  ],
])('%j is refused', (backups, words) => {
  expect(problems('error', { backups })).toEqual([expect.stringContaining(words)]);
});

test('GCS takes a login of its own, and S3 without keys is warned of', () => {
  const { options } = configOf(render({ backups: { gcs, drill: { credentials: login('reader') } } })).drill.store;
  expect(options).toMatchObject({ bucket: 'b', base_path: 'data/db', private_key: { name: 'reader' } });
  expect(problems('warning', { backups: { aws: { bucket: 'b' }, drill: {} } })).toContainEqual(
    expect.stringContaining('spec.backups.drill: has no keys'),
  );
});
