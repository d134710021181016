/** A cluster as kubectl would show it to the on-call commands, for tests that inject what a real one cannot be made to do. */
import type { Call, KubectlOptions } from '../../lib/on-call/call';
import { SqlError } from '../../sidecar/shared/sql';
import { render } from './render';

export const BACKUPS = { backups: { volume: { claimName: 'backups' } } };

/** The objects, and a running pod for each node. */
export function withPods(rendered: any[]) {
  const pods = rendered
    .filter(({ kind }) => kind === 'StatefulSet')
    .flatMap(({ metadata, spec }) =>
      Array.from({ length: spec.replicas }, (_, ordinal) => ({
        kind: 'Pod',
        metadata: { ...spec.template.metadata, name: `${metadata.name}-${ordinal}` },
        status: {
          conditions: [{ type: 'Ready', status: 'True' }],
          containerStatuses: [{ name: 'crate', state: { running: {} } }],
        },
      })),
    );
  return structuredClone([...rendered, ...pods]);
}

/** How a Job's pod fares. Without `exitCode` it goes on running. */
export interface Fate {
  log?: string[];
  exitCode?: number;
  waiting?: string;
  jobFailure?: string;
}

export function fakeCall(spec: any = {}, objects = withPods(render(spec)), name = 'db') {
  const controller = new AbortController();
  const world = {
    objects,
    /** Every command line, statement, created Job and line of progress. */
    commands: [] as string[],
    statements: [] as { stmt: string; args: any[] }[],
    jobs: [] as any[],
    told: [] as string[],
    rows: (_stmt: string, _args: any[]): object[] => [],
    fate: (_job: any): Fate => ({ exitCode: 0, log: ['2027-01-15T02:00:00.000Z INFO done'] }),
    onPause: () => {},
    interrupt: () => controller.abort(),
    /** The Jobs that the command has created and not deleted. */
    left: () => world.jobs.filter((job) => world.objects.includes(job)).map((job) => job.metadata.name),
  };
  let now = 0;
  const fates = new Map<string, Fate>();

  function create(job: any) {
    const fate = world.fate(job);
    const { name: jobName } = job.metadata;
    const state = fate.waiting
      ? { waiting: { message: fate.waiting } }
      : fate.exitCode === undefined
        ? { running: {} }
        : { terminated: { exitCode: fate.exitCode } };
    const containerStatuses = [{ name: job.spec.template.spec.containers[0].name, state }];
    job.metadata.creationTimestamp = '2027-01-15T02:00:00Z';
    job.status = { conditions: fate.jobFailure && [{ type: 'Failed', status: 'True', message: fate.jobFailure }] };
    fates.set(`${jobName}-pod`, fate);
    world.jobs.push(job);
    world.objects.push(job, {
      kind: 'Pod',
      metadata: { name: `${jobName}-pod`, labels: { 'job-name': jobName } },
      status: { containerStatuses },
    });
  }

  function answer(input: string) {
    const { stmt, args = [] } = JSON.parse(input.split('\n').at(-1)!);
    world.statements.push({ stmt, args });
    try {
      const rows = world.rows(stmt, args);
      return JSON.stringify({ cols: Object.keys(rows[0] ?? {}), rows: rows.map(Object.values), rowcount: rows.length });
    } catch (cause) {
      if (cause instanceof SqlError) return JSON.stringify({ error: { code: cause.code, message: cause.message } });
      throw cause;
    }
  }

  const call: Call = {
    namespace: 'data',
    name,
    signal: controller.signal,
    progress: (words) => void world.told.push(words),
    commandLine: (...words) => words.join(' '),
    now: () => now,
    // Each takes a second, as those of a long wait do.
    pause: async () => {
      now += 1000;
      world.onPause();
      controller.signal.throwIfAborted();
    },
    get: async (kinds, filter = '') => {
      const labels = [...filter.matchAll(/(?<=^--selector=|,)([^=,]+)=([^,]+)/g)];
      return world.objects.filter(
        ({ kind, metadata }) =>
          kinds.split(',').includes(`${kind.toLowerCase()}s`) &&
          (/^\w/.test(filter) ? metadata.name === filter : labels.every(([, k, v]) => metadata.labels?.[k!] === v)),
      );
    },
    exec: async (pod, command, { input, signal }) => {
      signal?.throwIfAborted();
      world.commands.push(['exec', pod, ...command].join(' '));
      return answer(input!);
    },
    kubectl: async (args, { input, signal }: KubectlOptions = {}) => {
      signal?.throwIfAborted();
      world.commands.push(args.join(' '));
      if (args[0] === 'logs') return fates.get(args[1]!)!.log?.join('\n') ?? '';
      if (args[0] === 'create') create(JSON.parse(input!));
      else world.objects = world.objects.filter(({ metadata }) => metadata.labels?.['job-name'] !== args[2]);
      return '';
    },
  };
  return Object.assign(world, { call });
}
