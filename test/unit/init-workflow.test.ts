import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { RECOMMENDED_VERSION } from '../../lib/spec/version';
import { docBlock } from '../support/docs';
import { attempt, scratch } from '../support/process';
import { Repository } from '../support/repository';

const WORKFLOW = '.github/workflows/cratedb.yaml';
const hasActionlint = !spawnSync('actionlint', ['-version']).error;

/** A repository on a branch of its first commit, as a checkout of a pull request has it. */
async function pullRequest(language: string) {
  const repository = (await new Repository().init(`--language=${language}`)).install();
  await repository.commit('Start');
  await repository.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  await repository.git('switch', '--create', 'change');
  return repository;
}

const MARK = `<!-- team/db/${WORKFLOW} -->`;

/** Lists the comments in the file `comments`, if there is one, and keeps what is sent. */
const GH = `#!/bin/sh
cd "$RUNNER_TEMP"
if [ "$2" = --paginate ]; then [ ! -e comments ] || jq "$5" comments; exit; fi
echo "$4 $5" > request
cp "\${7#body=@}" comment
`;

/** Notes its calls, and starts nothing. */
const DOCKER = `#!/bin/sh
echo "$*" >> "$RUNNER_TEMP/calls"
case $1 in run) echo container ;; port) echo 127.0.0.1:1 ;; esac
`;

/** Stands in for a rehearsal on a server, and passes every other command on. */
const NPX = `#!/bin/sh
case "$*" in *--url*) echo "$*" >> "$RUNNER_TEMP/calls"; printf '%s' "$REHEARSAL"; exit "$REHEARSAL_CODE" ;; esac
PATH=\${PATH#*:} exec npx "$@"
`;

/** Runs the workflow's named steps. */
async function runWorkflow(repository: Repository, more: Record<string, string> = {}, temp = scratch()) {
  const [summary, comment] = [join(temp, 'summary'), join(temp, 'comment')];
  for (const [name, script] of Object.entries({ gh: GH, docker: DOCKER, npx: NPX }))
    writeFileSync(join(temp, name), script, { mode: 0o755 });
  const env = {
    PATH: `${temp}:${process.env.PATH}`,
    RUNNER_TEMP: temp,
    GITHUB_STEP_SUMMARY: summary,
    GITHUB_BASE_REF: 'main',
    GITHUB_REPOSITORY: 'team/db',
    GITHUB_WORKFLOW_REF: `team/db/${WORKFLOW}@refs/pull/7/merge`,
    NUMBER: '7',
    ...more,
  };
  const codes = [];
  for (const step of repository.objects(WORKFLOW)[0].jobs.plan.steps)
    if (step.name) codes.push((await repository.shell(step.run, env)).code);
  const posted = existsSync(comment) ? readFileSync(comment, 'utf8').replace(`${MARK}\n\n`, '') : undefined;
  // The comment says first if the render is stale, and last if it lacks the rehearsal.
  if (!posted?.includes('**The rehearsal'))
    expect(posted?.replace(/^\*\*The render is stale.*\n\n/, '')).toBe(readFileSync(summary, 'utf8'));
  return { codes, posted };
}

test("the workflow updates its own comment, and never another workflow's or a person's", async ({ skip }) => {
  skip(Boolean(spawnSync('jq', ['--version']).error), 'needs jq on the PATH');
  const repository = await pullRequest('yaml');
  repository.write('notes.txt', 'A change.');
  await repository.commit('Add notes');
  const [bot, person] = [{ login: 'github-actions[bot]' }, { login: 'someone' }];
  const others = [
    { id: 2, user: bot, body: 'Coverage: 90%' },
    { id: 3, user: person, body: MARK },
  ];
  const post = async (comments: object[]) => {
    const temp = scratch();
    writeFileSync(join(temp, 'comments'), JSON.stringify(comments));
    await runWorkflow(repository, {}, temp);
    return ['request', 'comment'].map((name) => readFileSync(join(temp, name), 'utf8'));
  };
  const [request, body] = await post(others);
  expect(request).toBe('POST repos/team/db/issues/7/comments\n');
  expect((await post([{ id: 1, user: bot, body }, ...others]))[0]).toBe('PATCH repos/team/db/issues/comments/1\n');
});

test('in a merge queue, the workflow plans against the commit before it in the queue', async () => {
  const repository = await pullRequest('yaml');
  const commit = async (version: string) => {
    repository.edit('clusters/db.yaml', ({ spec }) => (spec.cluster.version = version));
    await repository.render();
    await repository.commit('Upgrade');
    return (await repository.git('rev-parse', 'HEAD')).trim();
  };
  const QUEUE_BASE = await commit('6.4.4');
  await commit('6.4.5');
  expect(repository.read(WORKFLOW)).toMatch(/^ {2}merge_group:$/m);
  expect((await runWorkflow(repository, { QUEUE_BASE, GITHUB_BASE_REF: '' })).posted).toContain('6.4.4 → 6.4.5');
});

test("the workflow rehearses changed SQL on the image of the file's version, and adds the result to its comment", async () => {
  const repository = await pullRequest('yaml');
  repository.edit(
    'clusters/db.yaml',
    ({ spec }) => (spec.migrations = { files: { 'V1__t.sql': 'CREATE TABLE t (a TXET)' } }),
  );
  await repository.render();
  await repository.commit('Add a table');
  const temp = scratch();
  const rehearsing = (code: number, REHEARSAL: string, folder?: string) =>
    runWorkflow(repository, { REHEARSAL, REHEARSAL_CODE: String(code) }, folder);

  expect(await rehearsing(2, '## CrateDB rehearsal\n', temp)).toEqual({
    codes: [0, 0, 2, 0],
    posted: expect.stringMatching(/^## CrateDB plan[^]*\n\n## CrateDB rehearsal\n$/),
  });
  expect(readFileSync(join(temp, 'calls'), 'utf8').split('\n')).toEqual([
    expect.stringMatching(RegExp(`^run .*--publish 127.0.0.1::4200 .*crate:${RECOMMENDED_VERSION} `)),
    'port container 4200',
    expect.stringContaining(`--for-version ${RECOMMENDED_VERSION} --url http://127.0.0.1:1 `),
    'rm --force --volumes container',
    '',
  ]);
  expect(await rehearsing(1, '')).toEqual({ codes: [0, 0, 1, 0], posted: expect.stringContaining('did not finish') });
  expect((await rehearsing(0, 'x'.repeat(65_000))).posted).toMatch(/does not fit in this comment.*\n$/);
});

describe.for([
  ['yaml', 'clusters/db.yaml'],
  ['typescript', 'main.ts'],
] as const)('the workflow for %s', ([language, source]) => {
  const replace = (repository: Repository, from: string, to: string) =>
    repository.write(source, repository.read(source).replace(from, to));

  test('passes actionlint', async ({ skip }) => {
    skip(!hasActionlint, 'needs actionlint on the PATH');
    const { folder } = await new Repository().init(`--language=${language}`);
    expect(await attempt('actionlint', [WORKFLOW], { cwd: folder })).toEqual({ code: 0, stdout: '', stderr: '' });
  });

  test('fails on a change that was not rendered, and posts the plan of one that was', async () => {
    const repository = await pullRequest(language);
    replace(repository, '6.4.3', '6.4.4');
    await repository.commit('Upgrade');
    expect(await runWorkflow(repository)).toEqual({
      codes: [1, 1, 0, 0],
      posted: expect.stringMatching(/^\*\*The render is stale or failed[^]*6\.4\.4/),
    });

    await repository.render();
    await repository.commit('Render');
    expect(await runWorkflow(repository)).toEqual({ codes: [0, 0, 0, 0], posted: expect.stringContaining('6.4.4') });
  });

  test('posts a refused change with its id, whether or not it was written', async () => {
    const repository = await pullRequest(language);
    replace(repository, '32Gi', '8Gi');
    const [id] = /disk-changed-\w+/.exec(await repository.render().then(() => '', String))!;
    await repository.commit('Shrink the disks');
    const posted = expect.stringMatching(new RegExp(`Refused.*${id}`));
    expect(await runWorkflow(repository)).toEqual({ codes: [1, 1, 0, 0], posted });

    await repository.shell(`npm run --silent render -- --accept ${id}`);
    await repository.commit('Render');
    expect(await runWorkflow(repository)).toEqual({ codes: [0, 2, 0, 0], posted });
  });
});

test("the manual's plan for the plugin needs no rendered folder", async () => {
  const repository = await pullRequest('yaml');
  rmSync(repository.path('rendered'), { recursive: true });
  const plan = () =>
    repository.shell(docBlock('deploying.md', 'plugin-plan'), {
      PATH: `${repository.path('node_modules/.bin')}:${process.env.PATH}`,
    });
  // A new cluster would be refused for this schedule, whose id may have left the file long ago.
  const schedules = [{ name: 'tidy', cron: '0 2 * * *', sql: 'DELETE FROM t WHERE done' }];
  repository.edit('clusters/db.yaml', ({ spec }) => (spec.schedules = schedules));
  await repository.commit('Tidy up every night');
  await repository.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  repository.edit('clusters/db.yaml', ({ spec }) => (spec.cluster.version = '6.4.4'));
  expect(await plan()).toMatchObject({ code: 0, stdout: expect.stringContaining('6.4.4') });
  repository.edit('clusters/db.yaml', ({ spec }) => (spec.cluster.version = '6.3.6'));
  expect((await plan()).code).toBe(2);
});
