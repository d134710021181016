import { describe, expect, test } from 'vitest';
import { plan } from '../../../lib/plan';
import { renderCluster } from '../../../lib/render';
import { Fleet } from '../../../lib/render/fleet';
import { parseCron, parseTimeZone } from '../../../lib/spec/cron';
import { fault, faultFiles } from '../../support/fault-files';
import { butRecord, file, find, problems, render } from '../../support/render';

const cluster = (fields: any, rest: any = {}) => ({ ...rest, cluster: { exposure: 'clusterip', ...fields } });
const group = (fields: any) => cluster({}, { nodes: { data: [fields] } });
const setOf = (objects: any[]) => find(objects, 'StatefulSet').spec;
const refusals = (before: any, after: any) =>
  plan(render(before), render(after)).clusters.flatMap(({ findings }) =>
    findings.filter(({ verdict }) => verdict === 'refused').map(({ rule }) => rule),
  );

describe("what the official operator's files may hold", () => {
  test('sizes in plain bytes', () => {
    const { template, volumeClaimTemplates } = setOf(render(...fault('sizes-in-bytes')));
    expect(template.spec.containers[0].resources.limits.memory).toBe('4Gi');
    expect(volumeClaimTemplates[0].spec.resources.requests.storage).toBe('32Gi');
  });

  test('any text as nodepool, which counts as dedicated', () => {
    const { affinity } = setOf(render(...fault('nodepool-free-text'))).template.spec;
    expect(affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution).toHaveLength(1);
    expect(setOf(render(group({ nodepool: 'Shared' }))).template.spec.nodeSelector).toEqual({ cratedb: 'shared' });
    expect(problems('warning', group({ nodepool: 'general' }))).toEqual([]);
    expect(problems('warning', group({ nodepool: 'sharde' }))).toEqual([expect.stringContaining('Write shared')]);
  });

  test.for([
    {},
    { exposure: 'traefik', ssl: { certManager: { issuerRef: { name: 'ca' } } } },
    { exposure: 'gateway', gateway: { name: 'edge' }, ssl: { certManager: { issuerRef: { name: 'ca' } } } },
  ])('a host name with a final dot, with %j', (fields) => {
    const [spec] = fault('externaldns-trailing-dot');
    const named = (externalDNS: string) => render({ ...spec, cluster: { ...spec.cluster, ...fields, externalDNS } });
    expect(named(spec.cluster.externalDNS)).toEqual(named('db.example.com'));
  });
});

describe('schedules', () => {
  test('each has its own time zone', () => {
    const [spec, metadata] = fault('backup-time-zone');
    const zones = (given: any) =>
      ['backup', 'converge'].map(
        (task) => find(render(given, metadata), 'CronJob', `crate-${task}-events`).spec.timeZone,
      );
    expect(zones(spec)).toEqual(['Europe/Vienna', 'Etc/UTC']);
    expect(zones({ ...spec, tasks: { timeZone: 'Asia/Kolkata' } })).toEqual(['Europe/Vienna', 'Asia/Kolkata']);
  });

  test('time zones are those that Kubernetes takes', () => {
    const good = ['UTC', 'Etc/UTC', 'Etc/GMT+1', 'America/Argentina/Buenos_Aires', 'America/Port-au-Prince'];
    expect(good.map(parseTimeZone)).toEqual(good);
    for (const given of ['Local', '+01:00', 'PST', 'Europe/VIENNA', 'Europe/Atlantis', 1])
      expect(() => parseTimeZone(given), String(given)).toThrow(/not a time zone/);
  });

  test('one that never runs is refused', () => {
    expect(problems('error', ...fault('backup-cron-never', 'after'))).toEqual([expect.stringContaining('never runs')]);
    for (const given of ['0 2 30-31 FEB ?', '0 2 31 4,6,sep *']) expect(() => parseCron(given)).toThrow(/never runs/);
    const rare = ['0 2 29 2 *', '0 2 31 2 mon', '0 2 31 2-3 *', '0 2 31 2,3 *', '0 2 31,1 2 *', '0 2 */31 2 *'];
    expect(rare.map(parseCron)).toEqual(rare);
  });
});

describe('labels and annotations of claims', () => {
  test('reach the claim template, which stays protected from pruning', () => {
    expect(setOf(render(...fault('claim-metadata'))).volumeClaimTemplates[0].metadata).toMatchObject({
      labels: { 'example.com/backup': 'daily' },
      annotations: { 'example.com/cost-centre': 'analytics', 'kustomize.toolkit.fluxcd.io/prune': 'disabled' },
    });
    const disk = { annotations: { 'kustomize.toolkit.fluxcd.io/prune': 'enabled' } };
    expect(problems('error', group({ resources: { disk } }))).toEqual([expect.stringContaining('to keep them')]);
  });

  test('cannot be added to an existing group', () => {
    expect(refusals(group({}), group({ resources: { disk: { labels: { a: 'b' } } } }))).toEqual(['disk-changed']);
    expect(butRecord(render(group({ resources: { disk: { labels: {} } } })))).toEqual(butRecord(render(group({}))));
  });
});

describe('a digest after the version', () => {
  const [spec] = fault('image-digest');
  const pinned = (release: string, digit: string) => ({
    ...cluster({ version: `${release}@sha256:${digit.repeat(64)}` }),
    backups: false,
  });

  test('pins the image, and the tasks still know the release', () => {
    const objects = render(spec);
    expect(setOf(objects).template.spec.containers[0].image).toBe(`docker.io/library/crate:${spec.cluster.version}`);
    expect(JSON.stringify(find(objects, 'ConfigMap', 'crate-tasks-db'))).not.toContain('sha256');
  });

  test('plan judges the release, and refuses a new one with the old digest', () => {
    expect(refusals(pinned('6.3.7', 'a'), pinned('6.4.3', 'b'))).toEqual([]);
    expect(refusals(pinned('6.4.3', 'a'), pinned('6.3.7', 'b'))).toEqual(['downgrade']);
    expect(refusals(pinned('6.3.7', 'a'), pinned('6.4.3', 'a'))).toEqual(['stale-digest']);
  });
});

describe('two clusters and one backup folder', () => {
  function clashes(...files: any[]) {
    const fleet = new Fleet();
    return files.flatMap((each) => {
      const { cluster: resolved, objects } = renderCluster(each);
      return fleet.add(resolved!, objects).map(({ message }) => message);
    });
  }
  const backingUp = (namespace: string, backups: object, rest = {}) =>
    file(cluster({}, { backups, ...rest }), { namespace });
  const s3 = (basePath?: string) => ({ aws: { bucket: 'b', basePath } });
  const volume = { volume: { claimName: 'c', basePath: 'x' } };

  test('are refused, however the folder is spelt', () => {
    expect(clashes(...faultFiles('backup-path-shared'))).toEqual([expect.stringContaining('cluster data/events')]);
    expect(clashes(backingUp('a', s3()), backingUp('b', s3('/a/db/')))).toHaveLength(1);
  });

  test('but not for other folders or claims, or while one is suspended', () => {
    expect(clashes(backingUp('a', s3()), backingUp('b', s3()))).toEqual([]);
    expect(clashes(backingUp('a', volume), backingUp('b', volume))).toEqual([]);
    expect(clashes(backingUp('a', s3('x'), { suspended: true }), backingUp('b', s3('x')))).toEqual([]);
  });
});

describe("a store's private authority", () => {
  const ca = { configMapKeyRef: { name: 'company-ca', key: 'ca.crt' } };
  const store = (fields: object = {}) => ({ backups: { aws: { bucket: 'b', region: 'us-east-1', ca, ...fields } } });
  const podOf = (spec: any) => setOf(render(spec)).template.spec;

  test('is mounted where the nodes look for authorities', () => {
    const restoreSnapshot = { snapshot: 'latest', ca: { secretKeyRef: { name: 'old', key: 'pem' } } };
    const { volumes, containers } = podOf(cluster({ restoreSnapshot }, store()));
    expect(volumes.find(({ name }: any) => name === 'store-ca').projected.sources).toEqual([
      { configMap: { name: 'company-ca', items: [{ key: 'ca.crt', path: 'ca-0.pem' }] } },
      { secret: { name: 'old', items: [{ key: 'pem', path: 'ca-1.pem' }] } },
    ]);
    const { mountPath } = containers[0].volumeMounts.find(({ name }: any) => name === 'store-ca');
    expect(containers[0].env.find(({ name }: any) => name === 'SSL_CERT_DIR').value.split(':')).toContain(mountPath);
  });

  test('leaves the pods alone when it is unused, or a restore names the same one', () => {
    expect(podOf(cluster({}, store({ ca: undefined })))).toEqual(podOf(cluster({})));
    expect(podOf(cluster({ restoreSnapshot: { snapshot: 'latest', ca } }, store()))).toEqual(
      podOf(cluster({}, store())),
    );
  });

  test.for<[any, RegExp]>([
    [cluster({}, store({ ca: {} })), /needs one source/],
    [cluster({}, store({ region: undefined })), /region: is required with ca/],
    [cluster({ version: '6.2.11' }, store()), /needs CrateDB 6\.3/],
    [cluster({ version: '6.3.6' }, store()), /built-in list of public authorities.* 6\.3\.7/],
    [cluster({ version: '6.4.1' }, store()), /built-in list of public authorities.* 6\.4\.3/],
    [{ ...group({ env: { SSL_CERT_DIR: '/x' } }), ...store() }, /is set by the store's ca/],
  ])('is one error: %j', ([spec, message]) => {
    expect(problems('error', spec)).toEqual([expect.stringMatching(message)]);
  });
});
