import { posix } from 'node:path';
import { OWNER_LABELS, type Store } from '../../sidecar/shared/contract';
import { error, type Path, type Problem } from '../base/problem';
import { LABELS } from '../kube/names';
import type { KubeObject } from '../kube/object';
import type { Cluster, Exposed } from '../spec/cluster';
import { environmentOf, fullName } from '../spec/environment';

const ANY_HOST = '*';

type Member = Exposed & Partial<Pick<Cluster, 'suspended' | 'backup' | 'backupClaim'>>;

/** Names the folder of a store. A Secret is taken to be the same one in each namespace of the same name. */
export function storeFolder({ type, options }: Store, namespace: string): string {
  const parts = ['endpoint', 'account', 'bucket', 'container', 'base_path', 'location'].map((option) => {
    const value = options[option] ?? '';
    return typeof value === 'string' ? posix.join('/', value, '/') : [namespace, value.name, value.key];
  });
  return JSON.stringify([type, parts]);
}

/** Which field makes an object that two clusters both render, and what to do about it. */
function adviceOn({ kind, metadata: { labels = {} } }: KubeObject, isTwin: boolean): [Path, string] {
  if (isTwin)
    return [
      ['metadata', 'name'],
      'Rename one of them, or if they go to different Kubernetes clusters, give each its own metadata.environment.',
    ];
  if (labels[LABELS.extra] !== undefined) return [['spec', 'extraObjects'], 'Keep it on one of them.'];
  if (kind === 'Namespace') return [['spec', 'createNamespace'], 'Keep it on one of them.'];
  if (labels[OWNER_LABELS.name]) return [['spec', 'users'], 'Give each cluster a connectionSecret of its own.'];
  return [['metadata', 'name'], 'Rename one of them.'];
}

/**
 * Finds clusters of one render that would share an object, a listener, a host name or a backup folder. It keeps names,
 * never objects. Each environment is a Kubernetes cluster of its own, so only a store can be shared between two.
 */
export class Fleet {
  private readonly objects = new Map<string, string>();
  /** For each listener, who has each host on it. */
  private readonly listeners = new Map<string, Map<string, string>>();

  constructor(
    private readonly folder = '',
    private readonly backups = new Map<string, string>(),
  ) {}

  /** The fleet of another rendered folder, which reaches the same stores. */
  elsewhere(folder: string): Fleet {
    return new Fleet(folder, this.backups);
  }

  /** Records what a cluster takes, and returns its clashes with those before it. */
  add(cluster: Member, objects: readonly KubeObject[]): Problem[] {
    const owner = fullName(cluster);
    const clash = this.addObjects(cluster, objects);
    if (clash) return [clash];
    return cluster.suspended ? [] : [...this.addRoutes(owner, cluster), ...this.addBackups(cluster)];
  }

  private addBackups(cluster: Member): Problem[] {
    const { namespace, backup, backupClaim } = cluster;
    if (!backup) return [];
    const claim = backupClaim ? [this.folder, environmentOf(cluster), namespace, backupClaim] : [];
    const folder = JSON.stringify([storeFolder(backup.store, namespace), ...claim]);
    const other = this.backups.get(folder);
    this.backups.set(folder, other ?? posix.join(this.folder, fullName(cluster)));
    if (!other) return [];
    return [
      error(
        ['spec', 'backups'],
        `goes to the same folder as the backups of the cluster ${other}, and two writers corrupt it. Give each its own basePath. To restore from that folder, name it in restoreSnapshot.basePath.`,
      ),
    ];
  }

  private addObjects(cluster: Member, objects: readonly KubeObject[]): Problem | undefined {
    const [owner, environment] = [fullName(cluster), environmentOf(cluster) ?? ''];
    for (const object of objects) {
      const { kind, metadata } = object;
      // Traefik joins namespace and name with a hyphen, so a-b/c and a/b-c are one middleware to it.
      const id = `${kind} ${metadata.namespace ? metadata.namespace + (kind === 'MiddlewareTCP' ? '-' : '/') : ''}${metadata.name}`;
      // Kinds of the same name in two API groups are different kinds.
      const key = `${environment} ${posix.dirname(object.apiVersion)} ${id}`;
      const other = this.objects.get(key);
      if (other) {
        const [path, remedy] = adviceOn(object, other === owner);
        return error(
          path,
          `${path[0] === 'spec' ? 'renders' : 'makes'} ${id}, as the cluster ${other} does. ${remedy}`,
        );
      }
      this.objects.set(key, owner);
    }
    return undefined;
  }

  private addRoutes(owner: string, cluster: Exposed): Problem[] {
    const { exposure, namespace } = cluster;
    const { mode, gateway, traefik } = exposure;
    const path: Path = ['spec', 'cluster', 'exposure'];
    return exposure.routes.flatMap(({ listener, host = ANY_HOST }) => {
      const place =
        mode === 'traefik'
          ? `the entry point "${listener}" of the ingress class "${traefik.ingressClass ?? 'traefik'}"`
          : `the listener "${listener}" of the Gateway ${gateway?.namespace ?? namespace}/${gateway?.name}`;
      const key = `${environmentOf(cluster) ?? ''} ${place}`;
      const hosts = this.listeners.get(key) ?? new Map<string, string>();
      this.listeners.set(key, hosts);
      const whole = host === ANY_HOST ? hosts.values().next().value : hosts.get(ANY_HOST);
      if (whole)
        return error(
          path,
          `uses ${place}, as the cluster ${whole} does, and without TLS only one can. Give each ssl and its own externalDNS, or its own listeners.`,
        );
      if (hosts.has(host))
        return error(
          ['spec', 'cluster', 'externalDNS'],
          `claims "${host}" on ${place}, as the cluster ${hosts.get(host)} does. Give each its own host name.`,
        );
      hosts.set(host, owner);
      return [];
    });
  }
}
