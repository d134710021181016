/** The few calls that the tasks make to the Kubernetes API, each on one named object of their namespace. */
import { readFileSync } from 'node:fs';
import type { SecretKey } from '../../shared/contract';
import { exchange, type Reply } from '../../shared/http';
import { PATIENT_TRIES, StepError, Waiting } from '../../shared/step-error';

const ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

/** Not a name that starts with "kubectl": Flux removes the fields of those managers. */
const FIELD_MANAGER = 'cdk8s-cratedb-tasks';

const RESOURCES = {
  ConfigMap: 'api/v1/namespaces/*/configmaps',
  Secret: 'api/v1/namespaces/*/secrets',
  PersistentVolumeClaim: 'api/v1/namespaces/*/persistentvolumeclaims',
  Pod: 'api/v1/namespaces/*/pods',
  StatefulSet: 'apis/apps/v1/namespaces/*/statefulsets',
};

type Kind = keyof typeof RESOURCES;

export interface Stored {
  readonly metadata: {
    readonly uid: string;
    readonly resourceVersion: string;
    readonly labels?: Readonly<Record<string, string>>;
    readonly annotations?: Readonly<Record<string, string>>;
  };
  readonly data?: Readonly<Record<string, string>>;
}

const TOO_MANY_REQUESTS = 429;

const refusal = (status: number, answer: string): StepError =>
  new StepError(
    { code: 'api-refused', status, detail: (JSON.parse(answer) as { message: string }).message },
    PATIENT_TRIES,
  );

export class Kube {
  private readonly secretsSeen = new Set<string>();

  /** Here and below, the namespace defaults to the task's own. */
  url(kind: Kind, rest: string, namespace?: string): URL {
    const { KUBERNETES_SERVICE_HOST: host = '', KUBERNETES_SERVICE_PORT: port } = process.env;
    const path = RESOURCES[kind].replace('*', namespace ?? readFileSync(`${ACCOUNT}/namespace`, 'utf8'));
    return new URL(`https://${host.includes(':') ? `[${host}]` : host}:${port}/${path}/${rest}`);
  }

  /** Read for each call, since the kubelet rotates the token. */
  credentials(): { ca: Buffer; headers: Record<string, string> } {
    return {
      ca: readFileSync(`${ACCOUNT}/ca.crt`),
      headers: { authorization: `Bearer ${readFileSync(`${ACCOUNT}/token`, 'utf8')}` },
    };
  }

  get<Fields = object>(kind: Kind, name: string, namespace?: string): Promise<Stored & Fields> {
    return this.call('GET', kind, name, undefined, namespace);
  }

  /** A merge patch. With `metadata.resourceVersion` in it, it fails with 409 if the object has changed since. */
  async patch(kind: Kind, name: string, patch: object, namespace?: string): Promise<void> {
    await this.call('PATCH', kind, name, JSON.stringify(patch), namespace);
  }

  /** Evicts the pod that has this uid, unless it has gone already. False if a disruption budget forbids that now. */
  async evict(name: string, uid: string): Promise<boolean> {
    const eviction = {
      apiVersion: 'policy/v1',
      kind: 'Eviction',
      metadata: { name },
      deleteOptions: { preconditions: { uid } },
    };
    const { status, body } = await this.send('POST', 'Pod', `${name}/eviction`, JSON.stringify(eviction));
    if (status === TOO_MANY_REQUESTS) return false;
    if (status < 300 || status === 404 || status === 409) return true;
    throw refusal(status, body);
  }

  async secret(secret: SecretKey): Promise<string> {
    return (await this.versionedSecret(secret)).value;
  }

  /** `version` is another one after any change to the Secret. */
  async versionedSecret({ name, key }: SecretKey): Promise<{ value: string; version: string }> {
    const { data, metadata } = await this.get('Secret', name);
    const value = Buffer.from(data?.[key] ?? '', 'base64').toString();
    if (value === '') throw new Waiting({ code: 'secret-missing', name, key });
    this.secretsSeen.add(value.trim());
    return { value, version: `${metadata.uid}/${metadata.resourceVersion}` };
  }

  /** The message without any value read from a Secret. A store's error can quote what it was sent. */
  redacted(message: string): string {
    return [...this.secretsSeen]
      .filter((value) => value.length > 3)
      .reduce((text, value) => text.replaceAll(value, '[secret]'), message);
  }

  protected send(method: string, kind: Kind, name: string, body?: string, namespace?: string): Promise<Reply> {
    const { ca, headers } = this.credentials();
    const type = method === 'POST' ? 'application/json' : 'application/merge-patch+json';
    return exchange(
      this.url(kind, method === 'PATCH' ? `${name}?fieldManager=${FIELD_MANAGER}` : name, namespace),
      { method, ca, headers: { ...headers, 'content-type': type }, timeout: 15_000 },
      body,
    );
  }

  /** Objects are applied in any order, so a missing one is waited for, and a refusal is given time for the Role to come. */
  private async call<T>(method: string, kind: Kind, name: string, body?: string, namespace?: string): Promise<T> {
    const { status, body: answer } = await this.send(method, kind, name, body, namespace);
    if (status === 404)
      throw new Waiting(kind === 'Secret' ? { code: 'secret-missing', name } : { code: 'object-missing', kind, name });
    if (status < 300) return JSON.parse(answer) as T;
    throw refusal(status, answer);
  }
}
