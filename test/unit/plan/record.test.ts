import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatPlan, plan } from '../../../lib';
import { loadDocuments } from '../../../lib/base/yaml/load';
import { toYamlStream } from '../../../lib/base/yaml/write';
import { expectRendered, objectsIn } from '../../../lib/output/rendered';
import { renderCluster } from '../../../lib/render';
import { rebuildFrom, remember } from '../../../lib/render/record';
import { BASES } from '../../support/field-values';
import { objectsUnder, RELEASED } from '../../support/released';
import { butRecord, file, find, render } from '../../support/render';
import { knobs, SEED, specOf } from '../../support/specs';

const recordOf = (objects: any[]) => find(objects, 'ConfigMap', 'crate-file-db');
const textOf = (objects: any[]): string => recordOf(objects).data['cluster.yaml'];
const planOf = (before: any[], after: any[]) => plan(before, after).clusters[0]!;
const unchecked = (before: any[], after: any[]) =>
  planOf(before, after)
    .findings.filter(({ rule }) => rule === 'unchecked')
    .map(({ reason }) => reason)
    .join('\n');

function edited(objects: any[], edit: (copy: any[]) => unknown) {
  const copy = JSON.parse(JSON.stringify(objects));
  edit(copy);
  return copy;
}

const withText = (objects: any[], text: string) =>
  edited(objects, (copy) => (recordOf(copy).data['cluster.yaml'] = text));
const backups = (aws: object = {}, more: object = {}) => ({ backups: { aws: { bucket: 'b', ...aws } }, ...more });
const allSecrets = (objects: any[]) =>
  edited(objects, (copy) =>
    find(copy, 'Role').rules.push({ apiGroups: [''], resources: ['secrets'], verbs: ['list'] }),
  );

describe('the record', () => {
  test('is the file, without its SQL and extra objects', () => {
    const spec = {
      nodes: { data: [{ resources: { disk: { size: '2048Gi' } }, replicas: 5 }] },
      migrations: { files: { 'V1__a.sql': 'CREATE TABLE t (a INT)' } },
      schedules: [{ name: 'check', cron: '0 * * * *', sql: 'SELECT true' }],
      extraObjects: [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'own' } }],
    };
    expect(textOf(render(spec))).toMatchInlineSnapshot(`
      "metadata:
        name: db
      spec:
        cluster:
          version: "6.4.3"
        migrations: {}
        nodes:
          data:
            - replicas: 5
              resources:
                disk:
                  size: "2Ti"
        schedules:
          - cron: "0 * * * *"
            name: check
      "
    `);
  });

  test.for([false, true])('holds no secret, and plan takes none for a patch (suspended: %s)', (suspended) => {
    const env = [{ name: 'API_TOKEN', value: 'hunter2' }];
    const spec = {
      cluster: { license: 'hunter2', settings: { fdw: { secret: 'hunter2' } } },
      nodes: {
        data: [
          {
            env: { DB_PASSWORD: 'hunter2', LINK: 'https://app:hunter2@example.com' },
          },
        ],
      },
      tasks: { podTemplate: { spec: { containers: [{ name: 'task', env }] } } },
    };
    const objects = render({ ...spec, suspended });
    expect(textOf(objects)).toContain('DB_PASSWORD');
    expect(textOf(objects)).not.toContain('hunter2');
    expect(unchecked([], objects)).not.toContain('StatefulSet');
    const later = render({ ...spec, createNamespace: true });
    expect(unchecked(objects, later)).toBe('');
    expect(planOf(objects, later).changes.join('\n')).not.toMatch(/hunter2|StatefulSet/);
  });

  test('restarts no pod and starts no Job when it alone changes', () => {
    const [before, after] = [render(), render({ cluster: { rebuildDelaySeconds: 600 } })];
    expect(butRecord(after)).toEqual(butRecord(before));
    expect(JSON.stringify(butRecord(after))).not.toContain('crate-file-');
    expect(planOf(before, after)).toMatchObject({ changes: ['rebuildDelaySeconds: none → 600'], findings: [] });
  });

  test('of any file gives the same objects again', () => {
    fc.assert(
      fc.property(knobs.map(specOf), (spec) => {
        const { cluster, objects } = renderCluster(file(spec));
        fc.pre(cluster !== undefined && !/podTemplate|patches|extraObjects/.test(JSON.stringify(spec)));
        expect(plan([], objects).clusters[0]!.differences).toEqual([]);
      }),
      { seed: SEED, numRuns: 60 },
    );
  });

  test('cannot be patched', () => {
    const patches = [{ kind: 'ConfigMap', name: 'crate-file-db', patch: { data: { 'cluster.yaml': '{}' } } }];
    expect(() => render({ patches })).toThrow(/records the cluster file/);
  });
});

describe('what is not done twice', () => {
  const copyOf = (objects: readonly any[]) => edited([...objects], () => undefined);
  const specs = [
    ...fc.sample(knobs.map(specOf), { seed: SEED, numRuns: 120 }),
    ...BASES,
    { nodes: { data: [{ env: { DB_PASSWORD: 'hunter2' } }] } },
    { extraObjects: [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'own' } }] },
  ];
  const renderings = specs.map((spec) => renderCluster(file(spec))).filter(({ cluster }) => cluster);

  test('a render knows what its record gives', () => {
    const known = renderings.filter(({ rebuilt }) => rebuilt);
    expect(known.length).toBeGreaterThan(10);
    for (const { objects, rebuilt } of known) expect(rebuilt).toEqual(rebuildFrom(copyOf(objects)));
  });

  test.for([
    ['a patch', allSecrets],
    ['an edited record', (objects: any[]) => withText(objects, textOf(render({ createNamespace: true })))],
  ] as const)('which does not hide %s', ([, edit]) => {
    const { objects, rebuilt } = renderCluster(file());
    const changed = edit([...objects]);
    remember(changed, rebuilt);
    expect(unchecked([], changed)).not.toBe('');
    expect(plan([], changed)).toEqual(plan([], copyOf(changed)));
  });

  test('a document that is as its record gives reads as if it were parsed, and so does any other', () => {
    for (const { objects } of renderings.slice(0, 30)) {
      const text = Buffer.concat(toYamlStream(allSecrets([...objects]))).toString();
      const known = new Map<string, unknown[]>();
      expectRendered([text], known);
      expect(known.size).toBeGreaterThan(10);
      expect(JSON.stringify([...objectsIn('file', text, known)])).toBe(JSON.stringify(loadDocuments(text)));
    }
  });
});

describe('nothing hides', () => {
  const [before, after] = [render(backups({ keep: 7 })), render(backups({ keep: 14 }))];

  test('a JSON patch behind a field', () => {
    expect(planOf(before, after).changes).toEqual(['backups.aws.keep: 7 → 14']);
    expect(planOf(before, allSecrets(after)).changes).toEqual([
      'backups.aws.keep: 7 → 14',
      expect.stringMatching(/^Role\/crate-tasks-db, rules.*verbs: \[list\]/),
    ]);
  });

  test.for([
    [false, true],
    [true, true],
    [true, false],
  ])('a field or a patch behind a suspension (%s to %s)', ([from, to]) => {
    const patches = [{ kind: 'CronJob', name: 'crate-backup-db', patch: { spec: { suspend: true } } }];
    const sides = [
      render(backups({}, { suspended: from })),
      render(backups({ cron: '* 2 * * *' }, { suspended: to, patches })),
    ] as const;
    expect(planOf(...sides).changes).toEqual(
      expect.arrayContaining([
        'backups.aws.cron: 0 2 * * * → * 2 * * *',
        'CronJob/crate-backup-db, spec.suspend: none → true',
      ]),
    );
    expect(unchecked(...sides)).toContain('spec.suspend');
  });

  test('a field behind a record that was kept as it was', () => {
    const lying = withText(after, textOf(before));
    expect(planOf(before, lying).changes).toContain('ConfigMap/crate-tasks-db, data.config.json.backup.keep: 7 → 14');
    expect(unchecked(before, lying)).toContain('backup.keep: 14');
  });

  test('a field behind a record that names another value', () => {
    const lying = withText(render(backups({ keep: 1 })), textOf(after));
    expect(planOf(before, lying).changes.join('\n')).toContain('backup.keep: 7 → 1');
  });

  test('a removed CronJob behind a record that claims a suspension', () => {
    const lying = withText(before, textOf(render(backups({ keep: 7 }, { suspended: true })))).filter(
      ({ metadata }: any) => metadata.name !== 'crate-backup-db',
    );
    expect(planOf(before, lying).objects.removed).toEqual(['CronJob/crate-backup-db']);
    expect(unchecked(before, lying)).toContain('StatefulSet/crate-data-hot-db');
  });

  test.for(['{', 'spec: {cluster: {version: 6.4.3, retired: true}}', '- 1', ''])(
    'a change behind the record %j, which cannot be read',
    (text) => {
      const broken = withText(render(backups({ keep: 1 })), text);
      const { changes, findings } = planOf(before, broken);
      expect(changes).toContain('ConfigMap/crate-tasks-db, data.config.json.backup.keep: 7 → 1');
      expect(findings.map(({ rule }) => rule)).toEqual(expect.arrayContaining(['backups-shortened', 'unchecked']));
      expect(unchecked(withText(before, text), after)).toBe('');
    },
  );

  test.for(['0.1.0', '0.2.0'])('a change on top of a folder of %s', (release) => {
    const stored = objectsUnder(join(RELEASED, release, 'rendered/data/smallest'));
    const spec = { cluster: { version: '6.4.1' }, nodes: { data: [{ replicas: 1 }] } };
    const text = formatPlan(plan(stored, allSecrets(render(spec, { name: 'smallest' }))));
    expect(text).toMatch(/spec\.replicas: 3 → 1[^]*Refused \[not-drained/);
    expect(text).toMatch(/unchecked.*Role\/crate-tasks-smallest/);
    expect(text).not.toMatch(/cluster\.yaml|\.js:/);
  });
});

test('one more item of a long list is shown by itself', () => {
  const ranges = (length: number) => ({
    cluster: { allowedCIDRs: Array.from({ length }, (_, i) => `10.0.${i}.0/24`) },
  });
  expect(planOf(render(ranges(40)), render(ranges(41))).changes).toEqual([
    'allowedCIDRs: 40 unchanged → 40 unchanged, 10.0.40.0/24',
  ]);
});
