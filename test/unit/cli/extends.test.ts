import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { App, Chart } from 'cdk8s';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse, parseAllDocuments, stringify } from 'yaml';
import { CrateDb, loadClusterFile } from '../../../lib';
import { ClusterFiles, linesOf } from '../../../lib/input/files';
import { cliInProcess } from '../../support/in-process';
import { cli, ROOT } from '../../support/process';
import { workspace } from '../../support/workspace';

const BASE = `metadata:
  namespace: data
spec:
  cluster:
    version: 6.4.3
    exposure: clusterip
  nodes:
    data:
      - name: hot
        replicas: 3
      - name: cold
        replicas: 2
`;
const NOT_REVIEWED = expect.stringMatching(/^warning: nothing was reviewed.*\n$/);
const CHILD = 'extends: ../base/db.yaml\nmetadata: {name: db}\n';
const secret = (name: string) => ({ secretKeyRef: { name, key: 'k' } });

/** The spec of a child merged into that of its base, and what was said of it. */
function merged(base: object, child: object | string) {
  const text = `extends: base.yaml\n${typeof child === 'string' ? child : stringify({ spec: child })}`;
  const { cwd } = workspace({ 'base.yaml': stringify({ spec: base }), 'child.yaml': text });
  const file = join(cwd, 'child.yaml');
  const [entry] = new ClusterFiles().entries(file, text);
  const lines = linesOf(file, entry!.problems).map((line) => line.replaceAll(`${cwd}/`, ''));
  return { spec: entry!.cluster?.spec as any, lines };
}

describe('merging', () => {
  test("a disk inherits the base's autoGrow, and can change or remove it", () => {
    const withDisk = (disk: object) => ({ nodes: { data: [{ name: 'hot', resources: { disk } }] } });
    const diskOf = (disk: object) =>
      merged(withDisk({ size: '64Gi', autoGrow: { upTo: '1Ti' } }), withDisk(disk)).spec.nodes.data[0].resources.disk;
    expect(diskOf({ size: '8Gi' })).toEqual({ size: '8Gi', autoGrow: { upTo: '1Ti' } });
    expect(diskOf({ autoGrow: { upTo: '2Ti' } })).toEqual({ size: '64Gi', autoGrow: { upTo: '2Ti' } });
    expect(diskOf({ autoGrow: null })).toEqual({ size: '64Gi' });
  });

  test('maps merge, groups, users and roles merge by name, and other lists are replaced', () => {
    const base = {
      cluster: { version: '6.4.3', allowedCIDRs: ['10.0.0.0/8'] },
      nodes: { data: [{ replicas: 3, javaOptions: ['-a'] }, { name: 'cold' }] },
      users: [{ name: 'a', password: secret('a'), grants: [{ privileges: ['DML'] }] }],
      roles: [{ name: 'r', roles: ['x'] }],
    };
    const child = {
      cluster: { allowedCIDRs: ['192.0.2.0/24'] },
      nodes: { data: [{ name: 'new' }, { name: 'cold', replicas: 1 }, { name: 'hot', javaOptions: ['-b'] }] },
      users: [{ name: 'b' }, { name: 'a', grants: [{ privileges: ['DQL'] }] }],
      roles: [{ name: 'r', grants: [] }],
    };
    expect(merged(base, child)).toEqual({
      lines: [],
      spec: {
        cluster: { version: '6.4.3', allowedCIDRs: ['192.0.2.0/24'] },
        nodes: {
          data: [{ name: 'hot', replicas: 3, javaOptions: ['-b'] }, { name: 'cold', replicas: 1 }, { name: 'new' }],
        },
        users: [{ name: 'a', password: secret('a'), grants: [{ privileges: ['DQL'] }] }, { name: 'b' }],
        roles: [{ name: 'r', roles: ['x'], grants: [] }],
      },
    });
  });

  test('a field that takes text or a map can go from one to the other', () => {
    const bucket = (value: unknown) => ({ backups: { aws: { bucket: value } } });
    expect(merged(bucket('b'), bucket(secret('b'))).spec).toEqual(bucket(secret('b')));
    expect(merged(bucket(secret('b')), bucket('b')).spec).toEqual(bucket('b'));
  });

  test('a setting is the same one, dotted or nested', () => {
    const base = { cluster: { settings: { stats: { enabled: true, jobs_log_size: 5 }, 'a.b': 1, 'a.c': 2 } } };
    const { spec } = merged(base, { cluster: { settings: { 'stats.enabled': false, a: null } } });
    expect(spec.cluster.settings).toEqual({ 'stats.enabled': false, 'stats.jobs_log_size': 5 });
    expect(merged(base, { cluster: { settings: { 'a.b': 2, a: { b: 3 } } } }).lines).toEqual([
      expect.stringContaining('is set twice'),
    ]);
  });

  test("null removes the base's value, and stays in a patch where the base has none", () => {
    const base = { backups: { volume: { claimName: 'b' } }, tasks: { podTemplate: { spec: { a: 1 } } } };
    const { spec } = merged(base, { backups: null, tasks: { podTemplate: { spec: { a: null, b: null } } } });
    expect(spec).toEqual({ tasks: { podTemplate: { spec: { b: null } } } });
  });

  test.for([
    ['spec:\n  users:\n  # - name: b\n', /^child\.yaml:3: error: spec\.users: has nothing after it/],
    ['spec:\n  users: []\n', /^child\.yaml:3: error: spec\.users: is empty, but this list is merged by name/],
  ] as const)('%j could mean two things, and is refused', ([child, message]) => {
    expect(merged({ users: [{ name: 'a' }] }, child)).toEqual({ lines: [expect.stringMatching(message)] });
  });

  test('accept and restoreSnapshot are never inherited, not even in part', () => {
    const base = { accept: ['x'], cluster: { restoreSnapshot: { snapshot: 'old', tables: ['t'] } } };
    const { spec, lines } = merged(base, { accept: null });
    expect(spec).toEqual({ cluster: {} });
    expect(lines).toEqual([
      expect.stringMatching(/^base\.yaml:2: warning: spec\.accept: is never inherited/),
      expect.stringMatching(/^base\.yaml:5: warning: spec\.cluster\.restoreSnapshot: is never inherited/),
    ]);
    const own = { accept: ['y'], cluster: { restoreSnapshot: { snapshot: 'new' } } };
    expect(merged(base, own).spec).toEqual(own);
  });
});

describe('schedules and lifecycle rules', () => {
  const schedule = (name: string) => ({ name, cron: '5 * * * *', sql: 'REFRESH TABLE t' });
  const rule = (table: string, after = '7d') => ({ table, column: 'day', steps: [{ after, drop: true }] });
  const base = { schedules: [schedule('a'), schedule('b')], lifecycle: [rule('t'), rule('iot.t')] };

  test('merge by name and by table, however that is spelt, and steps are replaced', () => {
    const steps = [{ after: '30d', optimize: true }];
    const child = {
      schedules: [schedule('c'), { name: 'b', cron: '0 0 * * *' }],
      lifecycle: [rule('iot.T'), { table: 'doc."t"', steps }],
    };
    expect(merged(base, child)).toEqual({
      lines: [],
      spec: {
        schedules: [schedule('a'), { ...schedule('b'), cron: '0 0 * * *' }, schedule('c')],
        lifecycle: [{ ...rule('doc."t"'), steps }, rule('iot.t'), rule('iot.T')],
      },
    });
  });

  test('null removes one, and null or [] for the list removes all', () => {
    const child = { schedules: [{ name: 'a', sql: null }], lifecycle: [{ table: 'iot.t', steps: null }] };
    expect(merged(base, child)).toEqual({ lines: [], spec: { schedules: [schedule('b')], lifecycle: [rule('t')] } });
    expect(merged(base, { schedules: null, lifecycle: [] })).toEqual({ lines: [], spec: { lifecycle: [] } });
  });

  test.for([
    ['spec:\n  lifecycle:\n  - table: iot.x\n    steps: null\n', /^child\.yaml:5: error: .*no such entry/],
    ['spec:\n  lifecycle:\n  - table: iot.t\n    steps:\n', /^child\.yaml:5: error: .*has nothing after it/],
  ] as const)('%j is a slip, and is refused', ([child, message]) => {
    expect(merged(base, child)).toEqual({ lines: [expect.stringMatching(message)] });
  });

  const example = async (name: string, side: string) => {
    const { stdout } = await cliInProcess(['render', join(ROOT, 'test/fixtures/faults', name, side), '--resolved']);
    return parse(stdout);
  };

  test("an environment that adds one keeps the base's", async () => {
    const { schedules } = (await example('env-schedule-replaces-base', 'after')).spec;
    const { lifecycle } = (await example('env-lifecycle-replaces-base', 'after')).spec;
    expect(schedules.map(({ name }: any) => name)).toEqual(['rollup', 'tidy']);
    expect(lifecycle.map(({ table }: any) => table)).toEqual(['iot.readings', 'iot.other']);
  });

  test("what a file's list replaced under 0.2.0 does not begin to delete unreviewed", async () => {
    const own = { schedules: [schedule('tidy')], lifecycle: [rule('iot.other', '90d')] };
    const purge = { ...schedule('purge'), sql: 'DELETE FROM iot.hourly' };
    const repo = workspace({
      'base/db.yaml':
        BASE + stringify({ spec: { schedules: [purge], lifecycle: [rule('iot.t')] } }).slice('spec:\n'.length),
      'prod/db.yaml': CHILD + stringify({ spec: own }),
      'as-it-was.json': { metadata: { name: 'db', namespace: 'data' }, spec: { ...parse(BASE).spec, ...own } },
    });
    expect((await repo.cli('render', 'as-it-was.json', '-o', 'out')).code).toBe(0);
    const { code, stderr } = await repo.cli('render', 'prod', '-o', 'out');
    const refused = stderr.match(/(?<=Refused \[)[a-z-]+(?=-\w{10}\])/g)!.sort();
    expect([code, refused]).toEqual([2, ['drops-more', 'sql-destroys']]);
  });
});

describe('paths stay inside the repository', () => {
  const OUTSIDE = /error: (extends|spec\.migrations\.path): .*leads out of the Git repository/;
  const withSql = (path: string) =>
    `metadata: {name: db}\nspec: {cluster: {version: 6.4.3}, migrations: {path: ${path}}}`;

  test.for<[string, string | undefined, [string, string]?]>([
    ['extends', undefined],
    ['a base that extends', 'extends: cluster.yaml'],
    ['migrations.path', withSql('../other/sql')],
    ['a link to a base', 'extends: link.yaml', ['../other/base.yaml', 'link.yaml']],
    ['a link to a folder', withSql('sql'), ['../other/sql', 'sql']],
    ['a link to SQL', withSql('.'), ['../other/sql/V1__a.sql', 'V1__a.sql']],
  ])('%s does not leave it', async ([, text, link]) => {
    const top = workspace(text ? { 'repo/own.yaml': text } : {});
    cpSync(join(ROOT, 'test/fixtures/faults/extends-outside-repo'), top.cwd, { recursive: true });
    if (link) symlinkSync(link[0], join(top.cwd, 'repo', link[1]));
    await top.git('init', 'repo');
    const path = text ? 'repo/own.yaml' : 'repo/cluster.yaml';
    expect(await top.cli('render', path)).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(OUTSIDE) });
    expect(() => loadClusterFile(join(top.cwd, path))).toThrow(OUTSIDE);
  });

  test("a construct's migrations do not leave that of the working directory", () => {
    const path = workspace({ 'V1__a.sql': 'CREATE TABLE t (id INT)' }).cwd;
    const repo = workspace({ '.git/HEAD': '' });
    process.chdir(repo.cwd);
    onTestFinished(() => process.chdir(ROOT));
    const props = { cluster: { version: '6.4.3' }, migrations: { path } };
    expect(() => new CrateDb(new Chart(new App(), 'db'), 'db', props)).toThrow(/leads out of the Git repository/);
  });
});

describe('null and access', () => {
  const cluster = (fields: object) => ({ cluster: fields });
  const user = (fields: object) => ({ users: [{ name: 'a', ...fields }] });
  const internal = { 'networking.gke.io/load-balancer-type': 'Internal' };
  const ranges = 'service.beta.kubernetes.io/load-balancer-source-ranges';
  const ssl = { keystore: secret('k'), nodeToNode: true, allowPlaintext: true };
  const traefik = { exposure: 'traefik', traefik: { terminateTls: {} } };
  const clients = { networkPolicy: { clients: [{ namespace: 'app' }] } };

  test.for<[object, object, string]>([
    [cluster({ allowedCIDRs: ['10.0.0.0/8'] }), cluster({ allowedCIDRs: null }), 'more addresses'],
    [cluster({ exposure: 'clusterip' }), cluster({ exposure: null }), 'a load balancer'],
    [cluster({ service: { type: 'ClusterIP' } }), cluster({ service: null }), 'a load balancer'],
    [cluster({ service: { annotations: internal } }), cluster({ service: null }), 'more addresses'],
    [
      cluster({ service: { annotations: { [ranges]: '10.0.0.0/8' } } }),
      cluster({ service: { annotations: { [ranges]: null } } }),
      'more addresses',
    ],
    [cluster({ service: { loadBalancerClass: 'a' } }), cluster({ service: null }), 'may be public'],
    [
      cluster({ exposure: 'traefik', traefik: { entryPoints: { http: 'inner' } } }),
      cluster({ traefik: null }),
      'default listener',
    ],
    [cluster({ ssl }), cluster({ ssl: null }), 'without TLS'],
    [cluster({ ssl }), cluster({ ssl: { nodeToNode: null } }), 'without a certificate'],
    [cluster(traefik), cluster({ traefik: null }), 'without TLS'],
    [clients, { networkPolicy: null }, 'every pod'],
    [clients, { networkPolicy: { clients: null } }, 'every pod'],
    [{ networkPolicy: { clients: [] } }, { networkPolicy: null }, 'every pod'],
    [{ networkPolicy: { clients: [], exposureFrom: [] } }, { networkPolicy: { exposureFrom: null } }, 'the exposure'],
    [{ extraObjects: [{ kind: 'NetworkPolicy' }] }, { extraObjects: null }, 'keeps clients out'],
    [{ platform: 'openshift', openshift: { scc: 'restricted-v2' } }, { openshift: null }, 'wider constraint'],
    [cluster({ settings: { node: { sql: { read_only: true } } } }), cluster({ settings: null }), 'do more'],
    [
      { nodes: { data: [{ settings: { 'auth.host_based.config.5.method': 'cert' } }] } },
      { nodes: { data: [{ settings: { auth: null } }] } },
      'do more',
    ],
  ])('over %j, %j is refused', ([base, child, effect]) => {
    const message = new RegExp(`^child\\.yaml:\\d+: error: \\S+: null cannot remove .*${effect}`);
    expect(merged(base, child)).toEqual({ lines: [expect.stringMatching(message)] });
  });

  test.for<[object, object]>([
    [user({ grants: [] }), { users: null }],
    [user({ password: secret('a') }), user({ password: null })],
    [{ roles: [{ name: 'r', grants: [] }] }, { roles: [{ name: 'r', grants: null }] }],
    [cluster({ allowedCIDRs: ['10.0.0.0/8'] }), cluster({ exposure: 'clusterip', allowedCIDRs: null })],
    [cluster({ exposure: 'loadbalancer' }), cluster({ exposure: null })],
    [cluster({ service: { annotations: internal } }), cluster({ exposure: 'clusterip', service: null })],
    [
      cluster({ service: { annotations: { ...internal, a: 'b' } } }),
      cluster({ service: { annotations: { a: null } } }),
    ],
    [cluster({ ssl }), cluster({ ssl: { allowPlaintext: null, keystore: null, certManager: {} } })],
    [cluster(traefik), cluster({ traefik: null, ssl })],
    [{ extraObjects: [{ kind: 'ConfigMap' }] }, { extraObjects: null }],
    [{ networkPolicy: true }, clients],
    [{ networkPolicy: false }, { networkPolicy: null }],
    [{ monitoring: { namespace: 'm' } }, { monitoring: { namespace: null } }],
  ])('over %j, %j opens nothing', ([base, child]) => {
    const { spec, lines } = merged(base, child);
    expect(lines).toEqual([]);
    expect(JSON.stringify(spec)).not.toContain('null');
  });

  test.for([
    ['grants: [{privileges: [DQL], schema: iot}]', 'grants: [{privileges: [DQL], schema: null}]'],
    ['grants: [{privileges: [DQL], table: a.b}]', 'grants: [{privileges: [DQL], table: null}]'],
    ['grants: null', 'grants: null'],
    ['grants: []', 'grants: null'],
    ['roles: []', 'grants: null'],
  ])('over %s, %s does not become a wider grant', async ([base, child]) => {
    const user = (fields: string) => `  users: [{name: a, password: {secretKeyRef: {name: a, key: k}}, ${fields}}]\n`;
    const repo = workspace({ 'base/db.yaml': BASE + user(base!), 'dev/db.yaml': `${CHILD}spec:\n${user(child!)}` });
    expect(await repo.cli('render', 'dev')).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^dev.db\.yaml:4: error: spec\.users\[0\]\.grants/m),
    });
  });
});

describe('files', () => {
  const names = (stdout: string) =>
    parseAllDocuments(stdout).flatMap((each) =>
      each.get('kind') === 'StatefulSet' ? each.getIn(['metadata', 'name']) : [],
    );

  test.for([[['.']], [['base/db.yaml', 'dev/db.yaml', 'mid.yaml']], [['dev']]])(
    'of %j, no base is rendered, though it is whole',
    async ([paths]) => {
      const repo = workspace({
        'base/db.yaml': BASE.replace('namespace: data', 'name: whole'),
        'mid.yaml': 'extends: base/db.yaml\nspec: {nodes: {data: [{name: cold, replicas: 4}]}}',
        'dev/db.yaml': CHILD.replace('base/db', 'mid'),
      });
      const { code, stdout, stderr } = await repo.cli('render', ...paths!);
      expect([code, stderr, names(stdout)]).toEqual([0, NOT_REVIEWED, ['crate-data-hot-db', 'crate-data-cold-db']]);
      expect(stdout).toContain('replicas: 4');
    },
  );

  test('a running cluster that becomes a base is not removed without a word', async () => {
    const repo = workspace({ 'base/db.yaml': BASE.replace('namespace: data', 'name: whole') });
    await repo.cli('render', '.', '-o', 'out');
    repo.write('dev/db.yaml', CHILD);
    expect(await repo.cli('render', '.', '-o', 'out')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^base.db\.yaml: note: .* is a base[^]*Refused \[cluster-removed/),
    });
  });

  test('an error names the file and the line that the value came from', async () => {
    const repo = workspace({
      'base/db.yaml': BASE.replace('replicas: 2', 'replicas: many').replace('replicas: 3', 'replicas: overridden'),
      'mid.yaml': 'extends: base/db.yaml\nspec:\n  platform: mars\n',
      'dev/db.yaml': `extends: ../mid.yaml\nspec:\n  nodes:\n    data:\n      - {name: cold, hold: 7}\n      - replicas: 1\nmetadata: {}\n`,
    });
    expect((await repo.cli('render', '.')).stderr.trimEnd().split('\n')).toEqual([
      expect.stringMatching(/^mid\.yaml:3: error: spec\.platform: .*\(Inherited by dev.db\.yaml\.\)$/),
      expect.stringMatching(/^base.db\.yaml:12: error: spec\.nodes\.data\[1\]\.replicas: "many"/),
      expect.stringMatching(/^dev.db\.yaml:5: error: spec\.nodes\.data\[1\]\.hold: /),
      expect.stringMatching(/^dev.db\.yaml:7: error: metadata\.name: is required/),
    ]);
  });

  test.for<[Record<string, string | object>, RegExp]>([
    [{ 'a.yaml': 'extends: b.yaml' }, /^a\.yaml:1: error: extends: the base b\.yaml does not exist/],
    [{ 'a.yaml': 'extends: a.yaml' }, /^a\.yaml:1: error: extends: makes a cycle: a\.yaml → a\.yaml/],
    [{ 'a.yaml': 'extends: b.yaml', 'b.yaml': '\nextends: ./a.yaml' }, /^b\.yaml:2: .* a\.yaml → b\.yaml → a\.yaml/],
    [{ 'a.yaml': 'extends: [b.yaml]' }, /must be the path of one file/],
    [{ 'a.yaml': 'extends:' }, /must be the path of one file/],
    [{ 'a.yaml': 'extends: https://git.example.com/b.yaml' }, /must be a path from this file's folder/],
    [{ 'a.yaml': 'extends: ..\\b.yaml' }, /with "\/" between its parts/],
    [{ 'a.yaml': 'extends: b', 'b/c.txt': '' }, /b is not a file/],
    [{ 'a.yaml': 'extends: b.yaml', 'b.yaml': '# soon\n' }, /the base b\.yaml holds no cluster/],
    [{ 'a.yaml': 'extends: b.yaml', 'b.yaml': 'kind: Secret' }, /the base b\.yaml holds no cluster/],
    [{ 'a.yaml': 'extends: b.yaml', 'b.yaml': `${BASE}---\n${BASE}` }, /holds 2 documents/],
    [{ 'a.yaml': 'extends: b.yaml', 'b.yaml': 'spec:\n\tcluster: {}' }, /^b\.yaml:2: error: .*tab/],
    [
      { 'a.yaml': 'extends: b.yaml\nmetadata: {name: db}', 'b.yaml': BASE.replace('namespace: ', 'namespace:\u00a0') },
      /^b\.yaml:2: error: metadata: has a no-break space/,
    ],
    [
      { 'a.yaml': 'extends: b.yaml\nspec: {users: [{name: a}]}', 'b.yaml': `${BASE}  users: {name: b}` },
      /^b\.yaml:13: error: spec\.users: must be a list/m,
    ],
    [{ 'a.yaml': 'extends: b.yaml', 'b.yaml': Buffer.from([0xff, 0xfe]) }, /b\.yaml is not UTF-8/],
    [
      Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`${i}.yaml`, `extends: ${i + 1}.yaml`])),
      /more than 16 bases/,
    ],
  ])('%j fails with its cause', async ([files, message]) => {
    expect(await workspace(files).cli('render', '.')).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });

  test('a linked file finds its base from where it really is, and standard input from the current folder', async () => {
    const repo = workspace({ 'base/db.yaml': BASE, 'dev/db.yaml': CHILD });
    symlinkSync('dev/db.yaml', join(repo.cwd, 'link.yaml'));
    const expected = await repo.cli('render', 'dev/db.yaml');
    expect(names(expected.stdout)).toHaveLength(2);
    expect(await repo.cli('render', 'link.yaml')).toEqual(expected);
    expect(await cli(['render', '-'], { cwd: join(repo.cwd, 'dev'), input: CHILD })).toEqual(expected);
  });

  test('a file that inherits both its name and its backups is warned of', async () => {
    const base = `${BASE.replace('namespace: data', 'name: db')}  backups: {aws: {bucket: b, region: r}}\n`;
    const repo = workspace({ 'base.yaml': base, 'a.yaml': 'extends: base.yaml' });
    expect((await repo.cli('render', 'a.yaml')).stderr).toMatch(/^a\.yaml:1: warning: .*same folder of the store/);
    repo.write('a.yaml', 'extends: base.yaml\nspec: {backups: {aws: {basePath: a}}}');
    expect((await repo.cli('render', 'a.yaml')).stderr).toEqual(NOT_REVIEWED);
  });

  test('--resolved prints a file that renders the same, and TypeScript gives those objects too', async () => {
    const child = `${CHILD}spec: {cluster: {restart: 1.10}, nodes: {data: [{name: cold, replicas: null}]}}`;
    const repo = workspace({ 'base/db.yaml': BASE, 'dev/db.yaml': child });
    const { stdout: resolved } = await repo.cli('render', '--resolved', '.');
    expect(parse(resolved)).toEqual({
      metadata: { name: 'db', namespace: 'data' },
      spec: {
        cluster: { version: '6.4.3', exposure: 'clusterip', restart: '1.10' },
        nodes: { data: [{ name: 'hot', replicas: 3 }, { name: 'cold' }] },
      },
    });
    const { stdout } = await repo.cli('render', '.');
    expect((await cli(['render', '-'], { input: resolved })).stdout).toBe(stdout);

    const chart = new Chart(new App(), 'chart');
    new CrateDb(chart, 'other', loadClusterFile(join(repo.cwd, 'dev/db.yaml')));
    expect(chart.toJson()).toEqual(parseAllDocuments(stdout).map((each) => each.toJS()));
    repo.write('base/db.yaml', BASE.replace('6.4.3', 'latest'));
    expect(() => loadClusterFile(join(repo.cwd, 'dev/db.yaml'))).toThrow(/base.db\.yaml:5: error: spec\.cluster\.ver/);
  });
});
