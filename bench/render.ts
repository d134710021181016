// Whole processes beside helm: `npm run bench:render [-- SIZE…]`. It needs helm, Git and GNU time.
// BASELINE may name the build/cli.js of an earlier release, whose render is then measured too.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { CLI, specFor, writeApp, writeChart, writeFiles } from './fleet';
import { machine, median, printTable } from './table';

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1, 100, 1000];

// With the sidecar's code in each of 1,000 clusters, helm alone would take a minute of the run.
const WORKLOADS = [
  { title: 'With `sidecar.image`', sidecar: { image: 'example/cc:1.0.0' }, sizes },
  {
    title: "By default, each cluster carries the sidecar's code",
    sidecar: {},
    sizes: sizes.filter((size) => size < 1000),
  },
];

const baseline = process.env.BASELINE && resolve(process.env.BASELINE);

const COMMANDS: Readonly<Record<string, readonly string[]>> = {
  helm: ['helm', 'template', 'fleet', 'chart'],
  'app.synth()': ['node', 'synth.js'],
  'renderApp()': ['node', 'render-app.js'],
  render: ['node', CLI, 'render', 'files'],
  ...(baseline && { 'render, baseline': ['node', baseline, 'render', 'files'] }),
  'render -o': ['node', CLI, 'render', 'files', '-o', 'fresh'],
  'render -o in Git, one changed': ['node', CLI, 'render', 'edited', '-o', 'git/rendered'],
  'render --check': ['node', CLI, 'render', 'files', '-o', 'before', '--check'],
  'plan, all changed': ['node', CLI, 'plan', 'after', '--against', 'before'],
};

/** Stock cdk8s takes time in proportion to the square of the charts, so it runs only once on a large fleet. */
function runsOf(name: string, count: number): number {
  if (count >= 1000) return name === 'app.synth()' ? 1 : 3;
  return count > 1 ? 3 : 7;
}

interface Sample {
  readonly ms: number;
  readonly mib: number;
}

function measure(command: readonly string[], cwd: string): Sample {
  rmSync(join(cwd, 'fresh'), { recursive: true, force: true });
  // With this variable, every start of Node parses a bundle of certificates.
  const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
  const started = performance.now();
  execFileSync('time', ['-f', '%M', '-o', 'peak', ...command], {
    cwd,
    env,
    maxBuffer: Infinity,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  return { ms: performance.now() - started, mib: Number(readFileSync(join(cwd, 'peak'), 'utf8')) / 1024 };
}

/** Medians of interleaved runs. */
function compare(count: number, sidecar: object): Record<string, Sample> {
  const cwd = mkdtempSync(join(tmpdir(), 'bench-'));
  writeFiles(join(cwd, 'files'), count, specFor(sidecar));
  writeFiles(join(cwd, 'grown'), count, specFor(sidecar, 4));
  writeApp(join(cwd, 'synth.js'), count, specFor(sidecar), 'app.synth()');
  writeApp(join(cwd, 'render-app.js'), count, specFor(sidecar), "renderApp(app, { output: 'fresh' })");
  writeChart(join(cwd, 'chart'), count, specFor(sidecar));
  execFileSync('node', [CLI, 'render', 'files', '-o', 'before'], { cwd, stdio: 'ignore' });
  execFileSync('node', [CLI, 'render', 'grown', '-o', 'after'], { cwd, stdio: 'ignore' });
  writeFiles(join(cwd, 'edited'), count, specFor(sidecar));
  cpSync(join(cwd, 'grown/db0.yaml'), join(cwd, 'edited/db0.yaml'));
  cpSync(join(cwd, 'before'), join(cwd, 'git/rendered'), { recursive: true });
  const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];
  for (const args of [
    ['init', '--initial-branch=main'],
    ['add', '.'],
    ['commit', '--message=Start'],
  ])
    execFileSync('git', [...identity, ...args], { cwd: join(cwd, 'git'), stdio: 'ignore' });
  const samples = new Map(Object.keys(COMMANDS).map((name) => [name, [] as Sample[]]));
  for (let round = 0; round < runsOf('helm', count); round++)
    for (const [name, taken] of samples) if (round < runsOf(name, count)) taken.push(measure(COMMANDS[name]!, cwd));
  rmSync(cwd, { recursive: true });
  return Object.fromEntries(
    [...samples].map(([name, taken]) => [
      name,
      { ms: median(taken.map(({ ms }) => ms)), mib: median(taken.map(({ mib }) => mib)) },
    ]),
  );
}

const counted = (count: number): string => count.toLocaleString('en');

const cell = ({ ms, mib }: Sample, helm: Sample): string =>
  `${ms.toFixed(0)} ms (${(ms / helm.ms).toFixed(2)}×), ${mib.toFixed(0)} MiB`;

console.log(`${machine()}, helm ${execFileSync('helm', ['version', '--template', '{{.Version}}']).toString()}\n`);
for (const { title, sidecar, sizes: counts } of WORKLOADS.filter((workload) => workload.sizes.length > 0)) {
  const results = counts.map((count) => ({ count, samples: compare(count, sidecar) }));
  const [smaller, larger] = results.filter(({ count }) => count > 1).slice(-2);
  const row = (name: string): Record<string, string> => ({
    Command: name,
    ...Object.fromEntries(
      results.map(({ count, samples }) => [
        `${counted(count)} ${count === 1 ? 'cluster' : 'clusters'}`,
        cell(samples[name]!, samples.helm!),
      ]),
    ),
    ...(smaller &&
      larger && {
        [`${counted(smaller.count)} → ${counted(larger.count)}`]: `${(larger.samples[name]!.ms / smaller.samples[name]!.ms).toFixed(1)}×`,
      }),
  });
  console.log(`${title}:\n`);
  printTable(Object.keys(COMMANDS).map(row));
}
