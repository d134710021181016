import { describe, expect, test } from 'vitest';
import { plan } from '../../../lib/plan';
import { find, ids, render } from '../../support/render';

const groups = (hot = {}, cold = {}, master = {}) => ({ nodes: { master, data: [hot, { name: 'cold', ...cold }] } });
const supervised = (spec: any = groups(), version = '6.3.7') => ({ backups: false, cluster: { version }, ...spec });
const rolling = (spec: any = groups()) => supervised({ rollout: 'rolling', ...spec });
const planOf = (a: any, b: any) => plan(render(a), render(b)).clusters[0]!;
const found = (a: any, b: any) => planOf(a, b).findings.map(({ verdict, rule }) => `${verdict} ${rule}`);
const sets = (spec: any) => render(spec).filter(({ kind }) => kind === 'StatefulSet');
const hold = { hold: true };

describe('the manifests', () => {
  test('have the same pods in every mode', () => {
    const [first, ...others] = [rolling(), supervised(), rolling({ ...groups(hold), rollout: 'leaving' })].map((spec) =>
      sets(spec).map((set) => set.spec.template),
    );
    expect(others).toEqual([first, first]);
  });

  test('have nothing of the task with rolling, and no Job while suspended', () => {
    const ofRollout = (spec: any) => ids(render(spec)).flatMap((id) => /^(\w+)\/crate-rollout-/.exec(id)?.[1] ?? []);
    expect(ofRollout(rolling())).toEqual([]);
    expect(ofRollout(supervised())).toEqual(['ServiceAccount', 'Role', 'RoleBinding', 'Job', 'CronJob']);
    expect(ofRollout(supervised({ suspended: true }))).toEqual(['ServiceAccount', 'Role', 'RoleBinding']);
  });

  test('let the task write only the state ConfigMap and evictions of its own pods', () => {
    const objects = render(supervised({ nodes: { data: [{ replicas: 2 }] } }));
    const { rules } = find(objects, 'Role', 'crate-rollout-db');
    const writing = rules.filter(({ verbs }: any) => verbs.join() !== 'get');
    expect(writing.map(({ resources, resourceNames }: any) => [...resources, ...resourceNames])).toEqual([
      ['configmaps', 'crate-state-db'],
      ['pods/eviction', 'crate-data-hot-db-0', 'crate-data-hot-db-1'],
    ]);
    expect(rules.every(({ resourceNames }: any) => resourceNames.length > 0)).toBe(true);
    expect(JSON.stringify(find(objects, 'Role', 'crate-tasks-db'))).not.toContain('pods/');
  });

  test('let a node take only named variables from the ConfigMap that the task writes', () => {
    const { containers, initContainers } = sets(supervised())[0].spec.template.spec;
    const all = [...containers, ...initContainers];
    expect(JSON.stringify(all.map(({ envFrom }) => envFrom))).not.toContain('crate-state-db');
    const taken = all.flatMap(({ env = [] }) => env.flatMap(({ valueFrom }) => valueFrom?.configMapKeyRef ?? []));
    expect(taken).toEqual(
      ['CRATE_INITIAL_MASTERS', 'CRATE_CLUSTER_ID', 'CRATE_APPROVED_LINE'].map((key) => ({
        name: 'crate-state-db',
        key,
        optional: true,
      })),
    );
  });

  test('have a new Job for a patch of the pods, and a patched Job keeps its task in its name', () => {
    const jobs = (patches: object[]) => ids(render(supervised({ patches }))).filter((id) => id.startsWith('Job/'));
    const ofPods = { kind: 'StatefulSet', patch: { spec: { template: { spec: { priorityClassName: 'high' } } } } };
    const ofJob = { kind: 'Job', name: 'crate-rollout-db', patch: { spec: { backoffLimit: 3 } } };
    const [converge, rollout] = jobs([]);
    expect(jobs([ofPods])).not.toContain(rollout);
    expect(jobs([ofJob])).toEqual([converge, expect.stringMatching(/^Job\/crate-rollout-db-[0-9a-f]{10}$/)]);
    expect(jobs([ofJob])).not.toContain(rollout);
  });
});

describe('plan', () => {
  test('says of switching on only that, and the new right', () => {
    const spec = { ...groups(hold), monitoring: { alerts: true } };
    expect(planOf(rolling(spec), supervised(spec))).toMatchObject({
      changes: ['rollout: rolling → supervised'],
      restarts: [],
      findings: [{ verdict: 'warning', rule: 'eviction-granted' }],
    });
  });

  test('lets one commit upgrade all groups, with the masters last', () => {
    const { findings, restarts, changes } = planOf(supervised(), supervised(groups(), '6.4.3'));
    expect(findings).toEqual([]);
    expect(restarts.map(({ group, reasons }) => [group, ...reasons])).toEqual(
      ['hot', 'cold', 'master'].map((group) => [group, 'version 6.3.7 → 6.4.3']),
    );
    expect(changes).toEqual([
      'version: 6.3.7 → 6.4.3',
      expect.stringContaining('cannot be undone'),
      expect.stringContaining('can refuse the upgrade'),
      expect.stringContaining('one node at a time across all groups'),
    ]);
  });

  test('knows a held group from one that is only supervised', () => {
    const { restarts, changes } = planOf(supervised(), supervised(groups({}, hold), '6.4.3'));
    expect(restarts.map(({ group }) => group)).toEqual(['hot', 'master']);
    expect(changes).toContain('group cold, hold: false → true');
  });

  test('shows a window and a larger group as just that', () => {
    const rolloutWindow = { cron: '0 2 * * 6', duration: '90m' };
    expect(planOf(supervised(), supervised({ ...groups({ replicas: 4 }), rolloutWindow })).changes).toEqual([
      'group hot, replicas: 3 → 4',
      'rolloutWindow.cron: none → 0 2 * * 6',
      'rolloutWindow.duration: none → 90m',
    ]);
  });

  const leaving = (spec: any) => rolling({ ...spec, rollout: 'leaving' });
  test.for<[string, any, any, string[]]>([
    ['leaving with one group', supervised({}), rolling({}), []],
    ['leaving with several', supervised(), rolling(), ['refused rollout-left']],
    ['leaving with masters beside one group', supervised(), leaving(groups({}, hold)), ['refused rollout-left']],
    ['leaving with a partition as hold', supervised(), rolling(groups({}, hold, hold)), ['refused held-on-leaving']],
    ['leaving group by group', supervised(), leaving(groups({}, hold, hold)), []],
    ['releasing one', leaving(groups({}, hold, hold)), leaving(groups({}, {}, hold)), []],
    ['releasing two', leaving(groups({}, hold, hold)), leaving(groups()), ['refused groups-restart']],
    ['releasing the last', leaving(groups({}, {}, hold)), rolling(), []],
    ['having left while one is held', leaving(groups(hold)), rolling(groups(hold)), ['refused held-on-leaving']],
    ['leaving while suspended', supervised({ ...groups(), suspended: true }), rolling(), []],
    [
      'upgrading while suspended',
      supervised({ suspended: true }),
      supervised({}, '6.4.3'),
      ['refused upgrade-while-suspended'],
    ],
    ['reverting an upgrade', supervised(groups(), '6.4.3'), supervised(), ['refused downgrade']],
  ])('judges %s', ([, before, after, findings]) => {
    expect(found(before, after)).toEqual(findings);
  });

  test('refuses a patch that hands the groups back to Kubernetes', () => {
    const patches = [{ kind: 'StatefulSet', patch: { spec: { updateStrategy: { type: 'RollingUpdate' } } } }];
    expect(found(supervised(), supervised({ ...groups(), patches }))).toContain('refused rollout-left');
  });
});
