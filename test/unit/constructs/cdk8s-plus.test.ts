import { ApiObject, App, Chart, JsonPatch, Lazy, Size, Testing } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import { describe, expect, test, vi } from 'vitest';
import { CrateDb, CrateDbAllowList, CrateDbSidecarSecret, FluxKustomization } from '../../../lib';
import { find, ids } from '../../support/render';

vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined);

const chart = () => new Chart(new App(), 'data', { namespace: 'data' });
const cluster = { version: '6.4.3' };
const lazy = (produce: () => unknown) => Lazy.any({ produce });

function synth(props: (scope: Chart) => any) {
  const scope = chart();
  new CrateDb(scope, 'db', props(scope));
  return Testing.synth(scope);
}

test('a credential fits cdk8s-plus, a raw secretKeyRef and a typed one', () => {
  const scope = chart();
  const { systemPassword, token } = new CrateDb(scope, 'Database', { cluster });
  const pod = new kplus.Pod(scope, 'Plus', { metadata: { name: 'plus' } });
  pod.addContainer({ image: 'app', envVariables: { P: kplus.EnvValue.fromSecretValue(systemPassword) } });
  const spec = { containers: [{ name: 'app', env: [{ name: 'P', valueFrom: { secretKeyRef: systemPassword } }] }] };
  new ApiObject(scope, 'Raw', { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'raw' }, spec });
  new kplus.k8s.KubePod(scope, 'Typed', { metadata: { name: 'typed' }, spec });
  for (const name of ['plus', 'raw', 'typed']) {
    expect(find(Testing.synth(scope), 'Pod', name).spec.containers[0].env).toStrictEqual([
      { name: 'P', valueFrom: { secretKeyRef: { name: 'user-system-database', key: 'password' } } },
    ]);
  }
  expect(token!.secret.name).toBe('crate-control-database');
  expect(systemPassword.secret).toBe(systemPassword.secret);
});

test('a Size or a Cpu gives what its text gives', () => {
  const props = (size: (gibibytes: number) => unknown, cpu: (millis: number) => unknown) => ({
    cluster,
    nodes: {
      master: { resources: { cpus: cpu(1000), memory: size(4) } },
      data: [
        {
          resources: {
            limits: { cpu: cpu(1500), memory: size(8) },
            heap: size(2.5),
            disk: { size: size(64), growTo: size(2048), autoGrow: { upTo: size(4096) } },
          },
        },
      ],
    },
    sidecar: { resources: { requests: { cpu: cpu(50), memory: size(0.125) } } },
  });
  expect(
    synth(() =>
      props(
        (n) => Size.gibibytes(n),
        (n) => kplus.Cpu.millis(n),
      ),
    ),
  ).toEqual(
    synth(() =>
      props(
        (n) => `${n}Gi`,
        (n) => `${n}m`,
      ),
    ),
  );
});

test('a Size in a podTemplate is spelt as the API server stores it', () => {
  const podTemplate = { spec: { volumes: [{ name: 'scratch', emptyDir: { sizeLimit: Size.gibibytes(1.5) } }] } };
  const { spec } = find(
    synth(() => ({ cluster, nodes: { data: [{ podTemplate }] } })),
    'StatefulSet',
  );
  expect(spec.template.spec.volumes).toContainEqual({ name: 'scratch', emptyDir: { sizeLimit: '1536Mi' } });
});

test('a SecretValue gives what its secretKeyRef gives, wherever a Secret is named', () => {
  const props = (value: unknown, ref: unknown, secret: unknown) => ({
    cluster: { ...cluster, imagePullSecrets: [secret] },
    nodes: { data: [{ env: { KEY: value } }] },
    users: [{ name: 'app', password: value, grants: [] }],
    secrets: { systemPassword: value, token: { secretKeyRef: ref } },
    backups: { aws: { bucket: 'backups', region: 'eu-west-1', accessKeyId: value, secretAccessKey: value } },
  });
  const ref = { name: 'mine', key: 'k' };
  expect(
    synth((scope) => {
      const secret = kplus.Secret.fromSecretName(scope, 'Mine', 'mine');
      return props({ secret, key: 'k' }, { secret, key: 'k' }, secret);
    }),
  ).toEqual(synth(() => props({ secretKeyRef: ref }, ref, { name: 'mine' })));
});

test("one construct's credential is another's prop", () => {
  const scope = chart();
  const { token } = new CrateDbSidecarSecret(scope, 'shared');
  const db = new CrateDb(scope, 'db', { cluster, secrets: { token, systemPassword: { secretKeyRef: token } } });
  expect([db.token, db.systemPassword]).toEqual([token, token]);
});

test('a construct where a value belongs is a mistake like any other', () => {
  expect(() => synth((scope) => ({ cluster: { version: scope } }))).toThrow(/cluster\.version: /);
});

describe('a Lazy', () => {
  test('has the value that it has at synthesis, also where that decides which objects there are', () => {
    const scope = chart();
    const ranges: string[] = [];
    let memory: Size | undefined;
    const props = (version: unknown, allowedCIDRs: unknown, limit: unknown): any => ({
      cluster: { version, exposure: 'traefik', allowedCIDRs },
      nodes: { data: [{ resources: { limits: { memory: limit } } }] },
    });
    const db = new CrateDb(
      scope,
      'db',
      props(
        lazy(() => version),
        lazy(() => ranges),
        lazy(() => memory),
      ),
    );
    expect([db.host, db.systemPassword.name]).toEqual(['crate-db.data.svc.cluster.local', 'user-system-db']);

    const { version } = cluster;
    ranges.push('192.0.2.0/24');
    memory = Size.gibibytes(4);
    expect(Testing.synth(scope)).toEqual(synth(() => props(version, ranges, '4Gi')));
    expect(db.allowList?.middlewareName).toBe('cratedb-allow-db');
  });

  test.for<any>([
    { cluster },
    { cluster, sidecar: { enabled: false }, metadata: { name: 'other', namespace: 'there', labels: { a: 'b' } } },
    {
      cluster: {
        ...cluster,
        domain: 'k8s.example',
        service: { name: 'sql' },
        ssl: { certManager: { issuerRef: { name: 'ca' } } },
      },
      ports: { http: 443, postgres: 5433 },
      secrets: { systemPassword: { secretKeyRef: { name: 'mine', key: 'k' } } },
    },
  ])('gives the address that plain props give (%#)', (props) => {
    const address = (db: any) =>
      'name namespace serviceName host httpPort postgresPort httpUrl systemPassword token'
        .split(' ')
        .map((key) => db[key]);
    const late: any = Object.fromEntries(Object.entries(props).map(([key, value]) => [key, lazy(() => value)]));
    expect(address(new CrateDb(chart(), 'db', late))).toEqual(address(new CrateDb(chart(), 'db', props)));
  });

  test('keeps a patch, and is written by app.synthYaml() each time', () => {
    const app = new App();
    const db = new CrateDb(new Chart(app, 'data'), 'db', { cluster: { version: lazy(() => cluster.version) } });
    db.service.addJsonPatch(JsonPatch.add('/spec/sessionAffinity', 'ClientIP'));
    expect(app.synthYaml()).toContain('sessionAffinity: ClientIP');
    expect(app.synthYaml()).toBe(app.synthYaml());
  });

  test.for<[string, (db: CrateDb) => unknown]>([
    ['the address', (db) => db.httpUrl],
    ['an object', (db) => db.service],
  ])('that changes after %s was read is an error', ([, read]) => {
    const scope = chart();
    let port = 4200;
    read(new CrateDb(scope, 'db', { cluster, ports: { http: lazy(() => port) } }));
    port = 80;
    expect(() => Testing.synth(scope)).toThrow(/ports\.http: is a Lazy whose value changed after it was used/);
  });

  test('with a bad value is a mistake at synthesis', () => {
    expect(() => synth(() => ({ cluster: { version: lazy(() => 'latest') } }))).toThrow(
      /data\/db is not valid:\n {2}cluster\.version/,
    );
  });

  test('works in a part and in a GitOps construct', () => {
    const scope = chart();
    const ranges: string[] = [];
    new CrateDbAllowList(scope, 'Office', { allowedCIDRs: lazy(() => ranges) });
    new FluxKustomization(scope, 'Deploy', { path: lazy(() => 'rendered/data/db') });
    ranges.push('192.0.2.0/24');
    expect(ids(Testing.synth(scope))).toEqual(['MiddlewareTCP/cratedb-allow-office', 'Kustomization/deploy']);
  });
});
