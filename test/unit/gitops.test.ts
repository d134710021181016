import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Chart, Testing } from 'cdk8s';
import { describe, expect, test } from 'vitest';
import { ArgoCdApplication, ArgoCdApplicationSet, FluxKustomization, SpecError } from '../../lib';
import { ROOT, run, scratch } from '../support/process';

const repoUrl = 'https://git.example.com/team/databases.git';
const path = 'rendered/data/events';

function synth(Kind: new (scope: Chart, id: string, props: any) => unknown, props: object): any[] {
  const chart = new Chart(Testing.app(), 'chart', { namespace: 'data' });
  new Kind(chart, 'events', props);
  return chart.toJson();
}

const application = (props = {}) => synth(ArgoCdApplication, { repoUrl, path, targetNamespace: 'data', ...props })[0];
const applicationSet = (props = {}) => synth(ArgoCdApplicationSet, { repoUrl, ...props })[0];
const kustomization = (props = {}) => synth(FluxKustomization, { path, ...props });

describe('ArgoCdApplication', () => {
  test("syncs and prunes by itself, in Argo CD's namespace, with no finalizer and no leave to empty the cluster", () => {
    expect(application()).toEqual({
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'Application',
      metadata: { name: 'events', namespace: 'argocd' },
      spec: {
        project: 'default',
        source: { repoURL: repoUrl, targetRevision: 'HEAD', path },
        destination: { server: 'https://kubernetes.default.svc', namespace: 'data' },
        ignoreDifferences: [
          {
            group: 'external-secrets.io',
            kind: 'ExternalSecret',
            jqPathExpressions: [expect.stringContaining('nullBytePolicy')],
          },
        ],
        syncPolicy: {
          automated: { prune: true, selfHeal: true },
          retry: { limit: 22, backoff: { maxDuration: '30s' } },
          syncOptions: ['CreateNamespace=true'],
        },
      },
    });
  });

  test('names its Kubernetes cluster in one way only', () => {
    expect(application({ clusterName: 'prod' }).spec.destination).toEqual({ name: 'prod', namespace: 'data' });
    expect(() => application({ clusterName: 'prod', server: 'https://a.example.com' })).toThrow('second destination');
  });

  test('takes each option', () => {
    const metadata = { name: 'db', namespace: 'openshift-gitops', labels: { team: 'a' } };
    const server = 'https://kubernetes.example.com:6443';
    const options = { revision: 'env/prod', project: 'data', serverSideApply: true, plugin: 'cdk8s-cratedb' };
    expect(application({ metadata, server, cascade: true, ...options })).toMatchObject({
      metadata: { ...metadata, finalizers: ['resources-finalizer.argocd.argoproj.io'] },
      spec: {
        project: 'data',
        source: { targetRevision: 'env/prod', plugin: { name: 'cdk8s-cratedb' } },
        destination: { server },
        syncPolicy: { syncOptions: ['CreateNamespace=true', 'ServerSideApply=true'] },
      },
    });
  });

  test.for(['git@git.example.com:team/db.git', 'ssh://git@git.example.com:2222/db', 'http://[::1]:3000/db.git'])(
    'reads from %s',
    (url) => expect(application({ repoUrl: url }).spec.source.repoURL).toBe(url),
  );

  test('names every mistake at once', () => {
    const attempt = () => application({ targetNamespace: undefined, revision: 'a b', serverSide: true });
    expect(attempt).toThrow(SpecError);
    expect(attempt).toThrow(
      /chart\/events is not valid:\n  revision: .*\n  targetNamespace: is required.*\n  serverSide: /,
    );
  });

  test.for(['https://me:s3cret@git.example.com/db', 'https://s3cret@git.example.com/db', 'ssh://me:s3cret@host/db'])(
    'refuses the credentials in %s without repeating them',
    (url) => {
      expect(() => application({ repoUrl: url })).toThrow('without credentials');
      expect(() => application({ repoUrl: url })).not.toThrow('s3cret');
    },
  );

  test.for(['', '/rendered', 'rendered/', '../rendered', 'a/../b', 'rendered/*', '{{ .x }}'])(
    'refuses the path "%s"',
    (bad) => expect(() => application({ path: bad })).toThrow('from the top of the repository'),
  );
});

describe('ArgoCdApplicationSet', () => {
  test("makes an Application of each cluster's folder, and keeps the objects of one that goes", () => {
    const { spec } = applicationSet({ path: 'prod/rendered', revision: 'main' });
    expect(spec.generators).toEqual([
      { git: { repoURL: repoUrl, revision: 'main', directories: [{ path: 'prod/rendered/*/*' }] } },
    ]);
    expect(spec.syncPolicy).toEqual({ preserveResourcesOnDeletion: true });
    expect(spec.template.metadata).toEqual({ name: 'events.{{ .path.path | dir | base }}.{{ .path.basename }}' });
    expect(spec.template.spec.syncPolicy).toEqual(application().spec.syncPolicy);
  });

  test('has no way to cascade', () =>
    expect(() => applicationSet({ cascade: true })).toThrow('cascade: is not a field'));
});

describe('FluxKustomization', () => {
  test('reads the bootstrapped repository, prunes, waits, and orphans on deletion', () => {
    expect(kustomization()).toMatchObject([
      {
        metadata: { name: 'events', namespace: 'flux-system' },
        spec: {
          sourceRef: { kind: 'GitRepository', name: 'flux-system' },
          path,
          prune: true,
          wait: true,
          deletionPolicy: 'Orphan',
        },
      },
    ]);
  });

  test('takes each option', () => {
    const sourceRef = { kind: 'OCIRepository', name: 'databases', namespace: 'sources' };
    const options = { sourceRef, interval: '1h30m', timeout: '90s', serviceAccountName: 'applier' };
    expect(kustomization({ ...options, cascade: true })[0].spec).toMatchObject({
      ...options,
      deletionPolicy: 'Delete',
    });
  });

  test('brings its own repository, in the form of address that Flux reads', () => {
    const [source, { spec }] = kustomization({ repository: { url: 'git@example.com:team/db.git', secretName: 'key' } });
    expect(source.spec).toMatchObject({
      url: 'ssh://git@example.com/team/db.git',
      ref: { branch: 'main' },
      secretRef: { name: 'key' },
    });
    expect(spec.sourceRef).toEqual({ kind: source.kind, name: source.metadata.name });
  });

  test.for([
    [{ repository: { url: repoUrl }, sourceRef: { name: 'other' } }, 'Keep one of them'],
    [{ repository: { url: 'ssh://git@example.com/db' } }, 'repository.secretName: is required'],
    [{ interval: '10' }, 'a duration such as'],
  ] as const)('refuses %j', ([props, message]) => expect(() => kustomization(props)).toThrow(message));
});

test('the example synthesizes', async () => {
  const folder = scratch();
  await run(join(ROOT, 'node_modules/.bin/tsx'), ['examples/gitops.ts'], { cwd: ROOT, env: { CDK8S_OUTDIR: folder } });
  expect(readdirSync(folder)).toEqual(['application.k8s.yaml', 'fleet.k8s.yaml', 'flux.k8s.yaml']);
});
