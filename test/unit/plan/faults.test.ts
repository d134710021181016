import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatPlan, plan } from '../../../lib';
import { renderCluster } from '../../../lib/render';
import { ROOT } from '../../support/process';
import { documentsIn } from '../../support/released';

/** What a user meets: render's error, or else the plan. */
function outcome(name: string): string {
  const [before, after] = ['before', 'after'].map((side) =>
    renderCluster(documentsIn(join(ROOT, 'test/fixtures/faults', name, `${side}.yaml`))[0]),
  );
  expect(before!.cluster).toBeDefined();
  if (after!.cluster) return formatPlan(plan(before!.objects, after!.objects));
  return `Render error: ${after!.problems.map(({ message }) => message).join(' ')}`;
}

test.for<[string, RegExp]>([
  ['allow-list-annotation-removed', /Warning \[allow-list-removed-/],
  ['data-mount-replaced', /^Render error: .*\/data\/data0/],
  ['data-mount-subpath', /Refused \[data-path-.*\/crate of the volume data0, but it is in \/ of/],
  ['discovery-renamed-while-held', /Refused \[needed-while-held-.*Service\/crate-discovery-ev/],
  ['drain-while-zero', /Refused \[drain-while-suspended-/],
  ['image-latest', /^Render error: .*latest/],
  ['image-stale-pin', /6\.4\.1.*6\.3\.6|6\.3\.6.*but.*6\.4\.1|^Render error: .*6\.3\.6/],
  ['internal-annotation-wrong-cloud', /Warning \[made-public-/],
  ['job-onfailure', /^Render error: .*(OnFailure|Never)/],
  ['plan-crash-no-containers', /^Render error: .*no container/],
  ['ports-changed', /ports\.http: 4200 → 443\n.*ports\.postgres: 5432 → 6432[^]*Warning \[address-lost-/],
  ['restore-on-live-cluster', /Warning \[restore-into-live-/],
  ['tls-on-locks-out', /Warning \[tls-required-.*plaintext are cut off/],
  ['traefik-entrypoint-changed', /traefik\.entryPoints\.postgres: postgres → pg2[^]*Warning \[address-lost-/],
  ['trust-rule-added', /Warning \[trust-added-.*any address log in as any user/],
  ['zone-changed', /zone: room-1 → room-2[^]*Refused \[zone-changed-/],
  ['zones-awareness-dropped', /Warning \[awareness-off-/],
])('%s', ([name, result]) => {
  expect(outcome(name)).toMatch(result);
});
