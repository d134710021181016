import { DAY } from '../../../sidecar/shared/time';
import { X509Certificate } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MemoryKube } from '../../../lib/rehearse/kube';
import { convergeCertificate } from '../../../sidecar/tasks/certificate';
import { valuesOf } from '../../../sidecar/tasks/certificate/secrets';
import { issueAuthority, issueForNodes, newKey } from '../../../sidecar/tasks/certificate/x509';
import { attempt, run, scratch } from '../../support/process';
import { SEED } from '../../support/specs';

const HOST = 'crate-db.data.svc';

function world(kind: 'generated' | 'issued' = 'generated') {
  const kube = new MemoryKube();
  const config = { kind, source: 'authority', nodes: 'nodes', hosts: [HOST] };
  let now = Date.UTC(2030, 0, 1);
  const context: any = { kube, clock: { now: () => now, sleep: async () => undefined } };
  const bytes = (name: string, key: string) =>
    Buffer.from(kube.objects.get(`Secret/${name}`).data?.[key] ?? '', 'base64');
  /** The manifests bring a deleted Secret back empty. */
  const lose = (name: string) => {
    kube.objects.delete(`Secret/${name}`);
    kube.put('Secret', name, {});
  };
  ['authority', 'nodes'].forEach(lose);
  return {
    kube,
    config,
    bytes,
    lose,
    now: () => now,
    converge: (days = 0) => {
      now += days * DAY;
      return convergeCertificate(context, config);
    },
    /** What a node or an application has, once it has read its Secret. */
    view: () => ({ certificate: String(bytes('nodes', 'tls.crt')), trusted: String(bytes('nodes', 'ca.crt')) }),
  };
}

type View = ReturnType<ReturnType<typeof world>['view']>;

const authoritiesOf = ({ trusted }: View) => trusted.split(/(?=-----BEGIN)/).map((pem) => new X509Certificate(pem));
const accepts = (client: View, server: View) =>
  authoritiesOf(client).some(({ publicKey }) => new X509Certificate(server.certificate).verify(publicKey));

/** OpenSSL's verdict, which shares no code with our encoder. */
async function verify(client: View, server: View, now: number, purpose = 'sslserver', host = HOST) {
  const file = join(scratch(), 'ca.crt');
  writeFileSync(file, client.trusted);
  const checks = ['-x509_strict', '-check_ss_sig', '-purpose', purpose, '-verify_hostname', host];
  const args = ['verify', '-CAfile', file, '-attime', String(now / 1000), ...checks];
  const { stdout, stderr } = await attempt('openssl', args, { input: server.certificate });
  return stdout + stderr;
}

test('the first run makes a certificate that OpenSSL accepts for its names alone, and the next writes nothing', async () => {
  const { kube, converge, view, now } = world();
  expect(await converge()).toEqual([{ code: 'certificate-valid', until: '2031-01-01T00:00:00.000Z' }]);
  for (const purpose of ['sslserver', 'sslclient'])
    expect(await verify(view(), view(), now(), purpose)).toBe('stdin: OK\n');
  expect(await verify(view(), view(), now(), 'sslserver', 'other.data.svc')).toContain('hostname mismatch');
  const before = structuredClone(kube.objects);
  await converge(200);
  expect(kube.objects).toEqual(before);
});

test("the keystore has the nodes' key, the truststore has the authority, and neither has the authority's key", async () => {
  const { kube, converge, bytes, view } = world();
  await converge();
  const args = ['pkcs12', '-nodes', '-nomacver', '-passin', 'pass:not-a-secret'];
  const blocks = async (key: string) =>
    (await run('openssl', args, { input: bytes('nodes', key) })).match(/-----BEGIN.*?-----END.*?\n/gs);
  expect(await blocks('keystore.p12')).toEqual([String(bytes('nodes', 'tls.key')), view().certificate]);
  expect(await blocks('truststore.p12')).toEqual([view().trusted]);
  expect(Object.keys(kube.objects.get('Secret/nodes').data).sort()).toEqual([
    'ca.crt',
    'keystore.p12',
    'tls.crt',
    'tls.key',
    'truststore.p12',
  ]);
  expect(bytes('nodes', 'tls.key')).not.toEqual(bytes('authority', 'ca.key'));
});

test('any names and any date come back out of a certificate', () => {
  const key = newKey();
  const hosts = fc.uniqueArray(fc.domain(), { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(hosts, fc.integer({ min: 0, max: 40_000 }), (names, days) => {
      const now = Date.UTC(2026, 0, 1) + days * DAY;
      const { certificate } = issueForNodes(key, names, now);
      expect(certificate.subjectAltName).toBe(names.map((name) => `DNS:${name}`).join(', '));
      expect(Date.parse(certificate.validTo)).toBe(now + 365 * DAY);
      expect(certificate.checkIssued(issueAuthority(key, now).certificate)).toBe(true);
    }),
    { seed: SEED, numRuns: 50 },
  );
});

test('runs at once agree on one authority and one certificate', async () => {
  const { converge, view, bytes } = world();
  const seen = await Promise.all([1, 2, 3].map(() => converge().then(view)));
  expect(seen).toEqual([view(), view(), view()]);
  expect([view().trusted, accepts(view(), view())]).toEqual([String(bytes('authority', 'ca.crt')), true]);
});

test('a run that is killed between the two Secrets leaves an authority that the next one uses', async () => {
  const { kube, converge, view, bytes } = world();
  const patch = kube.patch.bind(kube);
  kube.patch = (kind, name, body) => (name === 'nodes' ? Promise.reject(new Error('killed')) : patch(kind, name, body));
  await expect(converge()).rejects.toThrow('killed');
  const made = String(bytes('authority', 'ca.crt'));
  kube.patch = patch;
  await converge();
  expect(view().trusted).toBe(made);
});

test('in 30 years of monthly runs the certificate always has months left, and a copy of ca.crt lasts three years', async () => {
  const { converge, view, now } = world();
  const views: View[] = [];
  for (let month = 0; month < 360; month++) {
    await converge(31);
    views.push(view());
    expect(Date.parse(new X509Certificate(view().certificate).validTo) - now()).toBeGreaterThan(120 * DAY);
    const copy = views.at(-36) ?? views[0]!;
    if (month % 20 === 0) expect(await verify(copy, view(), now()), `month ${month}`).toBe('stdin: OK\n');
    expect(Date.parse(authoritiesOf(copy)[0]!.validTo)).toBeGreaterThan(now());
  }
  const count = (part: keyof View) => new Set(views.map((each) => each[part])).size;
  expect([count('certificate'), count('trusted')]).toEqual([45, 5]);
});

test.for([
  ['another name', (state) => state.config.hosts.push('db.example.com'), 0],
  ["the loss of the nodes' Secret", (state) => state.lose('nodes'), 0],
  ['a damaged key', (state) => state.kube.putSecret('nodes', 'tls.key', 'oops'), 0],
  ['two years without a run', () => undefined, 730],
  ['a clock that was a year ahead', () => undefined, -365],
] as [string, (state: ReturnType<typeof world>) => unknown, number][])(
  '%s gives a new certificate, which earlier readers accept',
  async ([, happen, days]) => {
    const state = world();
    await state.converge();
    const before = state.view();
    happen(state);
    await state.converge(days);
    const after = state.view();
    expect([after.certificate === before.certificate, accepts(before, after), accepts(after, before)]).toEqual([
      false,
      true,
      true,
    ]);
    for (const host of state.config.hosts)
      expect(await verify(after, after, state.now(), 'sslserver', host)).toBe('stdin: OK\n');
  },
);

test('a lost authority is replaced in steps, so that readers who are a day apart accept each other', async () => {
  const { converge, view, lose, bytes } = world();
  await converge();
  const views = [view()];
  lose('authority');
  expect((await converge(30))[1]).toEqual({
    code: 'authority-replaced',
    secret: 'authority',
    from: '2030-02-01T00:00:00.000Z',
  });
  for (let quarter = 0; quarter < 12; quarter++) {
    views.push(view());
    await converge(0.25);
  }
  for (const [i, later] of views.entries())
    for (const earlier of views.slice(Math.max(0, i - 4), i))
      expect([accepts(earlier, later), accepts(later, earlier)]).toEqual([true, true]);
  expect([view().trusted, accepts(view(), views[0]!)]).toEqual([String(bytes('authority', 'ca.crt')), false]);
  expect(await converge()).toHaveLength(1);
});

test('restoring the lost Secret within that day keeps the earlier authority and certificate', async () => {
  const { kube, converge, view, lose } = world();
  await converge();
  const [before, saved] = [view(), kube.objects.get('Secret/authority').data];
  lose('authority');
  await converge(30);
  kube.put('Secret', 'authority', { data: saved });
  expect(await converge(0.5)).toHaveLength(1);
  await converge(1);
  expect(view()).toEqual(before);
});

test('with both Secrets lost, nothing of the earlier authority is trusted', async () => {
  const { converge, view, lose } = world();
  await converge();
  const before = view();
  ['authority', 'nodes'].forEach(lose);
  await converge();
  expect([accepts(view(), view()), accepts(view(), before)]).toEqual([true, false]);
});

test('a damaged authority is not overwritten, and deleting its Secret is a way on', async () => {
  const { kube, converge, bytes, lose } = world();
  await converge();
  kube.putSecret('authority', 'ca.key', 'oops');
  await expect(converge()).rejects.toThrow(/does not hold the ca.key and ca.crt that converge made/);
  expect(String(bytes('authority', 'ca.key'))).toBe('oops');
  lose('authority');
  expect((await converge()).map(({ code }) => code)).toEqual(['certificate-valid', 'authority-replaced']);
});

describe("cert-manager's certificate", () => {
  const MINUTE = 1 / 1440;

  function issuing() {
    const state = world('issued');
    const key = newKey();
    const issued: string[] = [];
    return {
      ...state,
      issue: (hosts = [HOST]) => {
        const values = valuesOf('tls', issueForNodes(key, hosts, state.now()));
        for (const [name, value] of Object.entries(values)) state.kube.putSecret('authority', name, value);
        issued.push(values['tls.crt']!);
      },
      /** What the step reports, and by their numbers, the certificate that is served and those that are trusted. */
      step: async (days = 0) => {
        const code = await state.converge(days).then(
          ([reason]) => reason!.code,
          (cause) => cause.reason.code,
        );
        const peers = String(state.bytes('nodes', 'peers.crt'));
        return [
          code,
          issued.indexOf(state.view().certificate),
          issued.flatMap((pem, i) => (peers.includes(pem) ? i : [])),
        ];
      },
    };
  }

  test('is trusted three minutes before it is served, and the earlier one as long after', async () => {
    const { issue, step, kube } = issuing();
    expect(await step()).toEqual(['secret-missing', -1, []]);
    issue();
    expect(await step()).toEqual(['certificate-valid', 0, [0]]);
    const before = structuredClone(kube.objects);
    await step(60);
    expect(kube.objects).toEqual(before);
    issue();
    expect(await step()).toEqual(['certificate-announced', 0, [0, 1]]);
    expect(await step(2 * MINUTE)).toEqual(['certificate-announced', 0, [0, 1]]);
    expect(await step(2 * MINUTE)).toEqual(['certificate-valid', 1, [0, 1]]);
    expect(await step(2 * MINUTE)).toEqual(['certificate-valid', 1, [0, 1]]);
    expect(await step(2 * MINUTE)).toEqual(['certificate-valid', 1, [1]]);
  });

  test('starts its three minutes anew if it is renewed again meanwhile', async () => {
    const { issue, step } = issuing();
    for (const days of [0, 60, 2 * MINUTE]) await (issue(), step(days));
    expect(await step(2 * MINUTE)).toEqual(['certificate-announced', 0, [0, 1, 2]]);
    expect(await step(2 * MINUTE)).toEqual(['certificate-valid', 2, [0, 1, 2]]);
  });

  test('replaces an expired one at once', async () => {
    const { issue, step } = issuing();
    issue();
    await step();
    await step(400);
    issue();
    expect(await step()).toEqual(['certificate-valid', 1, [0, 1]]);
  });

  test('is waited for while it lacks a name of the file', async () => {
    const { issue, step, config } = issuing();
    issue();
    config.hosts.push('db.example.com');
    expect(await step()).toEqual(['certificate-pending', 0, [0]]);
    issue(config.hosts);
    await step();
    expect(await step(4 * MINUTE)).toEqual(['certificate-valid', 1, [0, 1]]);
  });
});
