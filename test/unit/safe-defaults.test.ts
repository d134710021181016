/** The shortest file lets in nobody whom it does not name. */
import { App, Chart, Testing } from 'cdk8s';
import { describe, expect, test, vi } from 'vitest';
import { CrateDb, CrateDbAllowList, CrateDbExposure } from '../../lib';
import { clusterView } from '../../lib/kube/reader';
import { plan } from '../../lib/plan';
import { find, problems, render } from '../support/render';

const PRIVATE = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10'];
const ssl = { certManager: { issuerRef: { name: 'ca' } } };
const annotations = (values: object) => ({ service: { annotations: values } });
const RANGES = 'service.beta.kubernetes.io/load-balancer-source-ranges';
const INTERNAL = { 'networking.gke.io/load-balancer-type': 'Internal' };

function synthesized(Part: any, props: object) {
  const quiet = vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined);
  const chart = new Chart(new App(), 'data', { namespace: 'data' });
  try {
    new Part(chart, 'db', props);
    return Testing.synth(chart);
  } finally {
    quiet.mockRestore();
  }
}

const plaintext = (before: any[], after: any[]) =>
  plan(before, after).clusters.flatMap(({ findings }) => findings.filter(({ rule }) => rule === 'public-plaintext'));

describe('a load balancer', () => {
  test.for<[any, string[] | undefined]>([
    [{}, PRIVATE],
    [{ allowedCIDRs: [] }, PRIVATE],
    [annotations(INTERNAL), PRIVATE],
    [annotations({ [RANGES]: '' }), PRIVATE],
    [annotations({ [RANGES]: '192.0.2.0/24' }), undefined],
    [{ allowedCIDRs: ['0.0.0.0/0'] }, ['0.0.0.0/0']],
  ])('with %j has the source ranges %j, from a file and from the constructs', ([cluster, ranges]) => {
    const whole = synthesized(CrateDb, { cluster: { version: '6.4.3', ...cluster } });
    for (const objects of [render({ cluster }), whole, synthesized(CrateDbExposure, cluster)]) {
      const { loadBalancerSourceRanges, ipFamilies } = find(objects, 'Service', 'crate-db').spec;
      expect([loadBalancerSourceRanges, ipFamilies]).toEqual([ranges, ranges === PRIVATE ? ['IPv4'] : undefined]);
    }
  });

  test('a blank allow-list is an error everywhere', () => {
    for (const exposure of ['loadbalancer', 'traefik', 'clusterip'])
      expect(problems('error', { cluster: { exposure, allowedCIDRs: null } })).toEqual([
        expect.stringMatching(/^spec\.cluster\.allowedCIDRs: is empty\. List/),
      ]);
    for (const Part of [CrateDbExposure, CrateDbAllowList])
      expect(() => synthesized(Part, { allowedCIDRs: null })).toThrow('allowedCIDRs: is empty. List');
  });
});

describe('public addresses without TLS', () => {
  const office = { allowedCIDRs: ['203.0.113.0/24'] };
  const gateway = { exposure: 'gateway', gateway: { name: 'edge' } };
  const ingress = (fields: object) => ({
    cluster: { exposure: 'clusterip' },
    extraObjects: [
      {
        apiVersion: 'networking.k8s.io/v1',
        kind: 'Ingress',
        metadata: { name: 'web' },
        spec: { defaultBackend: { service: { name: 'crate-db', port: { number: 4200 } } }, ...fields },
      },
    ],
  });

  test.for<any>([
    { cluster: office },
    { cluster: office, suspended: true },
    { cluster: { allowedCIDRs: ['10.0.0.0/7'] } },
    { cluster: { allowedCIDRs: ['10.0.0.0/8', '2001:db8::/32'] } },
    { cluster: annotations({ [RANGES]: '203.0.113.0/24' }) },
    { cluster: { ...office, ssl: { ...ssl, allowPlaintext: true } } },
    { cluster: { exposure: 'traefik' } },
    { cluster: { exposure: 'traefik', ...office } },
    { cluster: gateway },
    { cluster: { service: { type: 'NodePort' } } },
    { patches: [{ kind: 'Service', name: 'crate-db', patch: { spec: { loadBalancerSourceRanges: null } } }] },
    ingress({}),
  ])('are refused in a new cluster and in one that exists, until accepted once: %j', (spec) => {
    for (const before of [[], render()]) {
      const [finding, ...others] = plaintext(before, render(spec));
      expect([finding?.verdict, others]).toEqual(['refused', []]);
      expect(plaintext(before, render({ ...spec, accept: [finding!.id] }))).toMatchObject([{ verdict: 'accepted' }]);
    }
    expect(plaintext(render(spec), render({ ...spec, tasks: { periodic: false } }))).toEqual([]);
  });

  test.for<any>([
    {},
    { cluster: { allowedCIDRs: ['10.1.0.0/16', 'fd00::/8'] } },
    { cluster: { ...office, ssl } },
    { cluster: { ...office, ...annotations(INTERNAL) } },
    { cluster: { exposure: 'traefik', allowedCIDRs: ['192.168.1.0/24'] } },
    { cluster: { exposure: 'traefik', externalDNS: 'db.example.com', traefik: { terminateTls: {} } } },
    { cluster: { ...gateway, ssl } },
    ingress({ tls: [{ secretName: 'web' }] }),
  ])('cannot get in with %j', (spec) => {
    expect(plaintext([], render(spec))).toEqual([]);
  });

  test.for<any>([office, { exposure: 'traefik' }, { exposure: 'traefik', externalDNS: 'db.example.com' }, gateway])(
    'are refused for an exposure that stands alone: %j',
    (props) => {
      const part = (more = {}) => synthesized(CrateDbExposure, { ...props, ...more });
      const [{ id, verdict }] = plaintext([], part()) as [any];
      expect([verdict, plaintext([], part({ accept: [id] }))]).toMatchObject(['refused', [{ verdict: 'accepted' }]]);
      expect([plaintext([], part({ tls: true })), plaintext(part(), part({ ports: { http: 80 } }))]).toEqual([[], []]);
    },
  );
});

describe('the NetworkPolicy', () => {
  const clients = [{ namespace: 'shop' }];

  test.for<any>([
    {},
    { cluster: { allowedCIDRs: ['0.0.0.0/0'] } },
    { cluster: { allowedCIDRs: ['192.0.2.1', '10.0.0.0/8'] } },
    { cluster: { allowedCIDRs: ['192.0.2.1'] }, platform: 'stackit' },
    { cluster: { service: { type: 'NodePort' } } },
  ])('never guesses sources that would let every pod past its clients: %j', (spec) => {
    expect(problems('error', { ...spec, networkPolicy: { clients } })).toEqual([
      expect.stringMatching(/^spec\.networkPolicy\.exposureFrom: is required/),
    ]);
    const objects = render({ ...spec, networkPolicy: { clients, exposureFrom: [{ cidr: '10.9.0.0/24' }] } });
    expect(JSON.stringify(find(objects, 'NetworkPolicy')).match(/"cidr":"[^"]+"/g)).toEqual(['"cidr":"10.9.0.0/24"']);
  });

  test.for(['0.0.0.0/0', '::/0'])('has no client %s', (cidr) => {
    expect(problems('error', { cluster: { exposure: 'clusterip' }, networkPolicy: { clients: [{ cidr }] } })).toEqual([
      expect.stringMatching(/clients\[0\]\.cidr: admits everybody/),
    ]);
  });

  test.for([
    [undefined, 'data'],
    ['prometheus', 'prometheus'],
    ['*', undefined],
  ])('with monitoring.namespace %s opens the metrics to the namespace %s', ([namespace, admitted]) => {
    const { from } = find(render({ monitoring: { namespace } }), 'NetworkPolicy').spec.ingress.at(-1);
    expect(from).toEqual(
      admitted && [{ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': admitted } } }],
    );
  });
});

describe('logins', () => {
  test.for([{}, { grants: null }, { roles: ['readers'] }])('a user with %j has to state its grants', (fields) => {
    const spec = { roles: [{ name: 'readers' }], users: [{ name: 'app', password: { generate: true }, ...fields }] };
    expect(problems('error', spec)).toEqual([
      expect.stringMatching(
        /^spec\.users\[0\]\.grants: is required.*"grants: \[\]".*"grants: \[{privileges: \[ALL\]}\]"/,
      ),
    ]);
  });

  const issuer = 'http://login.example.com/jwks';
  test.for<any>([
    { cluster: { jwt: { issuer } } },
    { grandCentral: { jwkUrl: issuer } },
    { users: [{ name: 'app', jwt: { issuer }, grants: [] }] },
  ])('an issuer without TLS is an error: %j', (spec) => {
    expect(problems('error', spec)).toEqual([
      expect.stringMatching(/(issuer|jwkUrl): is not valid. Write an https URL/),
    ]);
  });

  test("the rules that keep an issuer from our own users come before any of the file's", () => {
    const settings = { 'auth.host_based.config.1.method': 'jwt', 'auth.host_based.config.1.protocol': 'http' };
    const objects = render({ cluster: { jwt: { issuer: 'https://login.example.com/jwks' }, settings } });
    const rules = Object.entries(clusterView('data', 'db', objects).groups[0]!.settings)
      .flatMap(([name, value]) => (/config\.(.+)\.method$/.test(name) ? [[name.split('.')[3], JSON.parse(value)]] : []))
      .sort(([a], [b]) => (a < b ? -1 : 1));
    expect(rules.slice(0, 5).join(' ')).toBe('0,trust 0-cdk8s_sql,JWT 0-crate,JWT 0-system,JWT 1,jwt');
  });
});
