import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { attempt, scratch } from '../support/process';
import { find, render } from '../support/render';

/** Runs a node's start script on a disk that has these folders, up to where it would start CrateDB. */
function start(dataPath: string, folders: string[], cluster = {}, env = {}) {
  const disk = scratch();
  for (const folder of folders) mkdirSync(join(disk, folder), { recursive: true });
  const objects = render({
    cluster: { memoryMapping: 'disabled', ...cluster },
    nodes: { data: [{ adopt: { dataPath } }] },
  });
  const script: string = find(objects, 'StatefulSet').spec.template.spec.containers[0].command[2];
  const local = script
    .replaceAll('/data/data0', disk)
    .replace(/^rm .*/m, '')
    .replace(/^exec .*/m, 'echo started');
  return attempt('sh', ['-c', local], { env: { POD_NAME: 'db-0', ...env } });
}

test.each([
  ['a blank disk', 'data', ['lost+found']],
  ['its data', 'data', ['data/nodes/0/_state']],
  ['its data, beside an old copy', '.', ['nodes/0/_state', 'copy/nodes/0/_state']],
])('a node starts on %s', async (_, dataPath, folders) => {
  expect(await start(dataPath, folders)).toMatchObject({ code: 0, stdout: 'started\n' });
});

test.each([
  ['.', 'data'],
  ['data', ''],
  ['data', 'a/b c/d/e/f/g'],
])('with the data path "%s", it stops for data in "%s"', async (dataPath, folder) => {
  const { code, stdout, stderr } = await start(dataPath, [join(folder, 'nodes/0/_state')]);
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(new RegExp(`^Wrong data path: .*${folder} does. Set adopt.dataPath`));
});

test("with zoneAwareness, it starts only if the pod's label gave it a zone", async () => {
  const inZone = (zone: string) => start('.', [], { zoneAwareness: true }, { CRATE_ZONE: zone });
  expect(await inZone('one')).toMatchObject({ code: 0, stdout: 'started\n' });
  expect(await inZone('')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: 'The pod has no topology.kubernetes.io/zone label, which needs Kubernetes 1.35. Give the group a zone.\n',
  });
});
