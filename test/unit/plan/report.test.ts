import { describe, expect, test } from 'vitest';
import { formatPlan, plan } from '../../../lib';
import { find, render } from '../../support/render';

const change = (a: any, b: any) => plan(render(a), render(b));
const password = { secretKeyRef: { name: 's', key: 'k' } };
const size = (replicas: number, accept: string[] = []) => ({ accept, nodes: { data: [{ replicas }] } });
const idOf = (result: ReturnType<typeof plan>) => result.clusters.flatMap(({ findings }) => findings)[0]!.id;

describe('harmless edits restart and refuse nothing', () => {
  test.for<[string, any]>([
    ['externalDNS: none → db.example.com', { cluster: { externalDNS: 'db.example.com' } }],
    ['user app added', { users: [{ name: 'app', password, grants: [] }] }],
    ['group hot, replicas: 3 → 7', size(7)],
    ['group hot, disk.growTo: none → 1Ti', { nodes: { data: [{ resources: { disk: { growTo: '1Ti' } } }] } }],
    ['setting stats.jobs_log_size: none → 5', { cluster: { settings: { 'stats.jobs_log_size': 5 } } }],
    ['backups.aws.bucket: none → b', { backups: { aws: { bucket: 'b' } } }],
  ])('%s', ([said, spec]) => {
    expect(change({}, spec).clusters).toMatchObject([
      { changes: expect.arrayContaining([said]), restarts: [], findings: [] },
    ]);
  });

  test('a new renderer with the same pod template', () => {
    const older = structuredClone(render());
    find(older, 'ConfigMap', 'crate-runtime-db').data['crate-control.js'] = 'older code';
    find(older, 'Job').metadata.name = 'crate-converge-db-0123456789';
    expect(plan(older, render()).clusters).toMatchObject([
      { changes: [expect.stringContaining("sidecar's code")], restarts: [], findings: [] },
    ]);
  });

  test('no edit at all, among objects that are not ours', () => {
    const foreign = { kind: 'StatefulSet', metadata: { name: 'x', labels: { 'app.kubernetes.io/name': 'db' } } };
    expect(plan([...render(), foreign, null, 'text'], render().reverse())).toEqual({ refused: false, clusters: [] });
  });
});

test('a restart names its pods in order, and its reasons', () => {
  const group = { replicas: 4, resources: { limits: { memory: '4Gi' } }, env: { KEY: 'not shown' } };
  const result = change(
    { cluster: { version: '6.3.6' } },
    { cluster: { settings: { 'node.sql.read_only': true } }, nodes: { data: [group] } },
  );
  expect(result.clusters[0]!.restarts).toEqual([
    {
      group: 'hot',
      pods: ['crate-data-hot-db-2', 'crate-data-hot-db-1', 'crate-data-hot-db-0'],
      reasons: expect.arrayContaining(['version 6.3.6 → 6.4.3', 'heap', 'env KEY', 'setting node.sql.read_only']),
      certain: true,
    },
  ]);
  expect(formatPlan(result)).toContain('group hot, limits.memory: none → 4Gi');
  expect(formatPlan(result, 'json')).not.toContain('not shown');
});

test('a held group waits, and its release is told as what may restart', () => {
  const held = { cluster: { restart: 'now' }, nodes: { data: [{ hold: true }] } };
  expect(change({}, held).clusters[0]).toMatchObject({
    restarts: [],
    changes: ['restart: none → now', 'group hot, hold: false → true', 'group hot, once released: restart requested'],
  });
  expect(formatPlan(change(held, { cluster: held.cluster }))).toContain(
    'if the group missed a change while it was held',
  );
});

describe('accept', () => {
  const id = idOf(change(size(5), size(4)));

  test('the id is stable, and lets that change through', () => {
    expect(id).toMatchInlineSnapshot(`"not-drained-101551cd23"`);
    expect(change(size(5), size(4, [id]))).toMatchObject({
      refused: false,
      clusters: [{ findings: [{ id, verdict: 'accepted' }] }],
    });
  });

  test('it lets no other change through, nor the same one in another cluster', () => {
    expect(change(size(5), size(3, [id])).clusters[0]!.findings).toMatchObject([
      { verdict: 'refused' },
      { rule: 'accept-unused' },
    ]);
    const other = { name: 'other' };
    expect(plan(render(size(5), other), render(size(4, [id]), other)).refused).toBe(true);
  });

  test('left in the file, it does not let the same change through again', () => {
    const again = change(size(5, [id]), size(4, [id]));
    expect([again.refused, idOf(again)]).toEqual([true, `${id}-2`]);
    expect(change(size(5, [id]), size(4, [id, `${id}-2`])).refused).toBe(false);
  });

  test('a removal is agreed to from outside, or by the cluster that takes its place', () => {
    const removal = plan(render(), []);
    const accept = [idOf(removal)];
    expect(formatPlan(removal)).toMatch(/data\/db: remove[^]*Refused \[cluster-removed-[^]*the file \.accept/);
    expect(plan(render(), [], { accept }).refused).toBe(false);
    expect(plan(render(), [], { accept, acceptedBefore: accept }).refused).toBe(true);
    expect(plan(render(), render({}, { name: 'renamed' })).refused).toBe(true);
    expect(plan(render(), render({ accept }, { name: 'renamed' })).refused).toBe(false);
  });
});

test('secrets show only as changed, in every format', () => {
  const spec = (secret: string) => ({
    secrets: { systemPassword: { sealedSecret: { encryptedData: secret.repeat(20) } } },
    nodes: { data: [{ env: { API_TOKEN: secret, LINK: `https://app:${secret}@example.com/?password=${secret}` } }] },
  });
  const result = change(spec('hunter22'), spec('tiger333'));
  expect(result.clusters[0]!.changes).toContain(
    'StatefulSet/crate-data-hot-db, template.spec.containers[crate].env[API_TOKEN].value: changed',
  );
  for (const format of ['text', 'markdown', 'json'] as const)
    expect(formatPlan(result, format)).not.toMatch(/hunter22|tiger333/);
});

test("render's warnings reach the plan, and count as new only once", () => {
  const [closed, open] = [{ cluster: { allowedCIDRs: ['10.0.0.0/8'] } }, { cluster: { allowedCIDRs: [] } }];
  expect(formatPlan(change(closed, open))).toMatch(/Warning from render: spec\.cluster\.allowedCIDRs: is empty/);
  const later = change(open, { ...open, ...size(5) });
  expect(later.clusters[0]!.warnings).toMatchObject([{ field: 'spec.cluster.allowedCIDRs', new: false }]);
  expect(formatPlan(later)).toContain('0 warning(s)');
});

test("a comment fits GitHub's limit, and leaves out changes before refusals", () => {
  const names = Array.from({ length: 60 }, (_, i) => `db${i}`);
  const labels = (value: string) => Object.fromEntries(names.map((name) => [`label-${name}`, value]));
  const fleet = (value: string, last: number) =>
    names.flatMap((name) =>
      render({ nodes: { data: [{ replicas: name === 'db9' ? last : 5, labels: labels(value) }] } }, { name }),
    );
  const result = plan(fleet('one', 5), fleet('two', 4));
  const comment = formatPlan(result, 'markdown');
  expect(formatPlan(result).length).toBeGreaterThan(65_536);
  expect(Buffer.byteLength(comment)).toBeLessThan(65_536);
  expect(comment).toMatch(/more line\(s\) do not fit[^]*data\/db9: update[^]*not-drained/);
});

test('a new user is shown with what its roles give it', () => {
  const roles = [{ name: 'readers', grants: [{ privileges: ['DQL'], schema: 'doc' }] }];
  const users = [{ name: 'app', password, roles: ['readers'], grants: [] }];
  expect(change({}, { roles, users }).clusters[0]).toMatchObject({
    findings: [],
    changes: expect.arrayContaining(['user app gains DQL on schema doc through the role readers']),
  });
});

test("a user's text stays text in Markdown and on a terminal", () => {
  const name = '<img src=x> **b** [l](u) `c` @team #1 | www.example.com\t$x$';
  const result = change({}, { users: [{ name, password, grants: [] }] });
  expect(formatPlan(result, 'markdown')).toContain(
    '- user \\<img src=x\\> \\*\\*b\\*\\* \\[l\\](u) \\`c\\` @&#8288;team #&#8288;1 \\| www\\.example.com \\$x\\$ added\n',
  );
  expect(formatPlan(result)).not.toContain('\t');
  expect(JSON.parse(formatPlan(result, 'json'))).toEqual(result);
});
