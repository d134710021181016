import { expect } from 'vitest';
import { file } from '../../support/render';
import { workspace } from '../../support/workspace';
import type { Change } from '.';

/** Renders the folders `before` and `after`, and accepts whatever `plan` refuses. */
export async function rendered({ before, after }: Change) {
  const here = workspace({ 'before.json': file(before), 'after.json': file(after) });
  expect(await here.cli('render', 'before.json', '-o', 'before')).toMatchObject({ code: 0 });
  const render = (...args: string[]) => here.cli('render', 'after.json', '-o', 'after', '--against', 'before', ...args);
  const first = await render();
  const ids = first.stderr.match(/\b[a-z-]+-[0-9a-f]{10}\b/g) ?? [];
  const { code, stderr } = first.code === 0 ? first : await render(...ids.flatMap((id) => ['--accept', id]));
  expect(code, stderr).toBe(0);
  return here;
}
