import { describe, expect, test } from 'vitest';
import { find, problems, render } from '../support/render';

const ZONE = 'topology.kubernetes.io/zone';
const AWARENESS = 'cluster.routing.allocation.awareness.attributes';

function pod(spec: object, name?: string) {
  const { metadata, spec: own } = find(render(spec), 'StatefulSet', name).spec.template;
  return { ...own, config: metadata.annotations['cloud.crate.io/crate-yml'] };
}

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

  test('awareness is off while a group has no zone', () => {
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

  test('no pod names a user or a group, and no Role grants pod exec', () => {
    const text = JSON.stringify(render(spec).filter(({ kind }) => kind !== 'ConfigMap'));
    expect(text).toContain('"runAsNonRoot":true');
    expect(text).not.toMatch(/"(runAsUser|runAsGroup|fsGroup|privileged|pods\/exec)"/);
  });

  test('the sysctl container is refused', () => {
    expect(problems('error', { ...spec, cluster: { memoryMapping: 'sysctl' } })).toEqual([
      expect.stringContaining('OpenShift refuses'),
    ]);
  });
});
