/** The renderer and the tasks that a story runs: today's, or those of release 0.2.0 from this repository's history. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import type { MemoryKube } from '../../../lib/rehearse/kube';
import { backupTask } from '../../../sidecar/tasks/backup';
import { converge } from '../../../sidecar/tasks/converge';
import { lifecycleTask } from '../../../sidecar/tasks/lifecycle';
import { scheduleTask } from '../../../sidecar/tasks/migrations/schedule';
import { run } from '../../../sidecar/tasks/runtime/run';
import { ROOT } from '../../support/process';
import { hasCommit } from '../../support/released';
import { render } from '../../support/render';

export const TODAY = {
  render,
  run,
  converge,
  backupTask,
  lifecycleTask,
  scheduleTask,
  /** The release's own client for this API, since its tasks know only their own classes of errors. */
  client: (api: MemoryKube) => api,
};

export type Release = typeof TODAY;

/** The commit that was released as 0.2.0. */
const COMMIT = '1b1868e';

export const HAS_0_2_0 = hasCommit(COMMIT);

const ENTRY = `
  export { render } from './test/support/render';
  export { run } from './sidecar/tasks/run';
  export { converge } from './sidecar/tasks/converge';
  export { backupTask } from './sidecar/tasks/backup';
  export { lifecycleTask } from './sidecar/tasks/lifecycle';
  export { scheduleTask } from './sidecar/tasks/migrations/schedule';
  export { Kube } from './sidecar/tasks/kube';`;

/** Builds beside the folder and then renames, since several test files may start at once. */
function build(folder: string) {
  mkdirSync(dirname(folder), { recursive: true });
  const cwd = mkdtempSync(`${folder}-`);
  const paths = 'package.json imports lib sidecar test/support';
  execFileSync('sh', ['-c', `git -C "$1" archive ${COMMIT} ${paths} | tar -x`, 'sh', ROOT], { cwd });
  const options = { bundle: true, platform: 'node', packages: 'external', absWorkingDir: cwd } as const;
  buildSync({ ...options, entryPoints: ['sidecar/main.ts'], outfile: 'build/crate-control.js', minify: true });
  buildSync({ ...options, stdin: { contents: ENTRY, resolveDir: cwd }, outfile: 'tasks.js', external: ['#sidecar'] });
  try {
    renameSync(cwd, folder);
  } catch (cause) {
    rmSync(cwd, { recursive: true });
    if (!existsSync(folder)) throw cause;
  }
}

/** For `db.release`. The first call in a checkout builds it, which takes a second or two. */
export function release020(): Release {
  const folder = join(ROOT, 'node_modules/.cache/tasks-0.2.0');
  if (!existsSync(folder)) build(folder);
  const { Kube, ...tasks } = createRequire(__filename)(join(folder, 'tasks.js'));
  return { ...tasks, client: (api: any) => Object.assign(new Kube(), { send: api.send.bind(api) }) };
}
