/** Render's verdicts on patches, against those of the real API server. Only dry runs, so no CrateDB is needed. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { clusterObjects } from '../../lib/render/objects';
import { readCluster } from '../../lib/spec';
import { patchProblems } from '../../lib/verify';
import { KUBERNETES_VERSION } from '../../lib/verify/api/schema.generated';
import { attempt } from '../support/process';
import { file, find } from '../support/render';
import { VERDICTS } from '../support/verdicts';
import { applyObjects, createNamespace, dropNamespace, kubectl, suite } from './support/lab';

const namespace = 'verdicts';

/** The objects of a spec, whether or not render would let them out. */
function unjudged(spec: object) {
  const cluster = readCluster(file(spec, { namespace })).cluster!;
  return { cluster, objects: clusterObjects(cluster) as any[] };
}

/** The API server's objection, or nothing. The object goes as it is, so that kubectl neither checks nor mends it. */
async function objection(object: any) {
  const group = object.apiVersion === 'v1' ? 'api/v1' : `apis/${object.apiVersion}`;
  const url = `/${group}/namespaces/${namespace}/${object.kind.toLowerCase()}s?dryRun=All&fieldValidation=Strict`;
  const { code, stderr } = await attempt('kubectl', ['create', '--raw', url, '-f', '-'], {
    input: JSON.stringify(object),
  });
  if (code === 0) return '';
  // Anything else, such as a refused connection, is no verdict on the object.
  expect(stderr).toMatch(/is invalid|BadRequest/);
  return stderr;
}

/** The pod that the workload's controller would create. */
function podOf({ spec: { template, volumeClaimTemplates = [] } }: any) {
  const claims: string[] = volumeClaimTemplates.map(({ metadata }: any) => metadata.name);
  const volumes = [
    ...claims.map((name) => ({ name, persistentVolumeClaim: { claimName: name } })),
    ...(template.spec.volumes ?? []).filter(({ name }: any) => !claims.includes(name)),
  ];
  const metadata = { ...template.metadata, name: 'pod' };
  return { apiVersion: 'v1', kind: 'Pod', metadata, spec: { ...template.spec, volumes } };
}

suite('verdicts on patches', {}, () => {
  beforeAll(async () => {
    const { major, minor } = JSON.parse(await kubectl(['get', '--raw', '/version']));
    expect(`${major}.${minor}`, 'the verdicts are those of the release in the schema').toBe(KUBERNETES_VERSION);
    await createNamespace(namespace, 'privileged');
    const account = (name: string) => ({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, namespace } });
    await applyObjects([account('default'), account('crate-tasks-db')], '--server-side');
  });

  afterAll(() => dropNamespace(namespace));

  test.each(VERDICTS.map((row) => [row.title, row] as const))('%s', async (_, { verdict, spec }) => {
    const workload = find(unjudged(spec).objects, spec.tasks ? 'Job' : 'StatefulSet');
    const said = (await objection(workload)) || (await objection(podOf(workload)));
    expect(said !== '', said).toBe(verdict === 'rejected' || verdict === 'newer');
  });

  /** The tasks' ConfigMap with this text as its data, and our verdicts on it. */
  function configMap(text: string) {
    const { cluster, objects } = unjudged({});
    const object = { ...find(objects, 'ConfigMap', 'crate-tasks-db'), data: { a: text } };
    return { object, severities: patchProblems(cluster, object, undefined).map(({ severity }) => severity) };
  }

  test.each([
    [2 ** 20, 'warning'],
    [2 ** 20 + 1, 'error'],
  ])('a ConfigMap of %i bytes gets a verdict of %s', async (size, severity) => {
    const { object, severities } = configMap('a'.repeat(size));
    expect([severities, (await objection(object)) !== '']).toEqual([[severity], severity === 'error']);
  });

  test.each([
    ['a', 261_000, false],
    ['a', 262_100, true],
    ['<', 43_000, false],
    ['<', 44_000, true],
  ])('a client-side apply of %j %i times fails exactly when render warns', async (letter, times, fails) => {
    const { object, severities } = configMap(letter.repeat(times));
    const { stderr } = await attempt('kubectl', ['apply', '--dry-run=server', '-f', '-'], {
      input: JSON.stringify(object),
    });
    expect([severities, /annotations: Too long/.test(stderr)]).toEqual([fails ? ['warning'] : [], fails]);
  });
});
