// Each live command and task in the lab, in turns with what it cannot be faster than:
// `npm run bench:commands -- 6.4.1 1,10`, where the last argument gives the cluster's sizes as multiples of the usual one.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { quoted } from '../sidecar/shared/sql';
import { CLI } from './fleet';
import { execSql, inNamespace, kubectl, output } from './lab';
import { Site, USUAL } from './site';
import { machine, median, printTable } from './table';

const [version = '6.4.1', scales = '1,10'] = process.argv.slice(2);
const site = new Site(version);

// Node would read that file at each start, and kubectl does not.
delete process.env.NODE_EXTRA_CA_CERTS;

const WAIT_SECONDS = 60;
const SCRIPT_STATEMENTS = 50;

/** Does something once, and gives the seconds that count. */
type Timer = () => Promise<number>;

const timed =
  (action: () => Promise<unknown>): Timer =>
  async () => {
    const start = performance.now();
    await action();
    return (performance.now() - start) / 1000;
  };

const command = (name: string, ...args: string[]): Timer => timed(() => site.command(name, ...args));

/** Runs the Job of a CronJob. It gives the seconds from `kubectl create` until its log's first line, and until it is complete. */
async function runJob(cronJob: string, program?: readonly string[]): Promise<{ start: number; whole: number }> {
  const { spec } = JSON.parse(await kubectl(['get', 'cronjob', cronJob, '-o', 'json'])).spec.jobTemplate;
  if (program) Object.assign(spec.template.spec.containers[0], { command: program, args: [] });
  const began = Date.now();
  const name = `bench-${began}`;
  const job = { apiVersion: 'batch/v1', kind: 'Job', metadata: { name }, spec };
  await kubectl(['create', '--validate=false', '-f', '-'], JSON.stringify(job));
  await kubectl(['wait', `job/${name}`, '--for=condition=complete', '--timeout=180s']);
  const whole = (Date.now() - began) / 1000;
  const [stamp = ''] = (await kubectl(['logs', `job/${name}`, '--timestamps'])).split(' ');
  await kubectl(['delete', 'job', name]);
  return { start: (Date.parse(stamp) - began) / 1000, whole };
}

/** A task's own pod, in which Node only prints a line. */
const emptyJob = (): ReturnType<typeof runJob> => runJob('crate-converge-db', ['node', '-p', '1']);

const task =
  (cronJob: string): Timer =>
  async () =>
    (await runJob(cronJob)).whole;

/** The copy is dropped when the time has been taken. */
const restoring =
  (timer: Timer): Timer =>
  async () => {
    const seconds = await timer();
    await site.sql('DROP TABLE t_again');
    return seconds;
  };

let newestSnapshot = '';

const ownSnapshot = timed(async () => (newestSnapshot = await site.snapshot('ALL')));
const ownRestore = timed(() =>
  site.sql(
    `RESTORE SNAPSHOT ${quoted(site.repository, newestSnapshot)} TABLE t
     WITH (wait_for_completion = true, table_rename_replacement = 't_again')`,
  ),
);
const podStart: Timer = async () => (await emptyJob()).start;

interface Case {
  readonly name: string;
  readonly ours: Timer;
  readonly beside: readonly [words: string, timer: Timer];
  readonly runs: number;
  /** The seconds that it should stay within, given those of its yardstick. */
  readonly target?: (yardstick: number) => number;
}

const EXEC = ['`kubectl exec`', timed(() => execSql('SELECT 1'))] as const;
const EMPTY_JOB = ['an empty Job', async (): Promise<number> => (await emptyJob()).whole] as const;

/** Those that only read come first, since the others add snapshots. */
const CASES: readonly Case[] = [
  { name: '`sql -c`', ours: command('sql', '-c', 'SELECT 1'), beside: EXEC, runs: 7, target: (exec) => 2 * exec },
  {
    name: `\`sql\`, ${SCRIPT_STATEMENTS} statements`,
    ours: command('sql', '-c', 'SELECT 1;'.repeat(SCRIPT_STATEMENTS)),
    beside: EXEC,
    runs: 1,
  },
  {
    name: '`snapshots`',
    ours: command('snapshots'),
    beside: ['`kubectl exec` of the query', timed(() => execSql('SELECT name, state, tables FROM sys.snapshots'))],
    runs: 3,
  },
  { name: '`status`', ours: command('status'), beside: EXEC, runs: 3 },
  {
    name: '`plan --live`',
    ours: timed(() => output('node', [CLI, 'plan', site.unapplied, '--against', site.applied, '--live'])),
    beside: EXEC,
    runs: 3,
  },
  {
    name: '`converge`, nothing to do',
    ours: command('converge'),
    beside: ["a pod's start", podStart],
    runs: 3,
    target: (start) => start + 1,
  },
  {
    name: '`backup`',
    ours: command('backup'),
    beside: ["`CREATE SNAPSHOT` and a pod's start", async () => (await ownSnapshot()) + (await podStart())],
    runs: 3,
    target: (both) => both + 1,
  },
  {
    name: '`restore --table`',
    ours: restoring(command('restore', '--table', 't', '--as', 't_again')),
    beside: ['`RESTORE SNAPSHOT`', restoring(ownRestore)],
    runs: 3,
    target: (own) => own + 3,
  },
  { name: 'Lifecycle Job, nothing due', ours: task('crate-lifecycle-db'), beside: EMPTY_JOB, runs: 1 },
  { name: 'Scheduled SQL Job', ours: task('crate-sql-touch-db'), beside: EMPTY_JOB, runs: 1 },
  { name: 'Drill Job', ours: task('crate-drill-db'), beside: EMPTY_JOB, runs: 1 },
];

const seconds = (value: number): string => `${value.toFixed(2)} s`;
const verdict = (limit: string, isMet: boolean): string => `${limit}, ${isMet ? 'met' : '**missed**'}`;

async function measure({ name, ours, beside: [words, theirs], runs, target }: Case): Promise<Record<string, string>> {
  const [times, yardsticks]: [number[], number[]] = [[], []];
  for (let run = 0; run < runs; run++) {
    yardsticks.push(await theirs());
    times.push(await ours());
  }
  const [time, yardstick] = [median(times), median(yardsticks)];
  return {
    Command: name,
    Takes: seconds(time),
    Beside: `${seconds(yardstick)} for ${words}`,
    Ratio: `${(time / yardstick).toFixed(1)}×`,
    Difference: seconds(time - yardstick),
    Target: target ? verdict(seconds(target(yardstick)), time <= target(yardstick)) : '-',
  };
}

/** GNU time counts the kubectl processes too. The command ends at its timeout, with the exit code 1. */
async function waiting(): Promise<Record<string, string>> {
  const report = join(site.unapplied, '..', 'time');
  const status = [CLI, 'status', site.unapplied, '--wait', '--timeout', String(WAIT_SECONDS)];
  await output('/usr/bin/time', ['--quiet', '-o', report, '-f', '%e %U %S', 'node', ...status]).catch(() => '');
  const [elapsed = NaN, user = NaN, system = NaN] = readFileSync(report, 'utf8').split(' ').map(Number);
  if (!(elapsed >= WAIT_SECONDS)) throw new Error('status --wait ended before its timeout.');
  const share = Math.round((100 * (user + system)) / elapsed);
  return {
    Command: '`status --wait`',
    Takes: `${share}% of a core`,
    Beside: '-',
    Ratio: '-',
    Difference: '-',
    Target: verdict('10%', share <= 10),
  };
}

async function main(): Promise<void> {
  console.log(`${machine()}, CrateDB ${version}\n`);
  try {
    await site.start();
    for (const scale of scales.split(',').map(Number)) {
      await site.growTo(scale);
      const rows = [];
      for (const each of CASES) {
        rows.push(await measure(each));
        console.error(`${scale}× ${each.name}: ${rows.at(-1)!.Takes}, beside ${rows.at(-1)!.Beside}`);
      }
      rows.push(await waiting());
      const sizes = Object.entries(USUAL).map(([what, count]) => `${scale * count} ${what}`);
      console.log(`With ${new Intl.ListFormat('en-GB').format(sizes)}:\n`);
      printTable(rows);
    }
  } finally {
    site.remove();
  }
}

void inNamespace(main);
