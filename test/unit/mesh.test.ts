import { expect, test } from 'vitest';
import { plan } from '../../lib';
import { find, render } from '../support/render';

const OUT = {
  labels: { 'sidecar.istio.io/inject': 'false', 'istio.io/dataplane-mode': 'none' },
  annotations: { 'linkerd.io/inject': 'disabled' },
};

test('every pod that runs CrateDB asks the meshes to stay out, and a task does not', () => {
  const objects = render({ nodes: { master: {}, data: [{}] }, backups: { volume: { claimName: 'b' }, drill: {} } });
  const sets = objects.filter(({ kind }) => kind === 'StatefulSet').map(({ spec }) => spec.template);
  const drill = find(objects, 'CronJob', 'crate-drill-db').spec.jobTemplate.spec.template;
  expect([...sets, drill].map(({ metadata }) => metadata)).toMatchObject([OUT, OUT, OUT]);
  expect(JSON.stringify(find(objects, 'Job').spec.template.metadata)).not.toMatch(/inject|dataplane/);
});

test.for([
  ['labels', 'sidecar.istio.io/inject', 'true'],
  ['labels', 'istio.io/dataplane-mode', 'ambient'],
  ['annotations', 'linkerd.io/inject', 'enabled'],
] as const)("a group's %s can set %s to %s, which plan refuses until it is accepted", ([field, key, value]) => {
  const meshed = render({ nodes: { data: [{ [field]: { [key]: value } }] } });
  expect(find(meshed, 'StatefulSet').spec.template.metadata[field][key]).toBe(value);
  expect(plan(render(), meshed).clusters[0]!.findings).toMatchObject([
    { rule: 'trust-added', verdict: 'refused', reason: expect.stringContaining('trusted as the superuser') },
  ]);
});
