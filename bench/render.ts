// Whole processes beside stock cdk8s and helm: `npm run bench:render [-- SIZE…]`. It needs helm and GNU time.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CLI, specFor, writeApp, writeChart, writeFiles } from './fleet';
import { machine, median, printTable } from './table';

const WORKLOADS = {
  "Default: each cluster carries the sidecar's code": {},
  'With sidecar.image': { image: 'example/cc' },
};

const COMMANDS = {
  helm: ['helm', 'template', 'fleet', 'chart'],
  'app.synth()': ['node', 'app.js'],
  render: ['node', CLI, 'render', 'files'],
  'render -o': ['node', CLI, 'render', 'files', '-o', 'fresh'],
  'render --check': ['node', CLI, 'render', 'files', '-o', 'before', '--check'],
  'plan, all changed': ['node', CLI, 'plan', 'after', '--against', 'before'],
};

interface Sample {
  readonly ms: number;
  readonly mib: number;
}

function measure(command: readonly string[], cwd: string): Sample {
  rmSync(join(cwd, 'fresh'), { recursive: true, force: true });
  // With this variable, every start of Node parses a bundle of certificates.
  const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;
  const started = performance.now();
  execFileSync('time', ['-f', '%M', '-o', 'peak', ...command], { cwd, env, stdio: ['ignore', 'ignore', 'inherit'] });
  return { ms: performance.now() - started, mib: Number(readFileSync(join(cwd, 'peak'), 'utf8')) / 1024 };
}

/** Medians of interleaved runs. */
function compare(count: number, sidecar: object): Record<string, Sample> {
  const cwd = mkdtempSync(join(tmpdir(), 'bench-'));
  writeFiles(join(cwd, 'files'), count, specFor(sidecar));
  writeFiles(join(cwd, 'grown'), count, specFor(sidecar, 4));
  writeApp(join(cwd, 'app.js'), count, specFor(sidecar));
  writeChart(join(cwd, 'chart'), count, specFor(sidecar));
  execFileSync('node', [CLI, 'render', 'files', '-o', 'before'], { cwd });
  execFileSync('node', [CLI, 'render', 'grown', '-o', 'after'], { cwd });
  const rounds = Array.from({ length: count >= 1000 ? 3 : count > 1 ? 5 : 21 }, () =>
    Object.values(COMMANDS).map((command) => measure(command, cwd)),
  );
  rmSync(cwd, { recursive: true });
  const of = (i: number, field: keyof Sample): number => median(rounds.map((round) => round[i]![field]));
  return Object.fromEntries(Object.keys(COMMANDS).map((name, i) => [name, { ms: of(i, 'ms'), mib: of(i, 'mib') }]));
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1, 100, 1000];
console.log(`${machine()}\n`);
for (const [title, sidecar] of Object.entries(WORKLOADS)) {
  const results = sizes.map((count) => compare(count, sidecar));
  const cell = ({ ms, mib }: Sample, helm: Sample): string =>
    `${ms.toFixed(0)} ms (${(ms / helm.ms).toFixed(2)}×), ${mib.toFixed(0)} MiB`;
  const growth = (name: string): string =>
    `${(results.at(-1)![name]!.ms / (results.at(-2)?.[name]?.ms ?? NaN)).toFixed(1)}×`;
  console.log(`${title}\n`);
  printTable(
    Object.keys(COMMANDS).map((name) => ({
      Command: name,
      ...Object.fromEntries(results.map((each, i) => [`${sizes[i]} cluster(s)`, cell(each[name]!, each.helm!)])),
      [`${sizes.at(-2)} → ${sizes.at(-1)}`]: growth(name),
    })),
  );
}
