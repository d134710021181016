/** The Kubernetes API of the tasks, in memory: named objects, merge patches, and their resource versions. */
import { TASK_CONFIG_KEY, type TaskConfig } from '../../sidecar/shared/contract';
import type { Reply } from '../../sidecar/shared/http';
import { shortHash } from '../../sidecar/shared/naming';
import { Kube, type Stored } from '../../sidecar/tasks/runtime/kube';
import { isMap } from '../base/json';

/** The name of the ConfigMap that `configure` fills. */
export const TASKS_CONFIG_MAP = 'tasks';

function merged(target: unknown, patch: unknown): unknown {
  if (!isMap(patch)) return patch;
  const result: Record<string, unknown> = isMap(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = merged(result[key], value);
  }
  return result;
}

export class MemoryKube extends Kube {
  readonly objects = new Map<string, Stored>();

  /** Creates the object, or merges the fields into it. Its uid and version are the same in every run. */
  put(kind: string, name: string, fields: object): void {
    const before = this.objects.get(`${kind}/${name}`);
    const old: { uid?: string; resourceVersion?: string } = before?.metadata ?? {};
    const metadata = {
      uid: old.uid ?? shortHash(fields),
      resourceVersion: String(Number(old.resourceVersion ?? 0) + 1),
    };
    this.objects.set(`${kind}/${name}`, merged(merged(before, fields), { metadata }) as Stored);
  }

  /** As in Kubernetes, the same value is no change. */
  putSecret(name: string, key: string, value: string): void {
    const encoded = Buffer.from(value).toString('base64');
    if (this.objects.get(`Secret/${name}`)?.data?.[key] !== encoded)
      this.put('Secret', name, { data: { [key]: encoded } });
  }

  /** Stores what every task needs: its configuration, its state, and `secret` as the system's password and the token. */
  configure(config: TaskConfig, secret: string): void {
    const { stateConfigMap, systemPassword, sql } = config;
    this.put('ConfigMap', TASKS_CONFIG_MAP, { data: { [TASK_CONFIG_KEY]: JSON.stringify(config) } });
    this.put('ConfigMap', stateConfigMap, {});
    for (const { name, key } of [systemPassword, ...(sql.via === 'sidecar' ? [sql.token] : [])])
      this.putSecret(name, key, secret);
  }

  protected override send(method: string, kind: string, name: string, body?: string): Promise<Reply> {
    const reply = (status: number, answer: unknown): Promise<Reply> =>
      Promise.resolve({ status, body: JSON.stringify(answer) });
    const object = this.objects.get(`${kind}/${name}`);
    if (!object) return reply(404, {});
    if (method === 'PATCH') {
      const patch = JSON.parse(body!) as Partial<Stored>;
      const { resourceVersion } = object.metadata;
      if ((patch.metadata?.resourceVersion ?? resourceVersion) !== resourceVersion)
        return reply(409, { message: 'the object has been modified' });
      this.put(kind, name, patch);
    }
    return reply(200, this.objects.get(`${kind}/${name}`));
  }
}
