/** The stuck states are diagnosed on real clusters in test/cluster. Here is what the lab cannot show. */
import { expect, test } from 'vitest';
import { comparable, unapplied } from '../../../lib/status/progress';
import { attempt, CLI } from '../../support/process';
import { find, render } from '../../support/render';
import { workspace } from '../../support/workspace';

test('manifests have arrived although webhooks added to them, and not while a field is still to be removed', () => {
  const rendered = comparable(render());
  const live = structuredClone(render());
  find(live, 'StatefulSet').spec.template.spec.containers.unshift({ name: 'mesh', image: 'mesh' });
  expect(unapplied(rendered, live)).toEqual([]);
  expect(unapplied(rendered, render({ cluster: { restart: 'earlier' } }))).toEqual([
    expect.stringMatching(
      /^not applied yet: ConfigMap crate-tasks-db, ConfigMap crate-file-db, Job .*, StatefulSet crate-data-hot-db$/,
    ),
  ]);
});

test('without kubectl, or without manifests, it says so', async () => {
  const { cwd } = workspace();
  const status = (target: string) => attempt(process.execPath, [CLI, 'status', target], { env: { PATH: cwd } });
  expect(await status('db')).toMatchObject({ code: 1, stderr: 'error: kubectl is not on the PATH. Install it.\n' });
  expect(await status(cwd)).toMatchObject({ code: 1, stderr: expect.stringContaining('holds no rendered cluster') });
});
