import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { isError } from '../../lib/base/problem';
import { HELP } from '../../lib/cli/help';
import { plan } from '../../lib/plan';
import { LIVE_RULES } from '../../lib/plan/rules/names';
import { renderCluster } from '../../lib/render';
import { generatedFiles } from '../../scripts/generate';
import { commentPicture } from '../support/comment-picture';
import { blocksOf, docBlock, docPage, leadsSomewhere, linksOf, pagesIn } from '../support/docs';
import { ROOT } from '../support/process';
import { workspace } from '../support/workspace';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
const filesIn = (folder: string, ending: string) =>
  readdirSync(join(ROOT, folder)).flatMap((name) => (name.endsWith(ending) ? `${folder}/${name}` : []));

const MANUAL = pagesIn(ROOT);
const PAGES = [...MANUAL, ...['lab', 'model', 'recorded'].map((folder) => `test/${folder}/README.md`)];

test.each(Object.entries(generatedFiles()))('%s is up to date', (path, content) => {
  expect(read(path)).toBe(content);
});

describe('examples', () => {
  // A block after a comment is something else, which its own test runs.
  const blocks = PAGES.flatMap((page) =>
    blocksOf(read(page))
      .filter(({ id, language }) => !id && language === 'yaml')
      .map(({ text }, i) => [`${page} #${i + 1}`, text]),
  );

  test.each(blocks)('%s renders, and is not refused as a new cluster', (_, text) => {
    const { objects, problems } = renderCluster({ metadata: { name: 'events' }, ...parse(text) });
    expect(problems.filter(isError)).toEqual([]);
    expect(objects.map(({ kind }) => kind)).toContain('StatefulSet');
    const findings = plan([], objects).clusters.flatMap((cluster) => cluster.findings);
    expect(findings.filter(({ verdict }) => verdict === 'refused')).toEqual([]);
  });

  test.each(filesIn('examples', '.yaml'))('%s renders', async (path) => {
    const { code, stdout } = await workspace().cli('render', join(ROOT, path));
    expect(code).toBe(0);
    expect(stdout).toContain('kind: StatefulSet');
  });

  test("the README's file is the one that its command renders", () => {
    expect(read('README.md')).toContain(`\`\`\`yaml\n${read('examples/cluster.yaml')}\`\`\``);
  });

  test("the README's construct is the one that its command synthesizes", () => {
    expect(read('examples/construct/main.ts')).toContain(docBlock('../README.md', 'construct'));
  });

  test('the file that overrides a base renders', async () => {
    const { cli } = workspace({
      'base/events.yaml': read('examples/environments/base/events.yaml'),
      'prod/events.yaml': docBlock('environments.md', 'override'),
    });
    const { code, stdout } = await cli('render', 'prod/events.yaml');
    expect([code, stdout.includes('kind: StatefulSet')]).toEqual([0, true]);
  });

  test("the README's time series is the example, which renders", async () => {
    expect(read('README.md')).toContain(read('examples/time-series/cluster.yaml'));
    expect((await workspace().cli('render', join(ROOT, 'examples/time-series/cluster.yaml'))).code).toBe(0);
  });

  // `vitest run test/unit/docs.test.ts --update` draws it again.
  test('the picture of a plan shows the real one', async () => {
    const { cli } = workspace();
    for (const side of ['before', 'after']) await cli('render', join(ROOT, `examples/plan/${side}.yaml`), '-o', side);
    const { code, stdout } = await cli('plan', 'after', '--against', 'before', '--format', 'markdown');
    expect(code).toBe(2);
    expect(stdout).toContain(/not-drained-\w+/.exec(docPage('plan.md'))![0]);
    await expect(commentPicture(stdout)).toMatchFileSnapshot(join(ROOT, 'docs/pictures/plan-comment.svg'));
  });
});

test.each(PAGES)('%s never lets npx fetch the package by its name', (page) => {
  expect(read(page)).not.toMatch(/npx (?!--no-install)(-\S+ )*cdk8s-cratedb|npm (install|i) (-\S+ )*cdk8s-cratedb/);
});

test('the manual lists exactly the rules of plan', () => {
  const rules = read('lib/plan/rules/names.ts').match(/(?<=^ {2}\| ')[\w-]+/gm)!;
  expect(
    docPage('reference/rules.md')
      .split('## What plan does not know')[0]!
      .match(/^\| `[^|]+/gm)!
      .flatMap((cell) => cell.match(/[\w-]+/g)!)
      .toSorted(),
  ).toEqual([...rules, ...LIVE_RULES].toSorted());
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  expect(linksOf(ROOT, page).filter((target) => !leadsSomewhere(ROOT, target))).toEqual([]);
});

test('the package ships the pages, and all that they link to', () => {
  const shipped: string[] = [...JSON.parse(read('package.json')).files, 'LICENSE'];
  const targets = [...PAGES, ...PAGES.flatMap((page) => linksOf(ROOT, page))].map((target) => target.split('#')[0]!);
  expect(targets.filter((path) => !shipped.some((each) => `${path}/`.startsWith(`${each}/`)))).toEqual([]);
});

test('each page and picture is linked from another page', () => {
  const linked = MANUAL.flatMap((page) =>
    linksOf(ROOT, page)
      .map((target) => target.split('#')[0])
      .filter((file) => file !== page),
  );
  const all = [...MANUAL, ...filesIn('docs/pictures', '')].filter((path) => path !== 'README.md');
  expect(all.filter((path) => !linked.includes(path))).toEqual([]);
});

describe.runIf(existsSync(join(ROOT, '.git')))('pointers in the code', () => {
  const sources = (...paths: string[]) =>
    execFileSync('git', ['ls-files', '-z', '--', ...paths], { cwd: ROOT, encoding: 'utf8' })
      .split('\0')
      .filter((path) => path && !path.endsWith('.md') && existsSync(join(ROOT, path)));
  const matches = (paths: string[], pattern: RegExp) =>
    sources(...paths).flatMap((path) => [...read(path).matchAll(pattern)].map((match) => ({ path, match })));

  test('messages, help and comments name pages and headings that exist', () => {
    const pointers = [
      ...matches(['lib'], /(?<=\bmanual\(')[^']+/g).map(({ match }) => `docs/${match[0]}`),
      ...Object.values(HELP).map(({ page }) => `docs/${page}`),
      ...matches(
        ['lib', 'sidecar', 'scripts', 'bench', 'examples', 'test/lab', 'test/cluster', '.ci', '.github'],
        /\bdocs\/[\w/-]+\.md(#[\w-]+)?/g,
      ).map(({ match }) => match[0]),
    ];
    expect([pointers.length > 40, pointers.filter((target) => !leadsSomewhere(ROOT, target))]).toEqual([true, []]);
  });

  test('no message names a page by its path in this repository, which a user lacks', () => {
    const inText = /^(?! *(\/\/|\/?\*)).*\bdocs\/[\w/-]+\.md/gm;
    expect(matches(['lib', 'sidecar'], inText).map(({ path }) => path)).toEqual([]);
  });

  test('the suites that need a cluster follow blocks that exist', () => {
    const named = matches(['test/cluster', 'test/package'], /(?<!docTable\()'([\w./-]+\.md)', '([\w-]+)'/g);
    expect(named.length).toBeGreaterThan(20);
    for (const { match } of named) expect(docBlock(match[1]!, match[2]!)).not.toBe('');
  });
});
