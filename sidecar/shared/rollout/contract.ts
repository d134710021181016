/** What the renderer, the start script, the rollout task and `status` share. */

export interface RolloutWindow {
  readonly cron: string;
  readonly minutes: number;
  readonly timeZone: string;
}

export interface RolloutConfig {
  /** By StatefulSet, its `mark` annotation. The task acts only once all of them have arrived. */
  readonly marks: Readonly<Record<string, string>>;
  readonly window?: RolloutWindow;
  /** Set when the file accepts an upgrade that skips a minor version. */
  readonly skips?: true;
}

/** On StatefulSets. */
export const ROLLOUT_ANNOTATIONS = {
  /** `spec.rollout`, unless that is `rolling`. */
  mode: 'cloud.crate.io/rollout',
  /** A hash of what a commit asks of the group's pods. */
  mark: 'cloud.crate.io/rollout-hash',
  /** A supervised group has the same update strategy whether or not it is held. */
  hold: 'cloud.crate.io/hold',
  masterEligible: 'cloud.crate.io/master-eligible',
} as const;

/**
 * The newest release line, such as 6.4, that a node may take an older disk to. Git puts this key into the topology
 * ConfigMap. In a supervised cluster it does not, and the rollout task puts it into the state ConfigMap.
 */
export const APPROVED_KEY = 'CRATE_APPROVED_LINE';

/** In the state ConfigMap while a rollout should be moving: when it began or last replaced a pod, in seconds since 1970. */
export const PROGRESS_KEY = 'CRATE_ROLLOUT_PROGRESS';

/** An annotation of the state ConfigMap, which holds a Refusal. */
export const REFUSAL_RECORD = 'cloud.crate.io/refused-upgrade';

/** An upgrade that no node has begun, and that none will begin under this revision of the configuration. */
export interface Refusal {
  readonly revision: string;
  readonly from: string;
  readonly to: string;
  readonly reason: string;
}

/** The statement of the start script that names the release line of its pod. */
export const LINE_STATEMENT = /^line=(\d+\.\d+)$/m;

/** How the start script begins its log when it waits for the approval. */
export const AWAITING_APPROVAL = 'Waiting for the upgrade to be approved';
