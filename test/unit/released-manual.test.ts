/** The promise that a program which follows the manual of an earlier release keeps working. */
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { isError } from '../../lib/base/problem';
import { renderCluster } from '../../lib/render';
import { docPage } from '../support/docs';
import { cliInProcess } from '../support/in-process';
import { ROOT, scratch } from '../support/process';
import { compilePrograms, installPrograms, runProgram } from '../support/programs';
import { COMMITS, hasCommit } from '../support/released';

const COMMIT = COMMITS['0.2.0'];
const HAS_COMMIT = hasCommit(COMMIT);
const release = scratch();
afterAll(() => rmSync(release, { recursive: true }));
if (HAS_COMMIT) {
  const archive = execFileSync('git', ['archive', COMMIT, 'README.md', 'docs', 'examples'], { cwd: ROOT });
  execFileSync('tar', ['-x'], { cwd: release, input: archive });
} else console.warn(`SKIPPED: the manual of 0.2.0 needs the commit ${COMMIT}, which this clone lacks.`);

const filesIn = (folder: string, ending: string) =>
  HAS_COMMIT
    ? readdirSync(join(release, folder), { recursive: true, encoding: 'utf8' })
        .filter((name) => name.endsWith(ending))
        .map((name) => `${folder}/${name}`)
    : [];
const read = (path: string) => readFileSync(join(release, path), 'utf8');
const PAGES = HAS_COMMIT ? ['README.md', ...filesIn('docs', '.md')] : [];
const blocks = (page: string, language: string, start = '') =>
  [...read(page).matchAll(new RegExp(`${start}^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'))].map(([, text]) => text!);

describe.runIf(HAS_COMMIT)('the manual of 0.2.0', () => {
  test('each cluster file on its pages renders', () => {
    // A block after a comment is a part of something else.
    const files = PAGES.flatMap((page) => blocks(page, 'yaml', '(?<!-->\\n)').map((text) => ({ page, text })));
    const errors = files.flatMap(({ page, text }) =>
      renderCluster({ metadata: { name: 'events' }, ...parse(text) })
        .problems.filter(isError)
        .map(({ message }) => `${page}: ${message}`),
    );
    expect([files.length > 50, errors]).toEqual([true, []]);
  });

  const examples = filesIn('examples', '.yaml').filter((path) => !/argocd-plugin|\/base\//.test(path));
  test.for(examples)('%s renders', async (path) => {
    const { code, stdout } = await cliInProcess(['render', path], { cwd: release });
    expect([code, stdout.includes('kind: StatefulSet')]).toEqual([0, true]);
  });

  test('each command and flag that it shows is there', async () => {
    const flags = new Map<string, Set<string>>();
    for (const text of PAGES.flatMap((page) => [...blocks(page, 'sh'), ...blocks(page, 'text')]))
      for (const [, command, rest] of text.matchAll(/(?:^|\$ |npx )cdk8s-cratedb ([a-z][a-z-]+)((?:\\\n|[^\n|#'])*)/gm))
        flags.set(command!, new Set([...(flags.get(command!) ?? []), ...(rest!.match(/(?<= )--?[a-z-]+/g) ?? [])]));
    expect([...flags.keys()]).toEqual(expect.arrayContaining(['render', 'plan', 'status', 'init', 'restore']));
    for (const [command, shown] of flags) {
      const { stdout } = await cliInProcess([command, '--help']);
      expect(stdout).toContain(`Usage: cdk8s-cratedb ${command}`);
      expect(stdout.match(/(?<= )--?[a-z-]+/g)).toEqual(expect.arrayContaining([...shown]));
    }
  });

  test.for([
    ['api.md', 'reference/api.md'],
    ['reference.md', 'reference/fields.md'],
  ] as const)('each name in its %s is there', ([page, successor]) => {
    const namesIn = (text: string) =>
      text.split(/^(?=#+ )/m).flatMap((section) => {
        const title = /^#+ (\w+)/.exec(section)?.[1];
        return [title, ...(section.match(/(?<=^\| `)\w+/gm) ?? []).map((member) => `${title}.${member}`)];
      });
    const [old, today] = [namesIn(read(`docs/${page}`)), namesIn(docPage(successor))];
    expect([old.length > 100, old.filter((name) => !today.includes(name))]).toEqual([true, []]);
  });

  describe('its programs', () => {
    const NAMES = {
      cdk8s: 'App, Chart, JsonPatch, Lazy',
      'cdk8s-cratedb': 'CrateDb, CrateDbAllowList, CrateDbExposure, CrateDbSidecarSecret, loadClusterFile',
    };
    /** What a block that is no whole program takes for granted. */
    const around = (part: string) =>
      [
        ...Object.entries(NAMES).map(([from, names]) => `import { ${names} } from '${from}';`),
        `import * as kplus from 'cdk8s-plus-28';
        const app = new App();
        const [chart, data, ingest] = ['chart', 'data', 'ingest'].map((id) => new Chart(app, id, { namespace: id })) as [Chart, Chart, Chart];
        const base = { cluster: { version: '6.4.3' } };`,
        /\bdb\./.test(part) && !part.includes('const db') ? `const db = new CrateDb(chart, 'db', base);` : '',
        part,
        'app.synth();',
      ].join('\n');
    // The other blocks are signatures, alternatives that examples/gitops.ts has, and a line that loads the reader's main.ts.
    const programs = PAGES.filter((page) => !/(api|gitops|upgrading)\.md/.test(page)).flatMap((page) =>
      blocks(page, 'ts').map((text, i) => ({
        name: `${page.replace(/\W/g, '-')}-${i + 1}.ts`,
        text: text.includes('new App(') ? text : around(text),
      })),
    );
    let folder: string;

    beforeAll(async () => {
      const source = join(release, 'examples');
      for (const { name, text } of programs) writeFileSync(join(source, name), text);
      cpSync(join(source, 'environments'), join(source, 'clusters'), { recursive: true });
      cpSync(join(source, 'app'), source, { recursive: true });
      for (const name of ['gitops.ts', 'visits.ts'])
        writeFileSync(join(source, name), read(`examples/${name}`).replace(/'(\.\.\/)+lib'/, "'cdk8s-cratedb'"));
      folder = installPrograms(source);
      await compilePrograms(folder);
    });
    afterAll(() => folder && rmSync(folder, { recursive: true }));

    test.for([...programs.map(({ name }) => name), 'gitops.ts', 'main.ts'])('%s writes manifests', async (name) => {
      const outputs = ['dist', 'rendered', 'europe', 'america'].map((each) => join(folder, each));
      for (const output of outputs) rmSync(output, { recursive: true, force: true });
      // One admits a public range without TLS. It takes the upgrade step, and accepts that.
      if (programs.find((each) => each.name === name)?.text.includes("ranges.push('203.0.113.0/24')")) {
        const [id] = /public-plaintext-\w+/.exec(String(await runProgram(folder, name).catch(String)))!;
        const script = join(folder, name.replace(/\.ts$/, '.js'));
        writeFileSync(script, readFileSync(script, 'utf8').replace("'Reports', {", `'Reports', { accept: ['${id}'],`));
      }
      await runProgram(folder, name);
      const written = outputs.filter(existsSync).flatMap((each) => readdirSync(each, { recursive: true }));
      expect(written).toContainEqual(expect.stringMatching(/\.yaml$/));
    });
  });
});
