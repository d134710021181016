import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatPlan, plan } from '../../../lib';
import { renderCluster } from '../../../lib/render';
import { ROOT } from '../../support/process';
import { documentsIn } from '../../support/released';

/** What a user meets: render's error, or else the plan. */
function outcome(name: string, sides = ['before', 'after']): string {
  const [before, after] = sides.map((side) =>
    renderCluster(documentsIn(join(ROOT, 'test/fixtures/faults', name, `${side}.yaml`))[0]),
  );
  expect(before!.cluster).toBeDefined();
  if (after!.cluster) return formatPlan(plan(before!.objects, after!.objects));
  return `Render error: ${after!.problems.map(({ message }) => message).join(' ')}`;
}

test.for<[string, RegExp]>([
  ['allow-list-annotation-removed', /Refused \[allow-list-removed-.* every private address/],
  ['data-mount-replaced', /^Render error: .*\/data\/data0/],
  ['data-mount-subpath', /Refused \[data-path-.*\/crate of the volume data0, but it is in \/ of/],
  ['discovery-renamed-while-held', /Refused \[needed-while-held-.*Service\/crate-discovery-ev/],
  ['drain-while-zero', /Refused \[drain-while-suspended-/],
  ['image-latest', /^Render error: .*latest/],
  ['image-stale-pin', /6\.4\.1.*6\.3\.6|6\.3\.6.*but.*6\.4\.1|^Render error: .*6\.3\.6/],
  ['internal-annotation-wrong-cloud', /Refused \[made-public-/],
  ['job-onfailure', /^Render error: .*(OnFailure|Never)/],
  ['plan-crash-no-containers', /^Render error: .*no container/],
  ['ports-changed', /ports\.http: 4200 → 443\n.*ports\.postgres: 5432 → 6432[^]*Warning \[address-lost-/],
  ['restore-on-live-cluster', /Warning \[restore-into-live-/],
  ['tls-on-locks-out', /Warning \[tls-required-.*plaintext are cut off/],
  ['traefik-entrypoint-changed', /traefik\.entryPoints\.postgres: postgres → pg2[^]*Warning \[address-lost-/],
  ['trust-rule-added', /Refused \[trust-added-.*any address log in as any user/],
  ['zone-changed', /zone: room-1 → room-2[^]*Refused \[zone-changed-/],
  ['zones-awareness-dropped', /Warning \[awareness-off-/],
  ['archives-moved-in-two-steps', /Refused \[backups-moved-/],
  ['basepath-slash-archives', /0 refused, 0 accepted, 0 warning/],
  ['clients-label-dropped', /Warning \[allow-list-widened-.*all pods in shop[^]* 0 refused/],
  ['conn-existing-admin-exported', /Refused \[secret-exported-.*an administrator, goes to the namespace shop/],
  ['drill-command', /Warning \[unchecked-.*command/],
  ['extra-hpa', /Refused \[autoscaled-/],
  ['extra-ingress', /Refused \[port-opened-.*4200 .* the Ingress ui/],
  ['extra-mounted-cm-removed', /Refused \[cannot-run-.*ConfigMap\/words is removed/],
  ['extra-netpol-deny-egress', /Refused \[cannot-run-.*keeps the nodes from each other/],
  ['extra-netpol-sql-open', /Refused \[allow-list-removed-/],
  ['extra-plain-password-env', /Warning \[secret-in-git-.*DB_PASSWORD/],
  ['extra-rolebinding-everyone', /Refused \[admin-gained-.*Group system:authenticated/],
  ['extra-traefik-route', /Refused \[port-opened-.*IngressRouteTCP open from any address/],
  ['grant-ledger-schema', /^Render error: lets "app" change the schema cdk8s/],
  ['patch-backup-command', /Refused \[cannot-run-.*backup task.*command[^]*Warning \[unchecked-/],
  ['patch-backup-deadline-10s', /Refused \[cannot-run-.*backup task.*10 seconds[^]*Warning \[unchecked-/],
  ['patch-claim-prunable', /Refused \[safeguard-removed-.*Flux may prune it/],
  ['patch-claim-sync-option', /Refused \[safeguard-removed-.*Argo CD may prune it/],
  ['patch-lb-adds-4300', /Refused \[port-opened-.*Port 4300/],
  ['patch-netpol-egress-only', /Refused \[network-policy-removed-/],
  ['patch-role-all-secrets', /Refused \[admin-gained-.*crate-tasks-events/],
  ['patch-route-drops-middleware', /Refused \[allow-list-removed-/],
  ['patch-runtime-code', /^Render error: changes data of the ConfigMap crate-runtime-events/],
  ['patch-sts-force-replace', /Refused \[object-replaced-.*StatefulSet/],
  ['patch-sts-hook', /Refused \[object-replaced-.*hook.*StatefulSet/],
  ['resume-alerts-removed', /Warning \[safeguard-removed-.*The alerts go/],
  ['resume-backup-every-minute', /cron: .*\* 2 \* \* \*[^]*Warning \[fewer-backups-/],
  ['resume-backup-suspended-patch', /Refused \[backups-removed-/],
  ['suspend-backup-every-minute', /cron: .*\* 2 \* \* \*[^]*Warning \[fewer-backups-/],
  ['sched-copy-removed-before-delete', /Refused \[sql-destroys-.*no longer runs INSERT INTO iot\.old/],
  ['sched-delete-cron-more-often', /Refused \[sql-destroys-/],
  ['sched-renamed', /0 refused, 0 accepted, 0 warning/],
  ['sched-reordered', /DELETE FROM iot\.stage[^]*INSERT INTO iot\.old[^]*Refused \[sql-destroys-/],
])('%s', ([name, result]) => {
  expect(outcome(name)).toMatch(result);
});

test('removing the last rule that archives warns that the archives are no longer guarded', () => {
  expect(outcome('archives-moved-in-two-steps', ['first', 'before'])).toMatch(
    /Warning \[archives-moved-.*stay in this store/,
  );
});
