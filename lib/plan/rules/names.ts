/** The refusals of `plan --live` alone. */
export const LIVE_RULES = [
  'still-rolling-out',
  'drain-unfinished',
  'version-differs',
  'too-few-nodes',
  'no-room',
  'migration-applied',
] as const;

/** No id lifts these, since the refusal itself would then print the way round what they ask for. */
export const UNACCEPTABLE_RULES: readonly string[] = ['drain-unproved'] satisfies RefusingRule[];

/** The rules whose level depends on the case, as on whether the cluster is new. */
type EitherRule =
  | 'masters-moved'
  | 'drain-left'
  | 'migration-baseline'
  | 'archives-moved'
  | 'environment-changed'
  | 'backups-shared'
  | 'cannot-run'
  | 'copy-removed'
  | 'safeguard-removed'
  | 'risky-setting'
  | 'single-copy'
  | 'store-access'
  | 'store-shared'
  | 'fewer-backups'
  | 'restore-into-live'
  | 'made-public'
  | 'allow-list-removed'
  | 'network-policy-removed'
  | 'port-opened'
  | 'host-access'
  | 'tls-off'
  | 'trust-added'
  | 'jwt-issuer-added'
  | 'admin-gained'
  | 'secret-shared'
  | 'secret-exported';

/** The rules that can refuse a change. docs/reference/rules.md explains each. */
export type RefusingRule =
  | EitherRule
  | (typeof LIVE_RULES)[number]
  | 'old-default'
  | 'public-plaintext'
  | 'downgrade'
  | 'skipped-version'
  | 'patch-first'
  | 'data-loss-release'
  | 'store-login'
  | 'stale-digest'
  | 'stale-sidecar'
  | 'version-while-held'
  | 'disk-changed'
  | 'immutable-field'
  | 'grow-to-lowered'
  | 'cluster-name'
  | 'data-path'
  | 'not-drained'
  | 'drain-unproved'
  | 'votes-unproved'
  | 'drain-while-suspended'
  | 'quorum'
  | 'group-removed'
  | 'cluster-removed'
  | 'guard-removed'
  | 'groups-restart'
  | 'rollout-left'
  | 'held-on-leaving'
  | 'upgrade-while-suspended'
  | 'upgrade-without-backups'
  | 'archives-unreadable'
  | 'needs-full-stop'
  | 'needed-while-held'
  | 'data-not-on-disk'
  | 'claims-deleted'
  | 'migration-changed'
  | 'migration-removed'
  | 'migration-order'
  | 'target-lowered'
  | 'sql-destroys'
  | 'sql-forbidden'
  | 'moving-tag'
  | 'drops-more'
  | 'group-needed'
  | 'zone-changed'
  | 'masters-in-one-zone'
  | 'backups-removed'
  | 'backups-moved'
  | 'backups-shortened'
  | 'autoscaled'
  | 'object-replaced';

/** The rules that can warn. */
export type WarningRule =
  | EitherRule
  | 'still-public'
  | 'downtime'
  | 'eviction-granted'
  | 'address-lost'
  | 'orphaned-balancer'
  | 'size-unknown'
  | 'drain-abandoned'
  | 'login-lost'
  | 'tls-required'
  | 'certificate-changed'
  | 'drill-removed'
  | 'drill-weakened'
  | 'drops-old-data'
  | 'partitions-pinned'
  | 'migration-resolved'
  | 'migration-corrected'
  | 'migration-in-restart'
  | 'sql-overwrites'
  | 'sql-exposes'
  | 'table-in-use'
  | 'version-mismatch'
  | 'zone-missing'
  | 'pods-pinned'
  | 'awareness-off'
  | 'heap-lowered'
  | 'auto-grow-lowered'
  | 'unchecked'
  | 'unusual-amount'
  | 'identity-changed'
  | 'secret-in-git'
  | 'privileges-lost'
  | 'allow-list-widened'
  | 'balancer-changed'
  | 'password-rotated'
  | 'connection-changed'
  | 'logins-restored'
  | 'accept-unused';
