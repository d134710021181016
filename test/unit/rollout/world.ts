/** A made-up Kubernetes and CrateDB, for faults and orders of events that a real one does not give on demand. */
import { MemoryKube } from '../../../lib/rehearse/kube';
import { rolloutTask } from '../../../sidecar/tasks/rollout';
import { run } from '../../../sidecar/tasks/runtime/run';
import { find, render } from '../../support/render';

export class World extends MemoryKube {
  readonly evicted: string[] = [];
  elected = '';
  /** Called whenever the task sleeps. */
  meanwhile?: () => unknown;
  /** Called before each statement. */
  onSql?: (stmt: string) => unknown;
  /** CrateDB's error for a statement, if it has one. */
  errorFor?: (stmt: string) => { code: number; message: string } | false;
  oldTables: string[] = [];
  /** Set if a replica of `doc.t` has not started: for each node, what CrateDB has against placing it there. */
  refusals?: (string[] | null)[];
  /** Whether the tasks get an answer from a pod. */
  answers = (_pod: any) => true;
  now = Date.UTC(2027, 0, 15);
  private config: any;
  private uids = 0;
  private readonly starting = new Map<string, number>();

  constructor(spec: any) {
    super();
    this.putSecret('crate-control-db', 'token', 'made-up');
    this.put('ConfigMap', 'crate-state-db', { data: {} });
    this.commit(spec);
    for (const pod of this.names) this.replace(pod, 'ready');
  }

  get names(): string[] {
    return this.config.groups.flatMap((group: any) =>
      Array.from({ length: group.replicas }, (_, i) => `${group.statefulSet}-${i}`),
    );
  }

  get state() {
    return this.objects.get('ConfigMap/crate-state-db');
  }

  get message(): string {
    return JSON.parse(this.state.metadata.annotations?.['cloud.crate.io/last-rollout'] ?? '{}').message ?? '';
  }

  pod = (name: string) => this.objects.get(`Pod/${name}`);
  isReady = (name: string) => this.pod(name).status.conditions[0].status === 'True';

  commit(spec: any, kinds = ['ConfigMap', 'StatefulSet']) {
    const objects = render(spec);
    if (kinds.includes('ConfigMap')) {
      const tasks = find(objects, 'ConfigMap', 'crate-tasks-db');
      this.config = JSON.parse(tasks.data['config.json']);
      this.put('ConfigMap', 'tasks', tasks);
    }
    for (const set of objects.filter(({ kind }) => kind === 'StatefulSet' && kinds.includes(kind))) {
      const status = {
        replicas: set.spec.replicas,
        updateRevision: set.metadata.annotations['cloud.crate.io/template-hash'],
      };
      this.objects.set(`StatefulSet/${set.metadata.name}`, { ...set, status });
    }
  }

  /** Gives the name to a new pod of the present template. */
  replace(name: string, phase: 'ready' | 'starting' | 'crashing' | 'pending') {
    const { spec, status } = this.objects.get(`StatefulSet/${name.replace(/-\d+$/, '')}`);
    const time = new Date(this.now).toISOString();
    this.objects.set(`Pod/${name}`, {
      metadata: {
        uid: `${this.uids++}`,
        creationTimestamp: time,
        labels: { 'controller-revision-hash': status.updateRevision },
        annotations: spec.template.metadata.annotations,
      },
      spec: { ...spec.template.spec, nodeName: phase === 'pending' ? undefined : 'host' },
      status: {
        startTime: time,
        conditions: [{ type: 'Ready', status: phase === 'ready' ? 'True' : 'False', lastTransitionTime: time }],
        containerStatuses: [{ state: phase === 'crashing' ? { waiting: { reason: 'CrashLoopBackOff' } } : {} }],
      },
    });
    if (phase === 'starting') this.starting.set(name, this.now + 20_000);
    else this.starting.delete(name);
  }

  versionOf = (name: string): string => this.pod(name).spec.containers[0].image.split(':')[1];

  protected override async send(method: string, kind: string, path: string, body?: string) {
    if (method !== 'POST') return super.send(method, kind, path, body);
    const name = path.split('/')[0]!;
    if (JSON.parse(body!).deleteOptions.preconditions.uid !== this.pod(name).metadata.uid)
      return { status: 409, body: '{}' };
    if (this.isReady(name) && !this.names.every(this.isReady)) return { status: 429, body: '{}' };
    this.evicted.push(name.replace(/^crate-|-db/g, ''));
    this.replace(name, 'starting');
    return { status: 201, body: '{}' };
  }

  private rows({ stmt, args = [] }: { stmt: string; args?: string[][] }): object[] {
    this.onSql?.(stmt);
    if (stmt.startsWith('SELECT id, master_node')) return [{ id: 'id', master_node: 'master' }];
    if (stmt.includes("version['created']")) return this.oldTables.map((name) => ({ name }));
    if (this.refusals && stmt.includes('decisions'))
      return [{ name: 'doc.t', decisions: this.refusals.map((explanations) => ({ explanations })) }];
    if (this.refusals && stmt.includes(') = 1') && (args[1]?.includes('doc.t') ?? true)) return [{ name: 'doc.t' }];
    if (!stmt.includes('FROM sys.nodes')) return [];
    return this.names.filter(this.isReady).map((pod) => {
      const name = pod.replace(/^crate-|-db/g, '');
      return { id: name, name, version: this.versionOf(pod), elected: name === this.elected };
    });
  }

  /** Runs the task until it ends, or for that many minutes of its own clock. */
  async run(minutes = 30): Promise<string> {
    const end = this.now + minutes * 60_000;
    const sleep = async (milliseconds: number) => {
      this.now += milliseconds;
      for (const [name, due] of this.starting) {
        const isApproved = this.versionOf(name).slice(0, 3) <= (this.state.data.CRATE_APPROVED_LINE ?? '');
        if (due <= this.now && isApproved) this.pod(name).status.conditions[0].status = 'True';
      }
      this.meanwhile?.();
    };
    const route = async (body: string) => {
      const error = this.errorFor?.(JSON.parse(body).stmt);
      if (error) return JSON.stringify({ error });
      const rows = this.rows(JSON.parse(body));
      return JSON.stringify({ cols: Object.keys(rows[0] ?? {}), rows: rows.map(Object.values) });
    };
    const pass = rolloutTask('0000');
    return new Promise((resolve, reject) => {
      // A run that is killed never gets past its next sleep.
      const clock = {
        now: () => this.now,
        sleep: (milliseconds: number) =>
          this.now > end ? new Promise<void>(() => resolve('killed')) : sleep(milliseconds),
      };
      const routes = async () =>
        this.names.filter((name) => this.isReady(name) && this.answers(this.pod(name))).map(() => route);
      run({ kube: this, clock, routes }, { name: 'rollout', pass, configMap: 'tasks' }).then(
        ({ result }) => resolve(result),
        reject,
      );
    });
  }
}
