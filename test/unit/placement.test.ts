import { plan } from '../../lib/plan';
import { describe, expect, test } from 'vitest';
import { find, problems, render } from '../support/render';

const ZONE = 'topology.kubernetes.io/zone';
const AWARENESS = 'cluster.routing.allocation.awareness.attributes';

function pod(spec: object, name?: string) {
  const { metadata, spec: own } = find(render(spec), 'StatefulSet', name).spec.template;
  return { ...own, config: metadata.annotations['cloud.crate.io/crate-yml'] };
}

describe('hosts', () => {
  const groups = (hot = 3) => ({
    nodes: {
      data: [
        { name: 'hot', replicas: hot },
        { name: 'cold', replicas: 1 },
      ],
    },
  });
  const terms = (group: string): any[] =>
    pod(groups(), `crate-data-${group}-db`).affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution;

  test.each(['hot', 'cold'])('%s spreads by itself over hosts and zones, and others only break a tie', (group) => {
    const weights = terms(group).map(({ weight, podAffinityTerm: { topologyKey, labelSelector } }) => [
      weight,
      topologyKey,
      labelSelector.matchLabels['cloud.crate.io/node-name'],
    ]);
    expect(weights).toEqual([
      [100, 'kubernetes.io/hostname', group],
      [100, ZONE, group],
      [1, 'kubernetes.io/hostname', undefined],
      [1, ZONE, undefined],
    ]);
  });

  test('nothing can leave a pod waiting, and scaling changes no pod', () => {
    expect(JSON.stringify(pod(groups(), 'crate-data-hot-db'))).not.toMatch(/DoNotSchedule|requiredDuringScheduling/);
    for (const name of ['crate-data-hot-db', 'crate-data-cold-db'])
      expect(pod(groups(1), name)).toEqual(pod(groups(5), name));
  });

  test('a data node tells CrateDB its host, but crate.yml does not go by it, since older nodes have none', () => {
    const { config, containers } = pod({});
    const [, variable] = /^node\.attr\.host: "\$\{(\w+)\}"$/m.exec(config)!;
    expect(containers[0].env.find(({ name }: any) => name === variable).valueFrom.fieldRef.fieldPath).toBe(
      'spec.nodeName',
    );
    expect(config).not.toContain(AWARENESS);
  });
});

test.each([
  [{ cluster: { zoneAwareness: false } }, ['zone']],
  [{ cluster: { settings: { [AWARENESS]: 'node_name' } } }, ['host', 'zone']],
  [{ cluster: { settings: { [AWARENESS]: 'host' } } }, ['zone']],
  [{ cluster: { zoneAwareness: true } }, []],
  [{ nodes: { data: [{ replicas: 1 }] } }, []],
])('plan warns of the awareness that %j takes from the default', (spec, lost) => {
  const { findings } = plan(render(), render(spec)).clusters[0]!;
  const reasons = findings.filter(({ rule }) => rule === 'awareness-off').map(({ reason }) => reason.split(' ')[2]);
  expect(reasons.sort()).toEqual(lost);
});

describe('zones', () => {
  const data = [
    { name: 'a', zone: 'one' },
    { name: 'b', zone: 'two' },
  ];

  test("a group's zone places its pods and tells CrateDB", () => {
    const { nodeSelector, config } = pod({ nodes: { data } }, 'crate-data-b-db');
    expect(nodeSelector).toEqual({ [ZONE]: 'two' });
    expect(config).toContain('node.attr.zone: "two"');
  });

  test('masters, which place the shards, are aware of zones and need none', () => {
    const { nodeSelector, config } = pod({ nodes: { master: {}, data } }, 'crate-master-db');
    expect(config).toContain(`${AWARENESS}: "zone"`);
    expect([nodeSelector, config.includes('node.attr.zone')]).toEqual([undefined, false]);
  });

  test('a new cluster in two zones is refused until its masters are free of them', () => {
    const rules = (nodes: object) =>
      plan([], render({ nodes })).clusters.flatMap(({ findings }) => findings.map(({ rule }) => rule));
    expect(rules({ data })).toContain('masters-in-one-zone');
    expect(rules({ data, master: { replicas: 3 } })).not.toContain('masters-in-one-zone');
    expect(rules({ data: [data[0]] })).not.toContain('masters-in-one-zone');
  });

  test('crate.yml has no awareness while a group has no zone', () => {
    expect(pod({ nodes: { data: [data[0], { name: 'b' }] } }).config).not.toContain(AWARENESS);
  });

  test("zoneAwareness reads the pod's label, and no metadata address", () => {
    const spec = { platform: 'aws', cluster: { zoneAwareness: true } };
    const variable = pod(spec).containers[0].env.find(({ name }: any) => name === 'CRATE_ZONE');
    expect(variable.valueFrom.fieldRef.fieldPath).toBe(`metadata.labels['${ZONE}']`);
    expect(JSON.stringify(render(spec))).not.toContain('169.254.');
  });
});

describe('OpenShift', () => {
  const spec = { platform: 'openshift', backups: { volume: { claimName: 'backups' } } };

  test("the nodes run as the image's user, under an account that may use nonroot-v2 and nothing else", () => {
    const objects = render(spec);
    const { metadata, spec: pod } = find(objects, 'StatefulSet').spec.template;
    expect([metadata.annotations['openshift.io/required-scc'], pod.serviceAccountName]).toEqual([
      'nonroot-v2',
      'crate-nodes-db',
    ]);
    expect(pod).toMatchObject({
      automountServiceAccountToken: false,
      securityContext: { runAsUser: 1000, runAsNonRoot: true },
    });
    expect(find(objects, 'Role', 'crate-nodes-db').rules).toEqual([
      {
        apiGroups: ['security.openshift.io'],
        resources: ['securitycontextconstraints'],
        resourceNames: ['nonroot-v2'],
        verbs: ['use'],
      },
    ]);
    expect(JSON.stringify(render())).not.toMatch(/crate-nodes-db|openshift\.io/);
  });

  test('an account that a podTemplate names gets the right too', () => {
    const nodes = { data: [{ podTemplate: { spec: { serviceAccountName: 'backup-identity' } } }] };
    const { subjects } = find(render({ ...spec, nodes }), 'RoleBinding', 'crate-nodes-db');
    expect(subjects.map(({ name }: any) => name)).toEqual(['crate-nodes-db', 'backup-identity']);
  });

  test('under restricted-v2 no pod names a user or a group, and no Role grants an SCC or pod exec', () => {
    const assigned = { ...spec, openshift: { scc: 'restricted-v2' }, cluster: { imageRegistry: 'example.com/crate' } };
    const text = JSON.stringify(render(assigned).filter(({ kind }) => kind !== 'ConfigMap'));
    expect(text).toContain('"runAsNonRoot":true');
    expect(text).not.toMatch(/"(runAsUser|runAsGroup|fsGroup|privileged|pods\/exec|securitycontextconstraints)"/);
  });

  test('restricted-v2 gets a warning with the official image, which cannot start under it', () => {
    expect(problems('warning', { ...spec, openshift: { scc: 'restricted-v2' } })).toContainEqual(
      expect.stringMatching(/^spec.openshift.scc: .*cluster.imageRegistry/),
    );
  });

  test('the sysctl container is refused', () => {
    expect(problems('error', { ...spec, cluster: { memoryMapping: 'sysctl' } })).toEqual([
      expect.stringContaining('OpenShift refuses'),
    ]);
  });
});
