/** Does what each message says, and checks that the mistake is gone. */
import { expect, test } from 'vitest';
import { formatPath, isError, type Path } from '../../../lib/base/problem';
import { renderCluster } from '../../../lib/render';
import { jsonSchema, type JsonSchema } from '../../../lib/spec/json-schema';
import { parse } from '../../../lib/spec/parse';
import { parseSize } from '../../../lib/spec/quantity';
import { clusterFile } from '../../../lib/spec/schema';
import { faultPath } from '../../support/fault-files';
import { file } from '../../support/render';
import { workspace } from '../../support/workspace';

function put(target: any, [key, ...rest]: Path, value: unknown): any {
  if (key === undefined) return value;
  const copy = typeof key === 'number' ? [...(target ?? [])] : { ...target };
  copy[key] = put(copy[key], rest, value);
  return copy;
}

/** The values that a message offers: after "such as" or "of:", or straight after "Write". */
function offered(message: string): string[] {
  const VALUE = String.raw`"[^"]+"|[^\s,;]*[^\s,.;]`;
  const remedy = message.slice(Math.max(0, message.search(/\b(Write|Name) /)));
  const choices = / of: (.*)\.$/.exec(remedy)?.[1]?.split(', ');
  const match =
    new RegExp(`such as (${VALUE})(?: or (${VALUE}))?`).exec(remedy) ??
    /a (?:whole )?number from (\S+) to (\S+)\.$/.exec(remedy) ??
    new RegExp(`^Write (?!an? |one |up to |the )(${VALUE})(?: or (${VALUE}))?(?:[,.]| if | for )`).exec(remedy);
  return choices ?? match?.slice(1).flatMap((value) => value?.replaceAll('"', '') ?? []) ?? [];
}

const secret = { secretKeyRef: { name: 's', key: 'k' } };
const cluster = (fields: any, rest: any = {}) => ({ ...rest, cluster: { exposure: 'clusterip', ...fields } });
const group = (fields: any) => cluster({}, { nodes: { data: [fields] } });
const backups = (fields: any) => cluster({}, { backups: { aws: { bucket: 'b', ...fields } } });

test.for([
  cluster({ version: 6.4 }),
  cluster({ version: 'latest' }),
  cluster({ version: '6.3.1' }),
  cluster({ version: '6.4.3@sha256:0123' }),
  cluster({}, { platform: 'amazon' }),
  cluster({ externalDNS: 'DB.example.com' }),
  cluster({ exposure: 'loadbalancer', allowedCIDRs: ['203.0.113.7/24'] }),
  cluster({ stopPauseSeconds: 3000 }),
  cluster({ imageRegistry: 'crate:6.4.3' }),
  cluster({ imageRegistry: 'crate' }, { platform: 'openshift' }),
  cluster({ version: '6.4.1' }, { backups: { aws: { bucket: 'b' } } }),
  group({ resources: { limits: { memory: 4 } } }),
  group({ resources: { limits: { memory: 4096 } } }),
  group({ resources: { limits: { memory: '4gb' } } }),
  group({ resources: { limits: { memory: '2048m' } } }),
  group({ resources: { disk: { size: 1_000_000 } } }),
  group({ resources: { limits: { cpu: '2 cores' } } }),
  group({ nodepool: 'shard' }),
  backups({ cron: 'nightly' }),
  backups({ cron: '0 2 31 2 *' }),
  backups({ cron: 'TZ=Europe/Vienna 0 2 * * *' }),
  backups({ timeZone: 'europe/vienna' }),
  backups({ timeZone: 'PST' }),
  backups({ ca: secret }),
])('each value that is offered for %j renders', (spec) => {
  const input = file(spec);
  const [{ path, message }] = renderCluster(input).problems as any;
  expect(offered(message), message).not.toEqual([]);
  for (const value of offered(message)) {
    const left = renderCluster(put(input, path, value)).problems;
    expect(
      left.filter((problem) => isError(problem) || problem.message === message),
      value,
    ).toEqual([]);
  }
});

function* leaves(schema: JsonSchema, path: Path): Iterable<Path> {
  if (schema.properties)
    for (const [key, field] of Object.entries(schema.properties)) yield* leaves(field, [...path, key]);
  else if (schema.items) yield* leaves(schema.items, [...path, 0]);
  else if (schema.type && schema.type !== 'object') yield path;
}

test('every field of the schema takes the values that its own error offers', () => {
  const said = (path: Path, value: unknown) =>
    parse(clusterFile, put(file(), path, value))
      .problems.filter((problem) => formatPath(problem.path) === formatPath(path))
      .map(({ message }) => message);
  const tried = [...leaves(jsonSchema(), [])].flatMap((path) =>
    said(path, '?!\n..a.b.c')
      .flatMap(offered)
      .map((value) => ({ field: formatPath(path), value, errors: said(path, value) })),
  );
  expect(tried.length).toBeGreaterThan(150);
  expect(tried.filter(({ errors }) => errors.length > 0)).toEqual([]);
});

test.for([
  ['tolerations', [{ key: 'storage', operator: 'Exists' }]],
  ['nodeSelector', { pool: 'db' }],
  ['disk', { size: '64Gi' }],
] as const)('%s on a group renders where its error sends it', ([key, value]) => {
  const [{ message }] = renderCluster(file(group({ [key]: value }))).problems as any;
  const place = /Move it to (\S+)\.$/.exec(message)![1]!.split('.');
  expect(renderCluster(file(group(put({}, place, value)))).problems).toEqual([]);
});

test('a file with three slips gets advice that keeps its meaning', async () => {
  const { stderr } = await workspace().cli('render', faultPath('wrong-remedies'));
  expect(stderr).toMatch(/replicas: is given twice, first on line \d+\. Keep one of them\./);
  expect(stderr).toContain('Move it to podTemplate.spec.tolerations.');
  expect(stderr).not.toContain('memory');
});

test('a bare number that could be mebibytes is offered both units', () => {
  expect(() => parseSize(128)).toThrow('Write 128Mi or 128Gi.');
  expect(() => parseSize(16)).toThrow('Write 16Gi.');
});
