/** Claims, their provider and CrateDB's view of the disks, in memory, for the steps of converge that grow them. */
import { MemoryKube } from '../../../lib/rehearse/kube';
import type { TaskConfig } from '../../../sidecar/shared/contract';
import { GiB, parseQuantity } from '../../../sidecar/shared/quantity';
import { stepErrorsOf } from '../../../sidecar/shared/step-error';
import { growDisks } from '../../../sidecar/tasks/converge/disks';
import { growAhead } from '../../../sidecar/tasks/growth';
import { find, render } from '../../support/render';

export { GiB };

export const growing = (disk: object, group: object = {}) => ({ nodes: { data: [{ resources: { disk }, ...group }] } });

interface Disk {
  node: string;
  size: number;
  used: number;
  /** The part of `used` that is not CrateDB's. */
  foreign?: number;
  copied: number;
  /** In minutes. */
  resizedAt: number;
}

const KIND = 'PersistentVolumeClaim';

class Cloud extends MemoryKube {
  readonly limits = { threshold_enabled: true, watermark: { low: '85%' } };
  /** The nodes that are out of the cluster, and see only themselves. */
  readonly apart = new Set<string>();
  /** The claims that converge has changed, in order. */
  readonly patched: string[] = [];
  /** What the last run waited for or failed on. */
  said: string[] = [];
  minutes = 0;
  cooldownMinutes = 0;
  /** The statements that get no answer. */
  failing?: RegExp;
  /** The API server's answer to each change of a claim. */
  refusal?: string;
  private readonly disks = new Map<string, Disk>();
  private config!: TaskConfig;

  /** Applies a cluster file, and creates the claims that are new in it. */
  commit(spec: object) {
    const objects = render(spec);
    this.config = JSON.parse(find(objects, 'ConfigMap', 'crate-tasks-db').data['config.json']);
    this.configure(this.config, 'made-up');
    for (const { statefulSet, nodePrefix, replicas } of this.config.groups)
      for (let ordinal = 0; ordinal < replicas; ordinal++)
        for (const { metadata, spec: asked } of find(objects, 'StatefulSet', statefulSet).spec.volumeClaimTemplates) {
          const [name, capacity] = [`${metadata.name}-${statefulSet}-${ordinal}`, asked.resources.requests];
          if (this.disks.has(name)) continue;
          this.claim(name, { spec: asked, status: { phase: 'Bound', capacity } });
          const size = parseQuantity(capacity.storage);
          this.disks.set(name, { node: nodePrefix + ordinal, size, used: 0, copied: 0, resizedAt: -Infinity });
        }
    return this;
  }

  claim(name: string, fields: object) {
    this.put(KIND, name, fields);
  }

  disk(ordinal: number, index = 0, group = 'hot') {
    return this.disks.get(`data${index}-crate-data-${group}-db-${ordinal}`)!;
  }

  requests(): string[] {
    return [...this.disks.keys()].flatMap((name) => this.requestOf(name) ?? []);
  }

  /** One pass of both steps. It gives the codes of their reasons. */
  async converge() {
    const routes = async () => this.nodes().map((node) => async (body: string) => this.answer(node, body));
    const context = { kube: this, config: this.config, routes, clock: { now: () => this.minutes * 60_000 } } as any;
    await growDisks(context);
    const outcome = await growAhead(context).catch((cause: unknown) => ({ errors: stepErrorsOf(cause) }));
    const errors = outcome && 'errors' in outcome ? outcome.errors : [];
    const verb = (tries: number) => (tries === Infinity ? 'waiting' : tries === 1 ? 'fails' : 'fails if it lasts');
    this.said = errors.map(({ tries, message }) => `${verb(tries)}: ${message}`);
    return (Array.isArray(outcome) ? outcome : errors.map(({ reason }) => reason)).map(({ code }): string => code);
  }

  /** A pass, the provider's work, and the pass that sees it. */
  async settle() {
    await this.converge();
    for (const [name, disk] of this.disks) {
      const storage = this.requestOf(name);
      if (!(parseQuantity(storage) > disk.size) || this.minutes < disk.resizedAt + this.cooldownMinutes) continue;
      Object.assign(disk, { size: parseQuantity(storage), resizedAt: this.minutes });
      this.claim(name, { status: { capacity: { storage } } });
    }
    return this.converge();
  }

  protected override async send(method: string, kind: string, name: string, body?: string) {
    if (method === 'PATCH' && kind === KIND) {
      if (this.refusal) return { status: 403, body: JSON.stringify({ message: this.refusal }) };
      this.patched.push(name);
    }
    return super.send(method, kind, name, body);
  }

  private requestOf(name: string): string | undefined {
    return (this.objects.get(`${KIND}/${name}`) as any)?.spec.resources.requests.storage;
  }

  private nodes() {
    return [...new Set([...this.disks.values()].map(({ node }) => node))];
  }

  private answer(asked: string, body: string) {
    const { stmt } = JSON.parse(body);
    if (this.failing?.test(stmt)) throw new Error('no answer');
    const isApart = this.apart.has(asked);
    const seen = isApart ? [asked] : this.nodes().filter((node) => !this.apart.has(node));
    const of = (node: string) => [...this.disks.values()].filter((disk) => disk.node === node);
    const usage = ({ size, used }: Disk) => ({ size, available: size - used });
    const shardBytes = (node: string) => of(node).reduce((sum, { used, foreign = 0 }) => sum + used - foreign, 0);
    if (stmt.includes('sum(size)'))
      return JSON.stringify({ cols: ['node', 'bytes'], rows: seen.map((node) => [node, shardBytes(node)]) });
    return JSON.stringify(
      stmt.includes('sys.cluster')
        ? { cols: ['master', 'limits'], rows: [[isApart ? null : 'id', this.limits]] }
        : stmt.includes('sys.nodes')
          ? { cols: ['name', 'disks'], rows: seen.map((node) => [node, of(node).map(usage)]) }
          : { cols: ['name', 'bytes'], rows: seen.map((node) => [node, of(node)[0]!.copied]) },
    );
  }
}

export const cloud = (spec: object) => new Cloud().commit(spec);
