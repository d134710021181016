/** The three ways in which a commit reaches a cluster, behind one face, so that each story is written once. */
import { rmSync } from 'node:fs';
import { until } from '../../support/process';
import { ARGO_CD, argoApplication, argoCd, FLUX, flux, fluxKustomization } from '../gitops/controllers';
import { CLUSTER_FILE, project } from '../gitops/project';
import { database, type Database } from '../support/database';
import { BOTH_LINES, suite } from '../support/lab';

export interface Applier {
  /** Edit its `spec`, and then commit. */
  readonly db: Database;
  /** Renders, so plan has to let the change through, and has it applied. It does not wait for the rollout. */
  readonly commit: () => Promise<unknown>;
  /** Whether the applier calls the last commit healthy. For kubectl, that is whether the rollout Job is complete. */
  readonly isHealthy: () => Promise<boolean>;
}

function byKubectl(story: string): Applier {
  const db = database(story);
  const job = () => db.get('job', db.jobName('rollout'));
  return {
    db,
    commit: () => db.commit(),
    isHealthy: async () => ['rolling', 'leaving'].includes(db.spec.rollout) || (await job()).status.succeeded === 1,
  };
}

function byController(story: string, tool: 'flux' | 'argocd'): Applier {
  const { db, repo, init, deploy } = project(story);
  const application = tool === 'flux' ? fluxKustomization('cratedb-db') : argoApplication('cratedb-db');
  if (tool === 'flux') flux();
  else argoCd();
  let isNew = true;
  return {
    db,
    async commit() {
      if (isNew) {
        db.spec.createNamespace = true;
        // The story says whether there is TLS, as it does under kubectl.
        await init(['--tool', tool], { ssl: db.spec.cluster.ssl });
        rmSync(repo.path('rendered'), { recursive: true });
        // Flux takes a new commit only when its wait for the last one has timed out.
        if (tool === 'flux')
          repo.edit('deploy/cratedb-db.yaml', (...objects) =>
            Object.assign(objects.at(-1).spec, { timeout: '30s', retryInterval: '3s' }),
          );
      }
      repo.edit(CLUSTER_FILE, (file) => (file.spec = JSON.parse(JSON.stringify(db.spec))));
      await repo.render();
      await repo.commit('Change the cluster');
      if (isNew) await deploy();
      isNew = false;
      await until('the application', () => application.refresh());
    },
    isHealthy: async () =>
      application.check(await repo.head()).then(
        () => true,
        () => false,
      ),
  };
}

/** Declares the story once for each applier. `-t kubectl`, `-t Flux` or `-t "Argo CD"` picks one. */
export function underEachApplier(title: string, name: string, story: (applier: Applier) => void) {
  suite(`${title}, under kubectl`, BOTH_LINES, () => story(byKubectl(name)));
  suite(`${title}, under Flux`, { ...BOTH_LINES, ...FLUX }, () => story(byController(name, 'flux')));
  suite(`${title}, under Argo CD`, { ...BOTH_LINES, ...ARGO_CD }, () => story(byController(name, 'argocd')));
}
