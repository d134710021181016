import { chmodSync, cpSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { onCallCommands } from '../../../lib/cli/on-call';
import { withPods } from '../../support/on-call';
import { attempt, cli, CLI, ROOT, until } from '../../support/process';
import { render } from '../../support/render';
import { startCli, startOnTerminal } from '../../support/running';
import { workspace } from '../../support/workspace';

/** It knows one cluster, in which a Job never gets a pod. */
const KUBECTL = `#!/bin/sh
cd "$(dirname "$0")"
case "$*" in
  *" current-context") echo eu-1 ;;
  *" create "*) cat >job.json ;;
  *" delete "*) sleep 0.3 ;;
  *" get jobs,pods "*) cat job.json ;;
  *" get events "*) echo "{\\"kind\\": \\"Event\\", \\"metadata\\": {}, \\"message\\": \\"exceeded quota $$\\"}" ;;
  *" get "*) cat live.json ;;
  *" exec "*) echo exec >>calls; while [ "$1" != -- ]; do shift; done; shift; exec "$@" ;;
esac
echo "$*" | head -n 1 >>calls`;

/** It answers each statement alike, except that one lasts until it has been looked for, and one breaks its connection. */
const CURL = `#!/bin/sh
body=$(cat); printf '%s\\n' "$body" >>sent
case "$body" in
  *forever*) for _ in $(seq 600); do grep -q sys.jobs sent && exit 52; sleep 0.1; done ;;
  *broken*) echo 'curl: (52) Empty reply from server' >&2; exit 52 ;;
esac
echo '{"cols": ["n"], "rows": [[9223372036854775807]], "rowcount": 1}'`;

function withKubectl(objects = render()) {
  const { cwd, read } = workspace({
    kubectl: KUBECTL,
    curl: CURL,
    calls: '',
    sent: '',
    'live.json': { items: withPods(objects) },
  });
  for (const program of ['kubectl', 'curl']) chmodSync(join(cwd, program), 0o755);
  return {
    sent: () => read('sent'),
    env: { PATH: cwd + delimiter + process.env.PATH },
    calls: () => read('calls').trim().split('\n'),
  };
}

const DELETED = /delete job crate-converge-db-now-\w+ --cascade=foreground/;

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
  ['SIGHUP', 129],
] as const)('%s removes the Job, and every call has the context', async (signal, code) => {
  const { env, calls } = withKubectl();
  const command = startCli(['converge', 'db', '-n', 'data', '--context', 'prod'], env);
  await command.sees(/exceeded quota/);
  command.signal(signal);
  expect(await command.ended()).toEqual({ code, output: expect.stringContaining('error: Interrupted.') });
  expect(calls().at(-1)).toMatch(DELETED);
  expect(calls().filter((call) => !call.startsWith('--namespace=data --context=prod '))).toEqual([]);
});

test('a command names the context and the environment before its first change, and stays with that context', async () => {
  const { env, calls } = withKubectl(render({}, { environment: 'prod' }));
  const command = startCli(['converge', 'db', '-n', 'data'], env);
  await command.sees(/exceeded quota/);
  command.signal();
  expect((await command.ended()).output).toMatch(/^data\/db, environment prod, kubectl context eu-1\.\n/);
  expect(calls().filter((call) => !call.includes(' --context=eu-1 '))).toEqual([
    '--namespace=data config current-context',
  ]);
});

test('a second Ctrl-C does not stop the removal, and neither does a reader that leaves', async () => {
  const twice = withKubectl();
  const command = startCli(['converge', 'db'], twice.env);
  await command.sees(/exceeded quota/);
  command.signal();
  await command.sees(/cleaning up/);
  command.signal();
  expect([(await command.ended()).code, twice.calls().at(-1)]).toEqual([130, expect.stringMatching(DELETED)]);

  const piped = withKubectl();
  const unread = startCli(['converge', 'db'], piped.env);
  await unread.sees(/exceeded quota/);
  unread.closeStderr();
  expect([(await unread.ended()).code, piped.calls().at(-1)]).toEqual([141, expect.stringMatching(DELETED)]);
});

test.runIf(process.platform === 'linux' && existsSync('/usr/bin/script'))(
  'the prompt keeps the lines of a string, and Ctrl-C also discards what was pasted after a statement',
  async () => {
    const { env, sent } = withKubectl();
    const prompt = startOnTerminal(['sql', 'db'], env);
    await prompt.sees(/db> /);
    prompt.type('SELECT forever;\nDROP TABLE t;\n');
    await until('the statement', () => sent().includes('forever'), 60);
    prompt.type('\x03');
    await prompt.sees(/Killed the statement[^]*db> /);
    prompt.type("SELECT 'a \n\nb';\n\\q\n");
    expect((await prompt.ended()).code).toBe(0);
    expect(sent()).toContain("SELECT 'a \\n\\nb'");
    expect(sent()).not.toContain('DROP');
  },
);

test('a script takes one exec, through which each statement arrives whole and once', async () => {
  const { env, calls, sent } = withKubectl();
  const statements = ['SELECT 1', `SELECT '${'é\\ $x %s\n\x1e'.repeat(20_000)}'`, 'SELECT 3', 'SELECT broken'];
  const { code, stderr } = await cli(['sql', 'db'], { env, input: [...statements, 'SELECT 5'].join(';') });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/Statement 4 of 5.*curl: \(52\) Empty reply/)]);
  const arrived = sent().trim().split('\n');
  expect(arrived.map((body) => JSON.parse(body).stmt.replace(/\n\/\* cdk8s.*$/, ''))).toEqual(statements);
  expect(calls().map((call) => /\b(config|get|exec)\b/.exec(call)![0])).toEqual(['config', 'get', 'exec']);
});

test('JSON is one object on standard output, with exact numbers, also after a failure', async () => {
  const { env } = withKubectl();
  const ran = await cli(['sql', 'db', '--format', 'json', '-c', 'SELECT 1', '-c', 'SELECT 2'], { env });
  expect([JSON.parse(ran.stdout).results.length, ran.stdout]).toEqual([2, expect.stringContaining('775807')]);
  const failed = await cli(['backup', 'db', '--format', 'json'], { env });
  expect([failed.code, JSON.parse(failed.stdout)]).toEqual([
    1,
    { namespace: 'default', name: 'db', error: expect.stringContaining('has no backups') },
  ]);
});

test.each([
  [['sql', 'data/db'], 'Write NAME --namespace NAMESPACE'],
  [['sql', 'db'], 'There is no statement to run'],
  [['backup', 'db', '--timeout', '0'], 'a whole number of seconds'],
  [['restore', 'db'], 'Give --table, or --missing'],
  [['restore', 'db', '--table', 'a', '--table', 'b'], 'one table at a time'],
  [['snapshots', 'db', '--format', 'yaml'], 'text, json'],
])('%j is refused before kubectl asks a cluster', async (args, message) => {
  const { env, calls } = withKubectl();
  expect(await cli(args, { env })).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  expect(calls().filter((call) => call && !call.endsWith('config current-context'))).toEqual([]);
});

test('a missing kubectl is named', async () => {
  const { stderr } = await attempt(process.execPath, [CLI, 'snapshots', 'db'], { env: { PATH: workspace().cwd } });
  expect(stderr).toBe('error: kubectl is not on the PATH. Install it.\n');
});

test('render does not load these commands, and they do not load the renderer', async () => {
  const withOnly = (bundle: string) => {
    const { cwd } = workspace();
    for (const path of ['package.json', 'build/cli.js', 'build/runtime', bundle])
      cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
    return (...args: string[]) => attempt('node', [join(cwd, 'build/cli.js'), ...args]);
  };
  const [renderer, onCall] = [withOnly('build/program.js'), withOnly('build/on-call.js')];
  expect((await renderer('render', join(ROOT, 'examples/cluster.yaml'))).code).toBe(0);
  expect((await renderer('sql', '--help')).stderr).toContain('on-call.js');
  for (const command of onCallCommands())
    expect((await onCall(command.name(), '--help')).stdout).toContain(`Usage: cdk8s-cratedb ${command.name()}`);
});
