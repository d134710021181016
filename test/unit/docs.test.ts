import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { isError } from '../../lib/base/problem';
import { plan } from '../../lib/plan';
import { LIVE_RULES } from '../../lib/plan/rules/names';
import { renderCluster } from '../../lib/render';
import { generatedFiles } from '../../scripts/generate';
import { docBlock, docPage } from '../support/docs';
import { ROOT } from '../support/process';
import { workspace } from '../support/workspace';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
const filesIn = (folder: string, ending: string) =>
  readdirSync(join(ROOT, folder)).flatMap((name) => (name.endsWith(ending) ? `${folder}/${name}` : []));

const PAGES = ['README.md', 'CHANGELOG.md', 'test/lab/README.md', ...filesIn('docs', '.md')];

test.each(Object.entries(generatedFiles()))('%s is up to date', (path, content) => {
  expect(read(path)).toBe(content);
});

describe('examples', () => {
  // A block after a comment is something else, which its own test runs.
  const blocks = PAGES.flatMap((page) =>
    [...read(page).matchAll(/(?<!-->\n)^```yaml\n([^]*?)^```/gm)].map(([, text], i) => [`${page} #${i + 1}`, text!]),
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

  test("the README's time series is the example, which renders", async () => {
    expect(read('README.md')).toContain(read('examples/time-series/cluster.yaml'));
    expect(read('README.md')).toContain(read('examples/time-series/sql/V1__readings.sql'));
    expect((await workspace().cli('render', join(ROOT, 'examples/time-series/cluster.yaml'))).code).toBe(0);
  });

  test('the plan in the manual is the real one', async () => {
    const { cli } = workspace();
    for (const side of ['before', 'after']) await cli('render', join(ROOT, `examples/plan/${side}.yaml`), '-o', side);
    const { code, stdout } = await cli('plan', 'after', '--against', 'before');
    // A Job's hash changes with the sidecar's code.
    const unhashed = (text: string) => text.replaceAll(/(?<=Job\/[a-z-]+-)[0-9a-f]{10}/g, '');
    expect([code, unhashed(stdout)]).toEqual([2, unhashed(docBlock('plan.md', 'output'))]);
  });
});

test.each(PAGES)('%s never lets npx fetch the package by its name', (page) => {
  expect(read(page)).not.toMatch(/npx (?!--no-install)(-\S+ )*cdk8s-cratedb|npm (install|i) (-\S+ )*cdk8s-cratedb/);
});

test('the manual lists exactly the rules of plan', () => {
  const rules = read('lib/plan/rules/names.ts').match(/(?<=^ {2}\| ')[\w-]+/gm)!;
  expect(
    docPage('plan.md')
      .match(/^\| `[^|]+/gm)!
      .flatMap((cell) => cell.match(/[\w-]+/g)!)
      .toSorted(),
  ).toEqual([...rules, ...LIVE_RULES].toSorted());
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const anchors = (path: string) =>
    read(path)
      .match(/(?<=^#+ ).*/gm)!
      .map((title) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
  const broken = [...read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, path)) || (anchor && !anchors(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
