import { randomBytes } from 'node:crypto';
import { plaintextIds } from '../../support/printed-lines';
import { rmSync } from 'node:fs';
import { afterAll, beforeEach } from 'vitest';
import { until } from '../../support/process';
import { Repository } from '../../support/repository';
import { Database, labGroup } from '../support/database';
import { dropNamespace, kubectl } from '../support/lab';
import type { Application } from './controllers';
import { serveGit } from './git-server';

export const CLUSTER_FILE = 'clusters/db.yaml';

/** A repository from `init` with one cluster of one node, in a namespace that its controller creates. */
export function project(story: string) {
  const db = new Database(`${story}-${randomBytes(2).toString('hex')}`);
  const repo = new Repository(db.folder);
  beforeEach(({ onTestFailed }) => onTestFailed(() => db.diagnose()));
  afterAll(() => dropNamespace(db.namespace));

  /** The lab's outside hosts have public addresses and use no TLS, which is accepted as a user would. */
  async function render() {
    await repo.render().catch((refusal: Error) => {
      const accept = plaintextIds(refusal.message);
      if (accept.length === 0) throw refusal;
      repo.edit(CLUSTER_FILE, ({ spec }) => void Object.assign(spec, { accept }));
      return repo.render();
    });
  }

  return {
    db,
    repo,
    render,
    /** Returns the repository's address. */
    init: async (flags: string[], cluster: object = {}) => {
      const url = await serveGit(repo.folder);
      (await repo.init('--namespace', db.namespace, '--repo', url, ...flags)).install();
      repo.edit(CLUSTER_FILE, ({ spec }) => {
        Object.assign(spec.cluster, db.spec.cluster, cluster);
        db.spec.cluster.ssl = spec.cluster.ssl;
        spec.nodes.data = [labGroup({ replicas: 1 })];
      });
      rmSync(repo.path('rendered'), { recursive: true });
      await render();
      return url;
    },
    deploy: () => kubectl(['apply', '-f', repo.path('deploy')]),
    /** Waits until the controller has applied the last commit, and calls it healthy. */
    synced: async (application: Application) => {
      await until('the application', () => application.refresh());
      const head = await repo.head();
      await until(`${head} to be synced and healthy`, () => application.check(head).then(() => true), 420);
    },
  };
}
