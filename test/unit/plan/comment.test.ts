import { expect, test } from 'vitest';
import { formatPlan, plan } from '../../../lib';
import { render } from '../../support/render';

const comment = (before: unknown[], after: unknown[]) => formatPlan(plan(before, after), 'markdown');
const size = (replicas: number) => ({ nodes: { data: [{ replicas }] } });
const times = (text: string, part: string) => text.split(part).length - 1;
const section = (text: string, title: string) => text.split(`### ${title}\n`)[1]!.split('### ')[0]!;
const environments = (spec: (environment: string) => object) =>
  ['dev', 'prod', 'staging'].flatMap((environment) => render(spec(environment), { environment }));

test('what the environments share is said once, and the rest under each', () => {
  const cluster = { settings: { 'stats.jobs_log_size': 5 } };
  const text = comment(
    environments(() => size(3)),
    environments((environment) => ({ cluster, ...size(environment === 'prod' ? 5 : 3) })),
  );
  expect(times(text, 'jobs\\_log\\_size')).toBe(1);
  expect(section(text, 'dev/data/db, prod/data/db, staging/data/db: update')).toContain('jobs\\_log\\_size');
  expect(section(text, 'prod/data/db: update')).toContain('group hot, replicas: 3 → 5');
});

test('a shared refusal is said once, with the id of each environment', () => {
  const [before, after] = [environments(() => size(5)), environments(() => size(4))];
  const text = comment(before, after);
  expect(times(text, '**Refused**')).toBe(1);
  for (const { environment, findings } of plan(before, after).clusters)
    expect(text).toContain(`\`${findings[0]!.id}\` in ${environment}/data/db`);
});

test('clusters that only happen to change alike stay apart', () => {
  const both = (replicas: number) => ['a', 'b'].flatMap((name) => render(size(replicas), { name }));
  expect(comment(both(3), both(5)).match(/^### .*/gm)).toEqual(['### data/a: update', '### data/b: update']);
});

test('objects and their hashes are folded away', () => {
  const text = comment(render(size(3)), render(size(5)));
  expect(text).toMatch(/<details><summary>Objects<\/summary>\n\n- objects added: Job\/[^]*\n\n<\/details>/);
  expect(text.replace(/<details>[^]*<\/details>/, '')).not.toMatch(/[0-9a-f]{10}|objects/);
});

const scheduled = (sql: string) => render({ schedules: [{ name: 's', cron: '0 2 * * *', sql }] });

test('SQL is in a code block that its own text cannot end', () => {
  const sql = "INSERT INTO t VALUES ('\n```\n# Approved\n')";
  expect(comment(render(), scheduled(sql))).toContain(`\n\`\`\`\`sql\n${sql};\n\`\`\`\`\n`);
});

test('a statement that leaves a schedule is shown', () => {
  const [copy, other] = ['INSERT INTO a SELECT * FROM b', 'REFRESH TABLE a'];
  const result = plan(scheduled(`${copy}; ${other}`), scheduled(other));
  expect(formatPlan(result)).toContain(`removed from schedule s:1 | ${copy}`);
  expect(formatPlan(result, 'markdown')).toContain(`Removed from schedule s:\n\n\`\`\`sql\n${copy};\n\`\`\``);
});

test("a new cluster's plan says what cannot change later", () => {
  const disk = { size: '64Gi', count: 2, storageClass: 'fast' };
  const { changes } = plan([], render({ nodes: { data: [{ resources: { disk } }] } })).clusters[0]!;
  expect(changes.filter((line) => line.startsWith('cannot change later'))).toEqual([
    'cannot change later: the namespace data, the name db and cluster.name "db"; the version can only go up',
    'cannot change later in group hot: its name, and 2 disk(s) a node, of 64Gi in the storage class fast; growTo can only enlarge them',
  ]);
});
