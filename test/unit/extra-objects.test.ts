import { describe, expect, test } from 'vitest';
import { clusterOf } from '../../lib/kube/names';
import { find, ids, problems, render } from '../support/render';

const extra = (kind: string, fields: any = {}, metadata: any = {}) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name: 'own', ...metadata },
  ...fields,
});
const podPatch = (spec: object) => ({ spec: { template: { spec } } });

describe('extraObjects', () => {
  test("an object keeps what the user wrote, and gets the cluster's namespace and owner", () => {
    const labels = { 'app.kubernetes.io/name': 'grafana' };
    const given = extra('Thing', { apiVersion: 'example.com/v1', spec: { list: [], text: '${X}' } }, { labels });
    const object = find(render({ extraObjects: [given] }), 'Thing');
    expect(object).toMatchObject({ ...given, metadata: { namespace: 'data', labels } });
    expect([clusterOf(object), object.metadata.labels['cloud.crate.io/prune']]).toEqual([
      { namespace: 'data', name: 'db' },
      'db',
    ]);
  });

  test('a Namespace comes first, has no namespace, and is never pruned', () => {
    const [{ kind, metadata }] = render({ extraObjects: [extra('Namespace')] });
    expect([kind, metadata.namespace, metadata.labels['cloud.crate.io/prune']]).toEqual([
      'Namespace',
      undefined,
      undefined,
    ]);
    expect(metadata.annotations['argocd.argoproj.io/sync-options']).toBe('Prune=false,Delete=false');
  });

  test("the user's own Job is not held to the rules of the tasks", () => {
    const job = extra('Job', {
      apiVersion: 'batch/v1',
      ...podPatch({ restartPolicy: 'Never', containers: [{ name: 'a', image: 'a' }] }),
    });
    expect(problems('warning', { extraObjects: [job] })).toEqual(problems('warning', {}));
  });

  test.for([
    [[extra('Secret', { stringData: { a: 'hunter2' } })], /\[0\]\.stringData: would put a secret in Git/],
    [[extra('Secret', { data: { a: 'hunter2' } })], /\[0\]\.data: would put a secret in Git/],
    [[extra('List', { items: [extra('Secret', { data: { a: 'hunter2' } })] })], /is a list of objects/],
    [[{ kind: 'ConfigMap', metadata: { name: 'a' } }], /apiVersion: is required/],
    [[{ apiVersion: 'v1', kind: 'ConfigMap' }], /metadata: is required/],
    [[extra('ConfigMap', {}, { name: '../a' })], /metadata\.name: .* not valid/],
    [[extra('ConfigMap', {}, { name: 'crate-state-db' })], /is rendered already/],
    [[extra('ConfigMap'), extra('ConfigMap', {}, { namespace: 'data' })], /\[1\].* twice/],
    [[extra('ConfigMap', { data: { a: 1 } })], /\[0\]\.data\.a: must be text/],
  ] as const)('%j is refused', ([extraObjects, message]) => {
    const errors = problems('error', { extraObjects });
    expect(errors).toEqual([expect.stringMatching(message)]);
    expect(errors.join()).not.toContain('hunter2');
  });
});

describe('patches', () => {
  test("a Service's ports merge by number, and only the named Service changes", () => {
    const patch = { spec: { ports: [{ port: 5432, appProtocol: 'postgresql' }] } };
    const objects = render({ patches: [{ kind: 'Service', name: 'crate-db', patch }] });
    expect(find(objects, 'Service', 'crate-db').spec.ports).toMatchObject([
      { name: 'http' },
      { name: 'psql', appProtocol: 'postgresql' },
    ]);
    expect(objects.filter(({ metadata }) => !/^crate-(file-)?db$/.test(metadata.name))).toEqual(
      render().filter(({ metadata }) => !/^crate-(file-)?db$/.test(metadata.name)),
    );
  });

  test('a patched Job gets a new name, since Kubernetes cannot change one', () => {
    const job = find(
      render({ patches: [{ kind: 'Job', name: 'crate-converge-db', patch: { spec: { backoffLimit: 3 } } }] }),
      'Job',
    );
    expect(job.spec.backoffLimit).toBe(3);
    expect(job.metadata.name).not.toBe(find(render(), 'Job').metadata.name);
  });

  test('one patch may complete another, and amounts get the spelling of the API server', () => {
    const crate = {
      name: 'crate',
      volumeMounts: [{ name: 'x', mountPath: '/x' }],
      resources: { limits: { cpu: 1.5 } },
    };
    const patches = [{ containers: [crate] }, { volumes: [{ name: 'x', emptyDir: {} }] }].map((spec) => ({
      kind: 'StatefulSet',
      patch: podPatch(spec),
    }));
    expect(find(render({ patches }), 'StatefulSet').spec.template.spec.containers[0].resources.limits.cpu).toBe(
      '1500m',
    );
    expect(problems('error', { patches: patches.slice(0, 1) })).toEqual([
      expect.stringMatching(
        /^spec\.patches\[0\]\.patch\.spec\.template\.spec\.containers: in the StatefulSet crate-data-hot-db/,
      ),
    ]);
  });

  test('suspending does not fail on a patch of the objects that it removes', () => {
    const patches = [{ kind: 'CronJob', patch: { spec: { startingDeadlineSeconds: 60 } } }];
    expect(ids(render({ suspended: true, patches }))).toEqual(ids(render({ suspended: true })));
  });

  test.for([
    [{ kind: 'service', patch: {} }, /kind: "service" matches no object.*Write Service/],
    [{ kind: 'Service', name: 'crate-bd', patch: {} }, /name: "crate-bd" matches no Service.*Write crate-db/],
    [{ kind: 'Secret', patch: { stringData: { a: 'b' } } }, /stringData: would put a secret in Git/],
    [{ kind: 'Role', name: 'crate-tasks-db', patch: { metadata: { name: 'other' } } }, /another object/],
    [{ kind: 'Role', name: 'crate-tasks-db', patch: { $patch: 'delete' } }, /another object/],
    [{ kind: 'Role', name: 'crate-tasks-db', patch: { metadata: { labels: null } } }, /plan and status find it/],
    [{ kind: 'StatefulSet', patch: { spec: { replicas: 1 } } }, /Use the group's replicas/],
    [{ kind: 'ConfigMap', name: 'crate-tasks-db', patch: { data: { 'config.json': '' } } }, /belongs to the tasks/],
    [
      { kind: 'Service', name: 'crate-db', patch: { spec: { sesionAffinity: 'None' } } },
      /patch\.spec\.sesionAffinity: .*Did you mean/,
    ],
    [{ kind: 'Service', name: 'crate-db', patch: { spec: { ports: [{ name: 'x' }] } } }, /entry with no port/],
  ] as const)('%j is refused', ([patch, message]) => {
    expect(problems('error', { patches: [patch] })).toEqual([expect.stringMatching(message)]);
  });
});

describe('backups.volume.size', () => {
  test("renders the claim that the nodes mount, which is neither pruned nor one of the nodes' disks", () => {
    const objects = render({ backups: { volume: { size: '100GiB', storageClass: 'nfs' } } });
    const { metadata, spec } = find(objects, 'PersistentVolumeClaim', 'crate-backups-db');
    expect(spec).toMatchObject({
      accessModes: ['ReadWriteMany'],
      storageClassName: 'nfs',
      resources: { requests: { storage: '100Gi' } },
    });
    expect([metadata.labels['cloud.crate.io/prune'], metadata.labels['app.kubernetes.io/component']]).toEqual([
      undefined,
      'backups',
    ]);
    expect(metadata.annotations['kustomize.toolkit.fluxcd.io/prune']).toBe('disabled');
    expect(find(objects, 'StatefulSet')).toEqual(
      find(render({ backups: { volume: { claimName: 'crate-backups-db' } } }), 'StatefulSet'),
    );
  });

  test('without it, the claim has to be named', () => {
    expect(problems('error', { backups: { volume: {} } })).toEqual([expect.stringMatching(/claimName: is required/)]);
  });
});
