import { describe, expect, test } from 'vitest';
import { accessOf, clientServiceOf } from '../../../lib/kube/access';
import { plan } from '../../../lib/plan';
import { fault } from '../../support/fault-files';
import { problems, render } from '../../support/render';

const AWS = 'service.beta.kubernetes.io/aws-load-balancer';
const AZURE = { 'service.beta.kubernetes.io/azure-load-balancer-internal': 'true' };
const SCHEME = { [`${AWS}-scheme`]: 'internal' };

const balanced = (platform: string, annotations: object, service: object = {}) => ({
  platform,
  cluster: { allowedCIDRs: ['10.0.0.0/8'], service: { annotations, ...service } },
});
const serviceOf = (spec: any): any => clientServiceOf(render(spec));
const rules = (before: any[], after: any[]) =>
  plan(before, after).clusters.flatMap(({ findings }) => findings.map(({ rule }) => rule));

describe('a request for a private balancer', () => {
  test.for<[string, object]>([
    ['aws', SCHEME],
    ['aws', { [`${AWS}-internal`]: 'true' }],
    ['aws', { ...SCHEME, [`${AWS}-type`]: 'external' }],
    ['azure', AZURE],
    ['gcp', { 'networking.gke.io/load-balancer-type': 'Internal' }],
    ['stackit', { 'lb.stackit.cloud/internal-lb': 'true' }],
    ['generic', AZURE],
    ['openshift', { [`${AWS}-internal`]: 'true' }],
  ])('holds on %s with %j', ([platform, annotations]) => {
    const spec = balanced(platform, annotations);
    expect([accessOf(render(spec)).public, problems('warning', spec)]).toEqual([false, []]);
  });

  test.for<[string, object]>([
    ['aws', AZURE],
    ['aws', { ...SCHEME, [`${AWS}-internal`]: 'false' }],
    ['aws', { [`${AWS}-scheme`]: 'internet-facing', [`${AWS}-internal`]: 'true' }],
    ['azure', { 'service.beta.kubernetes.io/azure-load-balancer-internal': 'True' }],
    ['gcp', AZURE],
    ['gcp', { 'networking.gke.io/load-balancer-type': 'INTERNAL' }],
    ['stackit', SCHEME],
    ['openshift', SCHEME],
  ])('does not hold on %s with %j, and says so', ([platform, annotations]) => {
    const spec = balanced(platform, annotations);
    expect(accessOf(render(spec)).public).toBe(true);
    expect(problems('warning', spec)).toEqual([expect.stringContaining('does not make the load balancer private')]);
  });

  test("on AWS it reaches both controllers, and leaves the balancer's type alone", () => {
    const expected = { ...SCHEME, [`${AWS}-internal`]: 'true', [`${AWS}-type`]: 'nlb' };
    expect(serviceOf(balanced('aws', SCHEME)).metadata.annotations).toMatchObject(expected);
    expect(clientServiceOf(render({ platform: 'aws' }, { annotations: SCHEME }))!.metadata.annotations).toMatchObject(
      expected,
    );
  });

  test('plan says that a balancer made from the scheme alone may stay public', () => {
    const [before, after] = [render(balanced('aws', SCHEME)), render(balanced('aws', SCHEME))];
    delete (clientServiceOf(before) as any).metadata.annotations[`${AWS}-internal`];
    expect(accessOf(before).public).toBe(true);
    expect(rules(before, after)).toContain('still-public');
  });

  test('plan says that clients lose the public address', () => {
    expect(rules(render(balanced('azure', {})), render(balanced('azure', AZURE)))).toEqual(['address-lost']);
  });
});

test.for([
  ['internal-annotation-wrong-cloud', 'made-public'],
  ['allow-list-annotation-removed', 'allow-list-removed'],
])('plan finds in %s that it is %s', ([folder, rule]) => {
  expect(rules(render(...fault(folder!, 'before')), render(...fault(folder!, 'after')))).toContain(rule);
});

test('an IPv6 range needs a dual-stack balancer on AWS', () => {
  const spec = (annotations: object) => ({
    platform: 'aws',
    cluster: { allowedCIDRs: ['2001:db8::/32'], service: { annotations } },
  });
  expect(problems('error', spec({}))).toEqual([expect.stringContaining('IPv6 range 2001:db8::/32')]);
  expect(problems('error', spec({ [`${AWS}-ip-address-type`]: 'dualstack' }))).toEqual([]);
});

describe('options of the Service', () => {
  test('a class is rendered, and cannot change', () => {
    const classed = balanced('generic', {}, { loadBalancerClass: 'example.com/internal' });
    expect(serviceOf(classed).spec).toMatchObject({ type: 'LoadBalancer', loadBalancerClass: 'example.com/internal' });
    expect(rules(render(balanced('generic', {})), render(classed))).toContain('immutable-field');
  });

  test.for([undefined, 'clusterip'])('a NodePort goes with the exposure %s, and counts as public', (exposure) => {
    const spec = { platform: 'aws', cluster: { exposure, service: { type: 'NodePort' } } };
    const { metadata, spec: rendered } = serviceOf(spec);
    expect([rendered.type, metadata.annotations[`${AWS}-type`]]).toEqual(['NodePort', undefined]);
    expect(rules(render({ platform: 'aws', cluster: { exposure: 'clusterip' } }), render(spec))).toContain(
      'made-public',
    );
  });

  test('a NodePort has no class and no allow-list, and cannot bypass a route', () => {
    expect(problems('error', ...fault('service-options'))).toEqual([
      expect.stringMatching(/allowedCIDRs: would not be enforced/),
      expect.stringMatching(/loadBalancerClass: is for a load balancer/),
    ]);
    expect(problems('error', { cluster: { exposure: 'traefik', service: { type: 'NodePort' } } })).toEqual([
      expect.stringContaining('needs a Service of type ClusterIP'),
    ]);
  });
});

test('render says what Traefik and external-dns need, until the file shows that they have it', () => {
  const [spec] = fault('traefik-notes');
  expect(problems('warning', spec)).toEqual([
    expect.stringMatching(/entry points "web-4200" and "postgres".*real address/),
    expect.stringMatching(/externalDNS: gets no DNS record/),
  ]);
  spec.cluster.traefik = { entryPoints: { http: 'web-4200', postgres: 'postgres' } };
  spec.cluster.service = { annotations: { 'external-dns.kubernetes.io/target': 'edge.example.com' } };
  expect(problems('warning', spec)).toEqual([]);
  const route = render(spec).find(({ kind }) => kind === 'IngressRouteTCP');
  expect(route.metadata.annotations['external-dns.alpha.kubernetes.io/target']).toBe('edge.example.com');
});
