/** The sentences for the tasks' reason codes. The tasks' logs and `status` both get theirs from here. */
import type { Words } from '../text';
import type { Reason, StepReport } from '.';
import { BACKUP_WORDS } from './backups';
import { CERTIFICATE_WORDS } from './certificate';
import { DISK_WORDS } from './disks';
import { DRAIN_WORDS } from './drain';
import { DRILL_WORDS } from './drill';
import { LIFECYCLE_WORDS } from './lifecycle';
import { MIGRATION_WORDS } from './migrations';
import { RESTORE_WORDS } from './restore';
import { ROLLOUT_WORDS } from './rollout';
import { USER_WORDS } from './users';

const WORDS: Words<Reason> = {
  'secret-missing': ({ name, key }) => `the Secret ${name} ${key ? `has no value under "${key}"` : 'does not exist'}`,
  'object-missing': ({ kind, name }) => `the ${kind} ${name} does not exist`,
  'api-refused': ({ detail }) => detail,
  'sql-refused': ({ detail }) => detail,
  unexpected: ({ detail }) => detail,
  'turn-taken': ({ by }) => `${by ? `a ${by} task` : 'a statement of another task'} has to finish first`,
  'config-changed': () => 'the configuration has changed',

  'dns-failed': ({ host, detail }) =>
    `the cluster is not available: ${host} has no address (${detail}). Either no pod is running, or the name cannot be looked up.`,
  'cluster-unreachable': ({ detail }) => `the cluster is not available: ${detail}`,
  'no-master': () => 'the cluster is not available: it has no master',
  'transport-open': () =>
    "any pod can join the cluster as a node, and then read and change all data: port 4300 has no login, and a task's pod got through to it. Keep networkPolicy on, under a network plugin that enforces it, and let no other policy open that port. Or suspend the cluster, and resume it with cluster.ssl.nodeToNode.",
  'state-not-recovered': () => 'the cluster is not available: it waits for its data nodes',

  ...DISK_WORDS,
  ...CERTIFICATE_WORDS,
  ...USER_WORDS,
  ...DRAIN_WORDS,
  ...BACKUP_WORDS,
  ...RESTORE_WORDS,
  ...DRILL_WORDS,
  ...ROLLOUT_WORDS,
  ...LIFECYCLE_WORDS,
  ...MIGRATION_WORDS,
};

/** The words for one reason. A record from a newer release may hold a code that is unknown here, which is shown as it is. */
export function explain(reason: Reason): string {
  const words = WORDS[reason.code] as ((reason: Reason) => string) | undefined;
  return words ? words(reason) : JSON.stringify(reason);
}

/** One line for each reason, after the name of its step. */
export const explainSteps = (steps: readonly StepReport[]): string[] =>
  steps.flatMap(({ step, reasons }) => reasons.map((reason) => `${step}: ${explain(reason)}`));
