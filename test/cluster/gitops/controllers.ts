/** Argo CD and Flux as processes of the lab, each for one suite. */
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { attempt, ROOT, until } from '../../support/process';
import { daemons } from '../support/daemon';
import { applyObjects, createNamespace, installCrds, kubectl, onPath } from '../support/lab';

const BIN = resolve(process.env.GITOPS_BIN ?? '');

export const FLUX = { "Argo CD's and Flux's programs in GITOPS_BIN": process.env.GITOPS_BIN };
export const ARGO_CD = { ...FLUX, 'redis-server': onPath('redis-server') };

/** What the tests ask of an Application or a Kustomization. */
export interface Application {
  /** Has the controller look at Git now, as a webhook would. */
  refresh(): Promise<unknown>;
  /** Throws, saying why, unless that commit is applied and healthy. */
  check(commit: string): Promise<void>;
  /** Applies every object once more. */
  reconcile(): Promise<void>;
  /** What the controller complains of. */
  complaints(): Promise<string>;
  delete(): Promise<unknown>;
}

function resource(namespace: string, id: string) {
  const run = (verb: string, ...args: string[]) => kubectl(['-n', namespace, verb, id, ...args]);
  return { run, get: async () => JSON.parse(await run('get', '-o', 'json')) };
}

/** With the controller gone, nothing would remove a finalizer. */
async function forget(namespace: string, kinds: string) {
  for (const id of (await kubectl(['-n', namespace, 'get', kinds, '-o', 'name'])).split('\n').filter(Boolean)) {
    // It may have gone with its owner meanwhile.
    await attempt('kubectl', ['-n', namespace, 'patch', id, '--type=merge', '-p', '{"metadata":{"finalizers":null}}']);
    await resource(namespace, id).run('delete', '--ignore-not-found');
  }
}

export function argoApplication(name: string): Application {
  const { run, get } = resource('argocd', `application/${name}`);
  return {
    refresh: () => run('annotate', '--overwrite', 'argocd.argoproj.io/refresh=normal'),
    async check(commit) {
      const { operation, status } = await get();
      const { sync, health, conditions, resources } = status;
      if (!operation && sync.revision === commit && sync.status === 'Synced' && health.status === 'Healthy') return;
      const unsynced = resources?.filter((each: any) => each.status !== 'Synced');
      throw new Error(JSON.stringify([sync.status, health, status.operationState?.message, conditions, unsynced]));
    },
    async reconcile() {
      const sync = { prune: true, syncOptions: (await get()).spec.syncPolicy.syncOptions };
      await run('patch', '--type=merge', '-p', JSON.stringify({ operation: { sync } }));
      await until('the sync', async () => {
        const { operation, status } = await get();
        return !operation && status.operationState.phase === 'Succeeded';
      });
    },
    complaints: async () => JSON.stringify((await get()).status.conditions ?? []),
    delete: () => run('delete'),
  };
}

/** `path` is where the plugin finds `cdk8s-cratedb`. */
export function argoCd({
  applicationSets = false,
  plugin,
}: { applicationSets?: boolean; plugin?: { path: string } } = {}) {
  afterAll(() => forget('argocd', 'applicationsets,applications'));
  const { folder, start } = daemons();
  beforeAll(async () => {
    await installCrds(join(BIN, 'crds'));
    await createNamespace('argocd');
    const metadata = (name: string) => ({
      name,
      namespace: 'argocd',
      labels: { 'app.kubernetes.io/part-of': 'argocd' },
    });
    const anything = { namespace: '*', server: '*' };
    await applyObjects([
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: metadata('argocd-cm') },
      {
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: metadata('argocd-secret'),
        stringData: { 'server.secretkey': 'lab' },
      },
      {
        apiVersion: 'argoproj.io/v1alpha1',
        kind: 'AppProject',
        metadata: metadata('default'),
        spec: { sourceRepos: ['*'], destinations: [anything], clusterResourceWhitelist: [{ group: '*', kind: '*' }] },
      },
    ]);
    const part = (name: string, ...args: string[]) =>
      start(join(BIN, 'argocd'), args, {
        ARGOCD_BINARY_NAME: `argocd-${name}`,
        ARGOCD_FAKE_IN_CLUSTER: 'true',
        ARGOCD_GPG_ENABLED: 'false',
        ARGOCD_PLUGINSOCKFILEPATH: folder,
        PATH: [BIN, plugin?.path ?? [], process.env.PATH].flat().join(':'),
      });
    const [redis, repoServer] = ['127.0.0.1:6379', '127.0.0.1:8081'];
    start('redis-server', ['--bind', '127.0.0.1', '--save', '']);
    part('repo-server', '--redis', redis);
    if (plugin) part('cmp-server', '--config-dir-path', join(ROOT, 'examples/argocd-plugin'));
    part('application-controller', '-n', 'argocd', '--redis', redis, '--repo-server', repoServer);
    if (applicationSets)
      part(
        'applicationset-controller',
        '-n',
        'argocd',
        '--argocd-repo-server',
        repoServer,
        '--probe-addr',
        '0',
        '--metrics-addr',
        '0',
      );
  });
}

export function fluxKustomization(name: string): Application {
  const source = resource('flux-system', `gitrepository/${name}`);
  const { run, get } = resource('flux-system', `kustomization/${name}`);
  const request = (token: string) => ['annotate', '--overwrite', `reconcile.fluxcd.io/requestedAt=${token}`] as const;
  return {
    refresh: () => source.run(...request(String(Date.now()))),
    async check(commit) {
      const { conditions, lastAppliedRevision } = (await get()).status;
      const ready = conditions.find((each: any) => each.type === 'Ready');
      if (ready.status !== 'True' || !lastAppliedRevision.endsWith(commit)) throw new Error(ready.message);
    },
    async reconcile() {
      const token = String(Date.now());
      await run(...request(token));
      await until('the reconcile', async () => (await get()).status.lastHandledReconcileAt === token);
    },
    complaints: async () =>
      JSON.stringify((await get()).status.conditions.filter((each: any) => each.status === 'False')),
    delete: () => run('delete'),
  };
}

export function flux() {
  afterAll(() => forget('flux-system', 'kustomizations,gitrepositories'));
  const { folder, start } = daemons();
  beforeAll(async () => {
    await installCrds(join(BIN, 'crds'));
    await createNamespace('flux-system');
    const [storage, address] = [join(folder, 'storage'), '127.0.0.1:9790'];
    mkdirSync(storage);
    const part = (name: string, ...args: string[]) =>
      start(join(BIN, `${name}-controller`), ['--metrics-addr=0', '--health-addr=0', ...args], {
        RUNTIME_NAMESPACE: 'flux-system',
      });
    part('source', `--storage-path=${storage}`, `--storage-addr=${address}`, `--storage-adv-addr=${address}`);
    part('kustomize');
  });
}
