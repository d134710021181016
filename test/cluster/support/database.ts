import { randomBytes, randomInt } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { isHeld } from '../../../lib/kube/reader';
import { docBlock } from '../../support/docs';
import { proofIn } from '../../support/drained';
import { plaintextIds } from '../../support/printed-lines';
import { attempt, cli, CLI, run, scratch, until } from '../../support/process';
import { applyObjects, createNamespace, CURRENT, dropNamespace, IN_LAB, kubectl } from './lab';
import { fromInside } from './relay';
import { basic, query } from './sql';

export const TRAEFIK_KINDS = ['IngressRouteTCP', 'MiddlewareTCP', 'TLSOption'].map(
  (kind) => `traefik.io/v1alpha1/${kind}`,
);

/**
 * A group of which several nodes fit on two cores. With TLS, CrateDB encrypts its key in memory for each connection to a peer.
 * Without the optimizing compiler, that takes so long that a busy node misses the one second that discovery allows.
 */
export const labGroup = (fields: any = {}) => ({
  resources: {
    requests: { cpu: '50m', memory: '256Mi' },
    limits: { memory: '1Gi' },
    heap: '384Mi',
    disk: { size: '1Gi' },
  },
  javaOptions: ['-XX:TieredStopAtLevel=1', '-Dkeystore.pkcs12.keyPbeIterationCount=1'],
  ...fields,
});

/** A cluster of the lab, driven as a user would: edit `spec`, then `commit()`. */
export class Database {
  spec: any;
  extraKinds = IN_LAB ? TRAEFIK_KINDS : [];
  /** The release that renders. */
  cli = CLI;
  readonly folder = scratch();

  constructor(
    readonly namespace: string,
    readonly name = 'db',
    spec: any = {},
  ) {
    // Not the default exposure, which would ask a real cloud for a public address.
    const cluster = { version: CURRENT, exposure: 'clusterip', ...spec.cluster };
    this.spec = { nodes: { data: [labGroup()] }, ...spec, cluster };
  }

  /** The first data group. */
  get group() {
    return this.spec.nodes.data[0];
  }

  get rendered() {
    return join(this.folder, 'rendered', this.namespace, this.name);
  }

  get url() {
    return `${this.spec.cluster.ssl ? 'https' : 'http'}://crate-${this.name}.${this.namespace}.svc.cluster.local:${this.spec.ports?.http ?? 4200}/_sql`;
  }

  /** The URL of `/exec` on one pod, or on any. It leads through a pod of the namespace, so the file needs `sidecar: {callers: [{}]}`. */
  async execUrl(pod?: string) {
    const host = pod ? (await this.get('pod', pod)).status.podIP : `crate-control-${this.name}`;
    return fromInside(this.namespace, `http://${host}:5050/exec`);
  }

  kubectl(...args: string[]) {
    return kubectl(['-n', this.namespace, ...args]);
  }

  async get(...args: string[]) {
    return JSON.parse(await this.kubectl('get', ...args, '-o', 'json'));
  }

  /**
   * Renders with the CLI, so plan has to let the change through. The lab's outside hosts have public addresses, and most
   * suites have no TLS, so that alone is accepted for them.
   */
  async render(): Promise<any[]> {
    await this.renderSpec(this.spec).catch((refusal: Error) => {
      const ids = plaintextIds(refusal.message);
      if (ids.length === 0) throw refusal;
      return this.renderSpec({ ...this.spec, accept: [...(this.spec.accept ?? []), ...ids] });
    });
    return this.objects();
  }

  private renderSpec(spec: object) {
    const file = join(this.folder, 'cluster.json');
    const metadata = { name: this.name, namespace: this.namespace };
    writeFileSync(file, JSON.stringify({ apiVersion: 'cloud.crate.io/v1', kind: 'CrateDB', metadata, spec }));
    return run('node', [this.cli, 'render', file, '-o', join(this.folder, 'rendered')]);
  }

  /** Puts the ids into `spec` with which plan refuses its edits by these rules. */
  async accept(...rules: string[]) {
    const refusal = await this.render().then(() => 'nothing was refused', String);
    const ids = rules.flatMap((rule) => {
      const found = refusal.match(new RegExp(`${rule}-[0-9a-f]{10}(-\\d+)?`, 'g'));
      if (!found) throw new Error(`No ${rule}: ${refusal}`);
      return found;
    });
    this.spec.accept = [...new Set(ids)];
  }

  /** Waits for the drain of the last commit, and puts the proof that status prints into `spec`. */
  async proveDrain() {
    const text = await this.follow('operations.md', 'wait');
    this.spec.drained = proofIn(text);
    if (!this.spec.drained) throw new Error(`No proof: ${text}`);
  }

  objects(): any[] {
    return readdirSync(this.rendered).flatMap((name) =>
      parseAllDocuments(readFileSync(join(this.rendered, name), 'utf8')).map((document) => document.toJS()),
    );
  }

  /** Runs a block of the manual on this cluster. */
  follow(page: string, id: string, env: Record<string, string> = {}) {
    const variables = {
      NAME: this.name,
      NAMESPACE: this.namespace,
      DIR: this.rendered,
      EXTRA_KINDS: this.extraKinds.join(' '),
      ...env,
    };
    return run('bash', ['-euo', 'pipefail', '-c', `cdk8s-cratedb() { node "${CLI}" "$@"; }\n${docBlock(page, id)}`], {
      env: variables,
      cwd: this.folder,
    });
  }

  /** Runs a live command of the CLI on this cluster. */
  command(name: string, ...args: string[]) {
    return cli([name, this.name, '-n', this.namespace, ...args]);
  }

  /** What such a command prints as JSON. It has to succeed. */
  async ask(name: string, ...args: string[]) {
    return JSON.parse(await run('node', [CLI, name, this.name, '-n', this.namespace, ...args, '--format', 'json']));
  }

  apply() {
    return this.follow('deploying.md', 'apply');
  }

  async commit() {
    await this.render();
    return this.apply();
  }

  async deploy() {
    await this.commit();
    await this.settled();
  }

  async pods(): Promise<any[]> {
    return (await this.get('pods', '-l', `app.kubernetes.io/component=cratedb,app.kubernetes.io/name=${this.name}`))
      .items;
  }

  /** Changes when a pod is replaced or a container restarts. */
  async incarnations(): Promise<Record<string, string>> {
    const restarts = (pod: any) =>
      [...(pod.status.initContainerStatuses ?? []), ...(pod.status.containerStatuses ?? [])]
        .map((status) => status.restartCount)
        .join();
    return Object.fromEntries(
      (await this.pods()).map((pod) => [pod.metadata.name, `${pod.metadata.uid} ${restarts(pod)}`]),
    );
  }

  /** The rendered Job of a task. */
  jobName(task: 'converge' | 'rollout'): string {
    return this.objects().find(({ kind, metadata }) => kind === 'Job' && metadata.name.startsWith(`crate-${task}-`))
      .metadata.name;
  }

  /** `Complete` or `Failed`, once the Job has ended. The default is the rendered converge Job. */
  jobResult(name = this.jobName('converge'), seconds?: number): Promise<string> {
    const ended = async () =>
      (await this.get('job', name)).status.conditions?.find(
        (each: any) => ['Complete', 'Failed'].includes(each.type) && each.status === 'True',
      )?.type;
    return until(`the Job ${name} to end`, ended, seconds);
  }

  /** Runs a task now, from its CronJob. */
  async runTask(task: 'converge' | 'lifecycle' | 'rollout' | 'backup') {
    // A CronJob's own name for it, which makes a backup count as scheduled.
    const name = `crate-${task}-${this.name}-${randomInt(1e7, 2e7)}`;
    // Not with `create job --from`: the CronJob would own it, and delete it as soon as a newer one ends.
    const { metadata, spec } = (await this.get('cronjob', `crate-${task}-${this.name}`)).spec.jobTemplate;
    await applyObjects([
      { apiVersion: 'batch/v1', kind: 'Job', metadata: { ...metadata, name, namespace: this.namespace }, spec },
    ]);
    return { result: await this.jobResult(name), log: await this.kubectl('logs', `job/${name}`) };
  }

  /** What a task last recorded on the state ConfigMap. */
  async record(name: string) {
    return JSON.parse(
      (await this.get('configmap', `crate-state-${this.name}`)).metadata.annotations[`cloud.crate.io/${name}`] ??
        'null',
    );
  }

  /** Waits until every pod that should be is up to date and ready. */
  async rolledOut(seconds = 600) {
    const done = ({ metadata, spec, status }: any) =>
      status.observedGeneration === metadata.generation &&
      status.replicas === spec.replicas &&
      (status.readyReplicas ?? 0) === spec.replicas &&
      (isHeld({ metadata, spec } as any) || (status.updatedReplicas ?? 0) === spec.replicas);
    const sets = async () => (await this.get('statefulsets', '-l', `app.kubernetes.io/name=${this.name}`)).items;
    await until(
      `the pods of ${this.name}`,
      async () => (await sets()).every(done) && (await this.pods()).every((pod) => !pod.metadata.deletionTimestamp),
      seconds,
    );
  }

  async settled() {
    await this.rolledOut();
    if (!this.objects().some((object) => object.kind === 'Job')) return;
    if ((await this.jobResult()) !== 'Complete')
      throw new Error(`converge failed: ${(await this.record('last-converge'))?.message}`);
    const isSupervised = this.objects().some(
      ({ kind, metadata }) => kind === 'Job' && metadata.name.startsWith('crate-rollout-'),
    );
    if (isSupervised && (await this.jobResult(this.jobName('rollout'))) !== 'Complete')
      throw new Error(`the rollout failed: ${(await this.record('last-rollout'))?.message}`);
    await until('system to log in', () => this.sql('SELECT 1'), 60);
  }

  async secret(name: string, key: string) {
    return Buffer.from((await this.get('secret', name)).data?.[key] ?? '', 'base64').toString();
  }

  async putSecret(name: string, values: Record<string, string | Buffer>) {
    const data = Object.fromEntries(
      Object.entries(values).map(([key, value]) => [key, Buffer.from(value).toString('base64')]),
    );
    await applyObjects([{ apiVersion: 'v1', kind: 'Secret', metadata: { name, namespace: this.namespace }, data }]);
  }

  /** A claim for `backups.volume`. Every host of the lab can mount it. */
  putClaim(name: string) {
    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
    return applyObjects([
      { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name, namespace: this.namespace }, spec },
    ]);
  }

  password() {
    const { name, key } = this.spec.secrets?.systemPassword?.secretKeyRef ?? {
      name: `user-system-${this.name}`,
      key: 'password',
    };
    return this.secret(name, key);
  }

  /** As `system`, through the Service. */
  async sql(stmt: string, args?: unknown[]) {
    return query(this.url, basic('system', await this.password()), stmt, args);
  }

  async column(stmt: string, args?: unknown[]) {
    return (await this.sql(stmt, args)).map(([value]) => value);
  }

  /** The snapshots that hold data, oldest first, each as its name, state and version. */
  snapshots() {
    return this.sql("SELECT name, state, version FROM sys.snapshots WHERE name NOT LIKE 'entry-%' ORDER BY started");
  }

  /** The repository that the cluster writes to, and its folder if that is on a volume. */
  async repository() {
    const [row] = await this.sql(
      "SELECT name, settings['location'] FROM sys.repositories WHERE name LIKE 'cdk8s_backup_%'",
    );
    return { name: String(row![0]), location: String(row![1]) };
  }

  /** What a failed test needs to be understood. */
  async diagnose() {
    const show = async (...args: string[]) => (await attempt('kubectl', ['-n', this.namespace, ...args])).stdout;
    const logs = (selector: string) =>
      show(
        'logs',
        '-l',
        `app.kubernetes.io/component=${selector}`,
        '--all-containers',
        '--prefix',
        '--tail=4',
        '--max-log-requests=30',
        '--ignore-errors',
      );
    const parts = [
      await show('get', 'pods,jobs'),
      await logs('task'),
      await logs('cratedb'),
      await show('get', 'events', '--field-selector=type=Warning,reason!=Unhealthy'),
    ];
    console.error(parts.join('\n').replace(/^(.{400}).+$/gm, '$1…'));
  }
}

/** A cluster for one suite, in a namespace of its own. Nothing is applied until the suite does so. */
export function database(story: string, spec: any = {}, name?: string) {
  const db = new Database(`${story}-${randomBytes(2).toString('hex')}`, name, spec);
  beforeAll(() => createNamespace(db.namespace));
  beforeEach(({ onTestFailed }) => onTestFailed(() => db.diagnose()));
  afterAll(() => dropNamespace(db.namespace));
  return db;
}
