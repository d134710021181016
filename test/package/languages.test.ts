import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { docBlock } from '../support/docs';
import { CLI, ROOT } from '../support/process';
import { Repository } from '../support/repository';

const HAS_PYTHON = spawnSync('python3', ['-c', 'import venv, ensurepip']).status === 0;
if (!HAS_PYTHON) process.stderr.write('SKIPPED "typed classes in Python": needs python3, with venv\n');

const SAME_IN_YAML = `
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: events, namespace: data, environment: prod}
spec:
  cluster: {version: 6.4.3, exposure: clusterip}
  nodes:
    data:
      - name: hot
        replicas: 3
        resources: {limits: {cpu: 2, memory: 4Gi}}
        settings: {indices.memory.index_buffer_size: 20%}
  backups: {volume: {size: 100Gi}}
`;

test.skipIf(!HAS_PYTHON)("typed classes in Python: the manual's program renders as the same file does", async () => {
  const project = new Repository();
  onTestFinished(() => rmSync(project.folder, { recursive: true }));
  project.write('main.py', docBlock('constructs.md', 'program'));
  project.write('wrong.py', docBlock('constructs.md', 'program').replace('replicas=3', 'replicas="three"'));
  project.write('events.yaml', SAME_IN_YAML);
  const outcome = await project.shell(
    `cdk8s-cratedb() { node '${CLI}' "$@"; }
    python3 -m venv venv; . venv/bin/activate; pip install --quiet cdk8s
    ${docBlock('constructs.md', 'import')}
    ${docBlock('constructs.md', 'python-render')}
    cdk8s-cratedb render events.yaml -o expected`,
    { PATH: `${join(ROOT, 'node_modules/.bin')}:${process.env.PATH}`, CDK8S_CHECK_UPGRADE: 'false' },
  );
  expect(outcome).toMatchObject({ code: 0 });
  const file = 'prod/data/events/manifests.yaml';
  expect(project.objects(`rendered/${file}`)).toEqual(project.objects(`expected/${file}`));
  expect((await project.shell('venv/bin/python wrong.py')).stderr).toMatch(/TypeError.*replicas/);
});
