import { beforeAll, expect, test } from 'vitest';
import { attempt, CLI, cli, until } from '../support/process';
import { database, labGroup } from './support/database';
import { applyObjects, CRATEDB, suite } from './support/lab';
import { status } from './support/observe';

suite('what status shows of one node', CRATEDB, () => {
  const db = database('status', { backups: false, nodes: { data: [labGroup({ replicas: 1 })] } });
  const json = async (...args: string[]) =>
    JSON.parse((await cli(['status', ...args, '--format=json'])).stdout).clusters;
  /** Runs a command line that status has printed. */
  const follow = (line: string) => attempt('bash', ['-c', line.replace(/^cdk8s-cratedb/, `node "${CLI}"`)]);

  beforeAll(async () => {
    await db.commit();
    const { code, stdout } = await cli(['status', db.rendered, '--wait', '--timeout', '300']);
    expect([code, stdout]).toEqual([0, expect.stringContaining('matches its manifests')]);
  });

  test('a healthy cluster, as text, as data and in the list', async () => {
    const text = await status(db);
    console.log(text);
    expect(text).toMatch(
      /% of \S+ +\d+% +master\nHealth: GREEN\nShards: 0 of at most 1000\nLast converge: done at \S+, [\w ]+ ago/,
    );
    const cluster = {
      namespace: db.namespace,
      name: 'db',
      state: 'settled',
      health: { level: 'GREEN' },
      unchecked: [],
    };
    expect(await json(db.rendered)).toMatchObject([cluster]);
    expect((await json('-A')).filter(({ namespace }: any) => namespace === db.namespace)).toMatchObject([cluster]);
    expect(await cli(['status', '-n', db.namespace])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^NAMESPACE .*\nstatus-\w+ +db +1\/1 +[\d.]+ +GREEN +matches its manifests\n$/),
    });
    expect((await cli(['status', '-n', 'kube-public'])).stdout).toContain('has no cluster');
  });

  test('a slow statement is shown without its values, and the printed command ends it', async () => {
    const slow = db
      .sql("SELECT 'hunter2', pg_sleep(n / n / 100.0) FROM generate_series(1, 5000) AS n")
      .then(() => 'finished', String);
    const text = await until('the statement', async () => /^Running for .*\n.*/m.exec(await status(db))?.[0], 40);
    expect(text).toMatch(/by system on data-hot-0: SELECT \?, pg_sleep.*\n/);
    expect(await follow(text.split('To end it: ')[1]!)).toMatchObject({ code: 0 });
    expect(await slow).toMatch(/killed/i);
  });

  test('a claim that the manifests do not have holds nothing up, and the printed command removes it', async () => {
    const { metadata, spec } = await db.get('pvc', 'data0-crate-data-hot-db-0');
    await applyObjects([
      {
        apiVersion: 'v1',
        kind: 'PersistentVolumeClaim',
        metadata: { name: 'data0-crate-data-hot-db-1', namespace: db.namespace, labels: metadata.labels },
        spec: { accessModes: spec.accessModes, resources: spec.resources, storageClassName: 'none-such' },
      },
    ]);
    const { code, stdout } = await cli(['status', db.rendered, '--wait', '--timeout', '5']);
    const [, remedy] = /\[claims-left\].*: (kubectl .* delete pvc data0-crate-data-hot-db-1)$/m.exec(stdout)!;
    expect([code, (await follow(remedy!)).code]).toEqual([0, 0]);
    expect(await status(db)).not.toContain('claims-left');
  });
});
