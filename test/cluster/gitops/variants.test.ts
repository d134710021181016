import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { application } from '../../../lib/gitops/argo-cd';
import { until } from '../../support/process';
import { applyObjects, CRATEDB, kubectl, suite } from '../support/lab';
import { ARGO_CD, argoApplication, argoCd } from './controllers';
import { CLUSTER_FILE, project } from './project';

suite('an ApplicationSet', { ...CRATEDB, ...ARGO_CD }, () => {
  const { db, repo, init, deploy, synced } = project('fleet');
  argoCd({ applicationSets: true });
  const nameOf = (cluster: string) => `cratedb.${db.namespace}.${cluster}`;

  async function applications(...clusters: string[]) {
    await kubectl([
      '-n',
      'argocd',
      'annotate',
      'applicationset/cratedb',
      '--overwrite',
      'argocd.argoproj.io/application-set-refresh=true',
    ]);
    const names = () => kubectl(['-n', 'argocd', 'get', 'applications', '-o', 'jsonpath={.items[*].metadata.name}']);
    await expect.poll(names, { timeout: 240_000, interval: 1000 }).toBe(clusters.map(nameOf).join(' '));
  }

  test('makes an Application of each rendered cluster', async () => {
    await init(['--fleet']);
    repo.write('clusters/second.yaml', repo.read(CLUSTER_FILE));
    repo.edit('clusters/second.yaml', ({ metadata, spec }) => {
      metadata.name = 'second';
      spec.suspended = true;
    });
    await repo.render();
    await repo.commit('Add two clusters');
    await deploy();
    await applications('db', 'second');
    for (const cluster of ['db', 'second']) await synced(argoApplication(nameOf(cluster)));
    expect(await db.column('SELECT name FROM sys.cluster')).toEqual(['db']);
  });

  test('leaves a cluster running when its folder goes', async () => {
    const pods = await db.incarnations();
    await repo.git('rm', '-r', db.rendered);
    await repo.commit('Lose a folder');
    await applications('second');
    await repo.git('revert', '--no-edit', 'HEAD');
    await applications('db', 'second');
    await synced(argoApplication(nameOf('db')));
    expect(await db.incarnations()).toEqual(pods);
  });
});

suite('the config management plugin', { ...CRATEDB, ...ARGO_CD }, () => {
  const { db, repo, init, synced } = project('plugin');
  argoCd({ plugin: { path: repo.path('node_modules/.bin') } });
  const app = argoApplication('db');

  test("renders a cluster file into the Application's namespace", async () => {
    const repoUrl = await init([]);
    rmSync(repo.path('rendered'), { recursive: true });
    repo.edit(CLUSTER_FILE, ({ metadata }) => delete metadata.namespace);
    await repo.commit('Add a cluster');
    const props = { repoUrl, path: 'clusters', targetNamespace: db.namespace, plugin: 'cdk8s-cratedb' };
    await applyObjects([application('db', { metadata: { name: 'db' }, ...props })]);
    await synced(app);
    expect(await db.column('SELECT name FROM sys.cluster')).toEqual(['db']);
  });

  test("the manual's commands give the plan of a branch", async () => {
    await repo.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
    repo.edit(CLUSTER_FILE, ({ spec }) => (spec.cluster.restart = 'now'));
    expect(await db.follow('deploying.md', 'plugin-plan')).toContain('restarts crate-data-hot-db-0: restart requested');
  });

  test("shows a mistake as the Application's error, and applies nothing", async () => {
    const pods = await db.incarnations();
    repo.edit(CLUSTER_FILE, ({ spec }) => (spec.cluster.version = 'latest'));
    await repo.commit('Make a mistake');
    await app.refresh();
    await until('the error', async () => (await app.complaints()).includes('spec.cluster.version'));
    expect(await db.incarnations()).toEqual(pods);
  });
});
