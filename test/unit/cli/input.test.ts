import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { cli } from '../../support/process';
import { workspace } from '../../support/workspace';

const CLEAN = `apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata:
  name: db
  namespace: data
spec:
  cluster:
    version: 6.4.3
    exposure: loadbalancer
    allowedCIDRs:
      - 10.0.2.0/24
  nodes:
    data:
      - name: hot
        replicas: 3
        resources:
          limits:
            cpu: 0.5
            memory: 4Gi
      - name: cold
        replicas: 3
        resources:
          limits:
            cpu: 0.5
            memory: 4Gi
`;
const VALUE = parse(CLEAN);
const SAVED = {
  ...VALUE,
  metadata: {
    ...VALUE.metadata,
    uid: 'b1946ac9',
    resourceVersion: '812',
    generation: 4,
    creationTimestamp: '2026-01-01T00:00:00Z',
    finalizers: ['operator.cloud.crate.io/finalizer'],
    managedFields: [{ manager: 'kopf', fieldsV1: { 'f:status': { '.': {} } } }],
    labels: { 'kustomize.toolkit.fluxcd.io/name': 'apps', 'app.kubernetes.io/instance': 'apps' },
    annotations: {
      'kubectl.kubernetes.io/last-applied-configuration': '{"spec":{}}\n',
      'operator.cloud.crate.io/last': '{}',
      'argocd.argoproj.io/tracking-id': 'apps:cloud.crate.io/CrateDB:data/db',
    },
  },
  status: { crateDBStatus: { health: 'GREEN' } },
};

const piped = (input: string) => cli(['render', '-'], { input });
const renderText = (input: string | Buffer) => workspace({ 'db.yaml': input }).cli('render', 'db.yaml');
const withUser = (name: string) =>
  `${CLEAN}  users:\n    - name: ${name}\n      password: {generate: true}\n      grants: []\n`;
const withSetting = (line: string) => CLEAN.replace('  nodes:', `    settings:\n      ${line}\n$&`);
const clean = piped(CLEAN);

test.for(
  Object.entries({
    'a byte order mark': `\ufeff${CLEAN}`,
    CRLF: CLEAN.replaceAll('\n', '\r\n'),
    'carriage returns alone': `# top\n${CLEAN}`.replaceAll('\n', '\r'),
    'no last newline': CLEAN.trimEnd(),
    'comments and trailing space': `# top {{ x }}\n${CLEAN.replaceAll('\n', '  # note \n')}`,
    'empty documents': `---\n# nothing\n---\n${CLEAN}...\n---\n---\n`,
    'anchors and merge keys': CLEAN.replace(/- name: cold[^]*/, '- <<: *hot\n        name: cold\n').replace(
      '- name: hot',
      '- &hot\n        name: hot',
    ),
    'flow style': stringify(VALUE, { collectionStyle: 'flow' }),
    'sorted keys': stringify(VALUE, { sortMapEntries: true, indentSeq: false }),
    'JSON with tabs': JSON.stringify(VALUE, null, '\t'),
    'a JSON array': JSON.stringify([VALUE]),
    'a List': stringify({ apiVersion: 'v1', kind: 'List', items: [VALUE] }),
    'kubectl get -o yaml': stringify({
      apiVersion: 'v1',
      items: [SAVED],
      kind: 'List',
      metadata: { resourceVersion: '' },
    }),
    'other units': CLEAN.replace('4Gi', '4GiB')
      .replace('4Gi\n', '4096 Mi\n')
      .replace('0.5', '500m')
      .replace('0.5', '0.50'),
    'quoted numbers': CLEAN.replace(/: ([\d.]+)$/gm, ': "$1"'),
    'LoadBalancer, and keys with nothing after them': CLEAN.replace('loadbalancer', 'LoadBalancer\n    settings:'),
  }),
)('%s gives the same bytes as the clean file', async ([, text]) => {
  expect((await clean).stdout).toContain('kind: StatefulSet');
  expect(await renderText(text)).toEqual(await clean);
});

test.for<[string, string | Buffer, RegExp]>([
  [
    'a duplicate key',
    CLEAN.replace('replicas: 3', '$&\n        replicas: 5'),
    /:16: .*replicas: is given twice, first on line 15/,
  ],
  ['two clusters with no ---', CLEAN + CLEAN, /kind: is given twice.*put --- between/],
  ['a cluster after another object with no ---', `kind: Secret\n${CLEAN}`, /kind: is given twice/],
  ['a size with no unit', CLEAN.replace('4Gi', '4'), /:19: .*limits\.memory: 4 has no unit/],
  ['a number that may be octal', CLEAN.replace('replicas: 3', 'replicas: 010'), /:15: .*octal or decimal/],
  ['yes for true', `${CLEAN}  suspended: yes\n`, /:26: .*Write true or false/],
  ['a tab', CLEAN.replace('  name: db', '\tname: db'), /:4: .*indented with a tab/],
  ['an unquoted cron', `${CLEAN}  tasks:\n    cron: */5 * * * *\n`, /:27: error/],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le'), /not UTF-8/],
  ['Latin-1', Buffer.from(`# Zoë\n${CLEAN}`, 'latin1'), /not UTF-8/],
  [
    'a merge conflict',
    CLEAN.replace(/ +version.*\n/, '<<<<<<< HEAD\n$&=======\n$&>>>>>>> main\n'),
    /:8: .*merge conflict/,
  ],
  ['a Helm value', CLEAN.replace('6.4.3', '{{ .Values.version }}'), /:8: .*Helm template/],
  ['a Helm condition', `{{- if .Values.on }}\n${CLEAN}{{- end }}\n`, /:1: .*Helm template/],
  ['a template inside a name', CLEAN.replace('name: db', 'name: db-{{ env }}'), /:4: .*placeholder/],
  ['the small operator', 'apiVersion: k8s.tlspu.com/v1\nkind: Crate\n', /"kind: Crate" operator.*docs\/takeover\.md/],
  ['a code fence', `\`\`\`yaml\n${CLEAN}\`\`\`\n`, /:1: .*code fence/],
  ['a no-break space after a key', CLEAN.replace('name: db', 'name:\u00a0db'), /:4: .*no-break space/],
  ['a no-break space as indentation', `${CLEAN}\u00a0\u00a0suspended: true\n`, /:26: .*no-break space/],
  ['a no-break space after the only key of a map', `${CLEAN}  tasks:\n    cron:\u00a0x\n`, /:27: .*no-break space/],
  ['a no-break space after a value', withUser('app\u00a0'), /:27: .*users\[0\]\.name: has a no-break space/],
  ['a no-break space before a comment', withUser('app\u00a0# ours'), /:27: .*no-break space/],
  ['a zero-width space in a value', withUser('a\u200bpp'), /:27: .*zero-width space/],
  ['a zero-width space in a key', CLEAN.replace('namespace', '\u200b$&'), /:5: .*zero-width space/],
  ['curly quotes', withUser('“app”'), /:27: .*curly quotes/],
  ['a comment that touches its value', withUser('app# ours'), /:27: .*no space before it/],
  ['an accent apart from its letter', withUser('zoe\u0308'), /:27: .*accent as a separate character/],
  ['a comma as in JSON', withUser('app,'), /:27: .*ends in a comma/],
  ['a dash for a hyphen', `${CLEAN}  backups: {aws: {bucket: my–backups}}\n`, /bucket: "my–backups" .*plain ASCII/],
  ['a comment with no space before it', `${CLEAN}  backups:\n    aws:\n      bucket: b# ours\n`, /:28: .*"#"/],
  ['yes in a setting', withSetting('stats.enabled: yes'), /stats.enabled is "yes". Write true or false/],
  ...['20,000', '20.000', '20 000', 'n/a'].map((number): [string, string, RegExp] => [
    `${number} in a setting`,
    withSetting(`stats.jobs_log_size: ${number}`),
    /stats.jobs_log_size is ".*". Write a whole number/,
  ]),
  ['prose', 'just some words', /not a cluster file/],
])('%s gets a message that names the cause', async ([, input, message]) => {
  expect(await renderText(input)).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
});

test.for(['app\u00a0', 'a\u200bpp', '“app”', 'app,', 'app# ours', 'zoe\u0308'])(
  'in quotes, the name %j is kept as it is',
  async (name) => {
    const { code, stdout } = await renderText(withUser(`"${name}"`));
    expect(code).toBe(0);
    expect(stdout).toContain(`"name": "${name}"`);
  },
);

test.for([
  ['stats.jobs_log_size: 20000.0', 'stats.jobs_log_size: 20000'],
  ['thread_pool.write.queue_size: "500.0"', 'thread_pool.write.queue_size: 500'],
  ['udc.enabled: "False"', 'udc.enabled: false'],
])('the setting %s gives the same bytes as %s', async ([typed, plain]) => {
  const expected = await renderText(withSetting(plain!));
  expect(expected.code).toBe(0);
  expect(await renderText(withSetting(typed!))).toEqual(expected);
});

test('every mistake is reported at once, with line, field, value and remedy', async () => {
  const { stderr } = await piped(
    CLEAN.replace('6.4.3', '6.10')
      .replace('/24', '/40')
      .replace('limits', 'limit')
      .replace('name: cold', '$&\n        drain: 4')
      .concat('---\n', CLEAN.replace('loadbalancer', 'traefic')),
  );
  expect(stderr.trim().split('\n')).toEqual([
    '<stdin>:8: error: spec.cluster.version: "6.10" is not a version. Write all three parts, such as 6.4.3.',
    expect.stringMatching(
      /^<stdin>:11: error: spec\.cluster\.allowedCIDRs\[0\]: "10\.0\.2\.0\/40" .* Write one from 0 to 32/,
    ),
    '<stdin>:17: error: spec.nodes.data[0].resources.limit: is not a field. Did you mean "limits"?',
    expect.stringMatching(/^<stdin>:21: error: spec\.nodes\.data\[1\]\.drain: 4 is more than the group's 3 nodes/),
    expect.stringMatching(/^<stdin>:36: error: spec\.cluster\.exposure: "traefic" .* Write traefik/),
  ]);
});

test('a number keeps its spelling where it is text', async () => {
  const { stdout } = await renderText(
    `${CLEAN}        settings: {node.attr.a: 1.10, node.attr.b: 12345678901234567890}\n`,
  );
  expect(stdout).toMatch(/node\.attr\.a: "1\.10"\n +node\.attr\.b: "12345678901234567890"/);
});

test.for([
  [
    '---\napiVersion: v1\nkind: Secret\nstringData: {password: hunter2, pin: 0123}\n',
    0,
    /:28: warning: .*Secret here is skipped/,
  ],
  ['---\nkind: Secret\nstringData:\n  password: *hunter2\n', 0, /skipped/],
  ['---\nkind: Secret\nstringData:\n  password: !hunter2\n', 1, /reads as a tag/],
  ['---\nkind: Secret\nstringData:\n  password: "hunter2\n', 1, /not valid YAML/],
  ['  users: [{name: app, password: hunter2}]\n', 1, /A secret never goes in this file/],
] as const)('a secret reaches no output: %#', async ([more, code, message]) => {
  const result = await renderText(CLEAN + more);
  expect(result).toMatchObject({ code, stderr: expect.stringMatching(message) });
  expect(result.stdout + result.stderr).not.toContain('hunter2');
});

describe('past a limit it refuses, on a small heap', () => {
  const laughs = Array.from({ length: 30 }, (_, i) => `a${i + 1}: &a${i + 1} [${`*a${i},`.repeat(9)}]`);

  test.for<[string, string, RegExp]>([
    ['size', `${CLEAN}#${'x'.repeat(3_000_000)}`, /larger than the limit of 2 MiB/],
    ['flow nesting', '['.repeat(1_000_000), /nested more than 64/],
    ['block nesting', '- '.repeat(500_000), /nested more than 64/],
    ['aliases', `a0: &a0 x\n${laughs.join('\n')}`, /repeated by aliases/],
    ['aliased text', `a: &a ${'x'.repeat(1_000_000)}\nb: [${'*a,'.repeat(1000)}]`, /repeated by aliases/],
    ['an alias in itself', 'a: &a [*a]', /contains itself/],
    ['replicas', CLEAN.replace('replicas: 3', 'replicas: 1000000000'), /from 0 to 1000/],
  ])('%s', async ([, input, message]) => {
    const result = await cli(['render', '-'], { input, env: { NODE_OPTIONS: '--max-old-space-size=96' } });
    expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
  });
});
