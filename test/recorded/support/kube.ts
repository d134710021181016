/** The Kubernetes API of the tasks, in memory: named objects, merge patches, and their resource versions. */
import { Kube } from '../../../sidecar/tasks/runtime/kube';

function merged(target: any, patch: any): any {
  if (typeof patch !== 'object' || Array.isArray(patch)) return patch;
  const result = { ...target };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = merged(result[key], value);
  }
  return result;
}

export class MemoryKube extends Kube {
  readonly objects = new Map<string, any>();
  private version = 0;

  /** Creates the object, or merges the fields into it. */
  put(kind: string, name: string, fields: object) {
    const object = merged(this.objects.get(`${kind}/${name}`), fields);
    this.objects.set(`${kind}/${name}`, merged(object, { metadata: { resourceVersion: String(++this.version) } }));
  }

  putSecret(name: string, key: string, value: string) {
    this.put('Secret', name, { data: { [key]: Buffer.from(value).toString('base64') } });
  }

  protected override async send(method: string, kind: string, name: string, body?: string) {
    const object = this.objects.get(`${kind}/${name}`);
    if (!object) return { status: 404, body: '{}' };
    if (method === 'PATCH') {
      const patch = JSON.parse(body!);
      const { resourceVersion } = object.metadata;
      if ((patch.metadata?.resourceVersion ?? resourceVersion) !== resourceVersion)
        return { status: 409, body: '{"message":"the object has been modified"}' };
      this.put(kind, name, patch);
    }
    return { status: 200, body: JSON.stringify(this.objects.get(`${kind}/${name}`)) };
  }
}
