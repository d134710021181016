/** A cluster's life by commits alone, the same under each controller. */
import { expect, test } from 'vitest';
import { until } from '../../support/process';
import { admitted } from '../support/clients';
import { CURRENT, PREVIOUS, TRAEFIK } from '../support/lab';
import { status } from '../support/observe';
import { basic, query } from '../support/sql';
import type { Application } from './controllers';
import { CLUSTER_FILE, project } from './project';

const DEPLOY_FILE = 'deploy/cratedb-db.yaml';

export interface Controller {
  tool: 'argocd' | 'flux';
  application: Application;
  /** Edits of the Application or Kustomization that `init` wrote. */
  configure: (object: any) => void;
  cascade: (object: any) => void;
}

export function story({ tool, application, configure, cascade }: Controller) {
  const { db, repo, render, init, deploy, synced } = project(tool);
  const credentials = async () => [await db.secret('crate-control-db', 'token'), await db.password()];
  const rows = () => until('the table', () => db.column('SELECT id FROM t'));
  const version = async () => (await db.column("SELECT version['number'] FROM sys.nodes"))[0];
  const claim = async () => (await db.get('pvc', 'data0-crate-data-hot-db-0')).metadata.uid;
  const first = { credentials: [] as string[], claim: '' };

  /** Changes when anyone but a task, or the controller of its status, writes to a rendered object. */
  async function writes() {
    const { items } = await db.get('-f', db.rendered, '--show-managed-fields');
    return items.map(({ metadata: { name, uid, generation, managedFields = [] } }: any) => [
      [name, uid, generation],
      managedFields.filter(({ manager, subresource }: any) => !subresource && manager !== 'cdk8s-cratedb-tasks'),
    ]);
  }

  async function settled() {
    await synced(application);
    await db.follow('operations.md', 'wait');
    const before = await writes();
    await application.reconcile();
    await synced(application);
    expect(await writes()).toEqual(before);
    if (first.claim) expect({ credentials: await credentials(), claim: await claim() }).toEqual(first);
  }

  async function commit(message: string, change: (spec: any) => unknown) {
    repo.edit(CLUSTER_FILE, ({ spec }) => void change(spec));
    await render();
    await repo.commit(message);
  }

  const merge = (message: string, change: (spec: any) => unknown) => commit(message, change).then(settled);

  async function revert() {
    await repo.git('revert', '--no-edit', 'HEAD');
    await settled();
  }

  const admits = (address: string, clients: number[]) =>
    expect.poll(() => admitted(db, { address }), { timeout: 30_000 }).toEqual({ psql: clients, http: clients });

  test('creates the cluster', async () => {
    const exposure = { exposure: 'loadbalancer', allowedCIDRs: ['192.0.2.1/32'] };
    await init(['--tool', tool], { version: PREVIOUS, ...exposure, ssl: undefined });
    repo.edit(DEPLOY_FILE, (...objects) => configure(objects.at(-1)));
    await repo.commit('Add a cluster');
    await deploy();
    await settled();
    await db.sql('CREATE TABLE t (id INT) CLUSTERED INTO 1 SHARDS');
    await db.sql('INSERT INTO t VALUES (1)');
    await db.sql('REFRESH TABLE t');
    Object.assign(first, { credentials: await credentials(), claim: await claim() });
    expect(first.credentials.map((value) => value.length)).toEqual([48, 48]);
    expect(await version()).toBe(PREVIOUS);
  });

  test('adds a CIDR, switches the exposure and adds a user, with no restart', async () => {
    const pods = await db.incarnations();
    await merge('Admit a second client', (spec) => spec.cluster.allowedCIDRs.push('192.0.2.2/32'));
    await admits((await db.get('service', 'crate-db')).status.loadBalancer.ingress[0].ip, [1, 2]);

    await merge('Go through Traefik', (spec) => (spec.cluster.exposure = 'traefik'));
    await admits(TRAEFIK, [1, 2]);
    expect((await db.get('service', 'crate-db')).spec.type).toBe('ClusterIP');

    const [name, password] = ['app-${TEAM}', 'a password'];
    await db.putSecret('app', { password });
    const user = { name, password: { secretKeyRef: { name: 'app', key: 'password' } }, grants: [] };
    await merge('Add a user', (spec) => (spec.users = [user]));
    expect(await query(db.url, basic(name, password), 'SELECT current_user')).toEqual([[name]]);
    expect(await db.incarnations()).toEqual(pods);
  });

  test('upgrades', async () => {
    await merge('Upgrade', (spec) =>
      Object.assign(spec, { backups: false, cluster: { ...spec.cluster, version: CURRENT } }),
    );
    expect([await version(), await rows()]).toEqual([CURRENT, [1]]);
  });

  test('suspends and resumes', async () => {
    await merge('Suspend', (spec) => (spec.suspended = true));
    expect(await db.kubectl('get', 'ingressroutetcps,middlewaretcps,jobs,cronjobs', '-o', 'name')).toBe('');
    expect(await db.pods()).toEqual([]);
    await merge('Resume', (spec) => delete spec.suspended);
    expect(await rows()).toEqual([1]);
    await admits(TRAEFIK, [1, 2]);
  });

  test('reverts a change that stops the node', async () => {
    await commit('Add a bad setting', (spec) => (spec.cluster.settings = { 'no.such.setting': 1 }));
    await application.refresh();
    await until('the node to stop', async () => (await status(db)).includes('no.such.setting'));
    await revert();
    expect(await rows()).toEqual([1]);
  });

  test('a renamed folder stops nothing', async () => {
    const pods = await db.incarnations();
    await repo.git('mv', 'rendered', 'elsewhere');
    await repo.commit('Rename the folder');
    await application.refresh();
    await until('the error', async () => /does not exist|not found/.test(await application.complaints()));
    await revert();
    expect(await db.incarnations()).toEqual(pods);
  });

  test('an emptied folder stops the node under Flux only, and loses nothing', async () => {
    const pods = await db.incarnations();
    await repo.git('rm', '-r', 'rendered');
    repo.write(`rendered/${db.namespace}/db/.gitkeep`, '');
    await repo.commit('Empty the folder');
    await application.refresh();
    if (tool === 'flux') await until('the node to go', async () => (await db.pods()).length === 0);
    else await until('the error', async () => /wipe out all resources/.test(await application.complaints()), 90);
    await revert();
    if (tool === 'argocd') expect(await db.incarnations()).toEqual(pods);
    expect(await rows()).toEqual([1]);
  });

  test('deleting the application stops nothing', async () => {
    const pods = await db.incarnations();
    await application.delete();
    await deploy();
    await settled();
    expect(await db.incarnations()).toEqual(pods);
  });

  test('a cascading delete keeps the claims and Secrets, and creating it again brings the data back', async () => {
    repo.edit(DEPLOY_FILE, (...objects) => cascade(objects.at(-1)));
    await deploy();
    await synced(application);
    await application.delete();
    await until(
      'the node to go',
      async () => (await db.kubectl('get', 'statefulsets,services,pods', '-o', 'name')) === '',
    );
    expect({ credentials: await credentials(), claim: await claim() }).toEqual(first);
    await deploy();
    await settled();
    expect(await rows()).toEqual([1]);
  });
}
