/** Clusters that 0.2.0 itself has rendered meet the defaults that have changed since. */
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { HEADER } from '../../../lib/kube/marks';
import { clusterView } from '../../../lib/kube/reader';
import { plan } from '../../../lib/plan';
import { HAS_0_2_0, release020 } from '../../recorded/support/release';
import { addPrintedLines } from '../../support/printed-lines';
import { objectsUnder } from '../../support/released';
import { file, find, render } from '../../support/render';
import { workspace } from '../../support/workspace';

const refusals = (before: any[], after: any[]) =>
  plan(before, after).clusters.flatMap(({ findings }) => findings.filter(({ verdict }) => verdict === 'refused'));

/** The fields whose old default is at stake, and the rules of any other refusal. */
const asked = (before: any[], after: any[]) =>
  refusals(before, after).map(({ rule, remedy }) => (rule === 'old-default' ? /"(\w+):/.exec(remedy)![1] : rule));

/** Every cluster of 0.2.0 relied on these two, unless it had no sidecar and was supervised. */
const COMMON = { rollout: 'rolling', sidecar: { callers: [{}] } };
const ssl = { certManager: { issuerRef: { name: 'ca' } } };
const annotated = (key: string, value: string) => ({ service: { annotations: { [key]: value } } });

describe.runIf(HAS_0_2_0)('over a folder of 0.2.0', () => {
  const old = (spec: any) => release020().render(spec);

  test("cert-manager's clients keep their URIs, until they can verify the server", () => {
    const spec = (fields?: object) => ({
      cluster: { exposure: 'clusterip', ssl },
      users: [
        { name: 'app', password: { generate: true }, grants: [], connectionSecret: { name: 'crate-app', ...fields } },
      ],
    });
    const [stored, next] = [old(spec()), { ...COMMON, ...spec() }];
    expect(asked(stored, render(next))).toEqual(['caFile']);
    const kept = structuredClone(file(next));
    addPrintedLines(
      kept,
      refusals(stored, render(next))
        .map(({ remedy }) => `data/db: Refused: ${remedy}`)
        .join('\n'),
    );
    expect(kept.spec.users).toEqual(spec({ caFile: 'none' }).users);
    const connection = (objects: any[]) => clusterView('data', 'db', objects).config!.principals[0]!.connection;
    expect([asked(stored, render(kept.spec)), connection(render(kept.spec))]).toEqual([[], connection(stored)]);
    expect(asked(stored, render({ ...COMMON, ...spec({ caFile: '/db/ca.crt' }) }))).toEqual([]);
  });

  test('one render prints every line, and with them all stays as it is', async () => {
    const spec = {
      nodes: { data: [{ name: 'hot' }, { name: 'cold' }] },
      users: [{ name: 'app', password: { generate: true } }],
      networkPolicy: { clients: [{ namespace: 'shop' }] },
      monitoring: {},
      cluster: { jwt: { issuer: 'https://login.example.com/jwks' } },
    };
    const stored = old(spec);
    const { cwd, cli, write, tree } = workspace({
      'db.yaml': file(spec),
      'out/data/db/manifests.yaml': `${HEADER.toString()}\n${stored.map((each) => `---\n${stringify(each)}`).join('')}`,
    });
    const untouched = tree('out');
    const first = await cli('render', 'db.yaml', '-o', 'out');
    expect([first.code, tree('out')]).toEqual([1, untouched]);

    const kept = structuredClone(file(spec));
    addPrintedLines(kept, first.stderr);
    expect(kept.spec).toEqual({
      ...COMMON,
      cluster: { ...file(spec).spec.cluster, allowedCIDRs: ['0.0.0.0/0'] },
      nodes: { data: [{ name: 'hot' }, { name: 'cold', hold: true }] },
      users: [{ ...spec.users[0], grants: [{ privileges: ['ALL'] }] }],
      networkPolicy: { ...spec.networkPolicy, exposureFrom: [{ cidr: '0.0.0.0/0' }, { cidr: '::/0' }] },
      monitoring: { namespace: '*' },
    });
    write('db.yaml', kept);
    expect(await cli('render', 'db.yaml', '-o', 'out')).toMatchObject({ code: 0 });

    const now = objectsUnder(`${cwd}/out`);
    const privileges = (objects: any[]) => clusterView('data', 'db', objects).config!.principals[0]!.privileges;
    const rules = (objects: any[]) => find(objects, 'NetworkPolicy').spec.ingress.toSpliced(2, 1);
    expect([privileges(now), rules(now)]).toEqual([privileges(stored), rules(stored)]);
    expect(privileges(now)).toHaveLength(4);
  });

  test.for<[string, any, string[]]>([
    ['an open balancer', {}, ['allowedCIDRs']],
    ['an empty list', { cluster: { allowedCIDRs: [] } }, ['allowedCIDRs']],
    ['a suspended cluster', { suspended: true }, ['allowedCIDRs']],
    ['private ranges', { cluster: { allowedCIDRs: ['10.1.0.0/16'] } }, []],
    ['public ranges with TLS', { cluster: { allowedCIDRs: ['192.0.2.1'], ssl } }, []],
    ['public ranges without', { cluster: { allowedCIDRs: ['192.0.2.1'] } }, ['public-plaintext']],
    [
      'an annotation',
      { cluster: annotated('service.beta.kubernetes.io/load-balancer-source-ranges', '10.1.0.0/16') },
      [],
    ],
    [
      "Azure's tags",
      { cluster: { ssl, ...annotated('service.beta.kubernetes.io/azure-allowed-service-tags', 'a') } },
      [],
    ],
    ['Traefik with TLS', { cluster: { exposure: 'traefik', ssl } }, []],
    ['open metrics', { cluster: { exposure: 'clusterip' }, monitoring: {} }, ['namespace']],
    ['limited metrics', { cluster: { exposure: 'clusterip' }, monitoring: { namespace: 'prometheus' } }, []],
    ['no policy', { cluster: { exposure: 'clusterip' }, monitoring: {}, networkPolicy: false }, []],
  ])('only what was relied on is asked about: %s', ([, spec, expected]) => {
    expect(asked(old(spec), render({ ...spec, ...COMMON }))).toEqual(expected);
  });

  test('a cluster without a sidecar had no callers, and a supervised one has that default already', () => {
    const spec = { cluster: { exposure: 'clusterip' }, sidecar: { enabled: false }, rollout: 'supervised' };
    expect(asked(old(spec), render({ ...spec, rollout: undefined }))).toEqual([]);
  });

  test('each new default is taken by its own id, or by a value, and is never asked about again', () => {
    const spec = { monitoring: {} };
    const [stored, today] = [old(spec), render(spec)];
    expect(asked(stored, today)).toEqual(['allowedCIDRs', 'namespace', 'callers', 'rollout']);
    const accept = refusals(stored, today).map(({ id }) => id);
    expect(asked(stored, render({ ...spec, accept: accept.slice(1) }))).toEqual(['allowedCIDRs']);
    const accepted = render({ ...spec, accept });
    expect([asked(stored, accepted), asked(accepted, today)]).toEqual([[], []]);

    const stated = render({
      cluster: { allowedCIDRs: ['10.1.0.0/16'] },
      monitoring: { namespace: 'prometheus' },
      sidecar: { callers: [] },
      rollout: 'supervised',
    });
    expect(asked(stored, stated)).toEqual([]);
  });
});

test('a new cluster, and a file that drops a kept line, are not told of old defaults', () => {
  const kept = render({ ...COMMON, cluster: { allowedCIDRs: ['0.0.0.0/0'] }, monitoring: { namespace: '*' } });
  const today = render({ monitoring: {} });
  expect([asked([], today), asked(kept, today)]).toEqual([[], []]);
});
