/** Every rule of plan. */
import type { Rule } from '../change';
import { accessRules, openingRules } from './access';
import { amountRules } from './amounts';
import { applicationRules } from './applications';
import { backupRules, storeRules } from './backups';
import { balancerRules } from './balancer';
import { clientRules } from './clients';
import { controllerRules } from './controllers';
import { dataRules } from './data';
import { drainedRules } from './drained';
import { drillRules } from './drill';
import { growthRules } from './growth';
import { immutableRules } from './immutable';
import { lifecycleRules } from './lifecycle';
import { loginRules } from './logins';
import { migrationRules } from './migrations';
import { nodeRules } from './nodes';
import { oldDefaultRules } from './old-defaults';
import { plaintextRules } from './plaintext';
import { podRules } from './pods';
import { reachRules } from './reach';
import { rightsRules } from './rights';
import { rolloutRules } from './rollout';
import { runningRules } from './running';
import { safeguardRules } from './safeguards';
import { scheduleRules } from './schedules';
import { secretRules } from './secrets';
import { settingRules } from './settings';
import { supervisionRules } from './supervision';
import { userRules } from './users';
import { storeLoginRules, versionRules } from './versions';

/** A suspended cluster has no Service, route or Job, so these judge it as it will be when it resumes. */
const asRunning =
  (judge: Rule): Rule =>
  (change) =>
    judge(change.asRunning);

/** These hold for a new cluster too, since it will have data to lose. */
const DATA_RULES = [
  dataRules,
  asRunning(controllerRules),
  storeRules,
  storeLoginRules,
  lifecycleRules,
  migrationRules,
  asRunning(scheduleRules),
];

/** These guard the access to a cluster and its service. */
const GUARD_RULES = [
  openingRules,
  reachRules,
  loginRules,
  rightsRules,
  userRules,
  applicationRules,
  secretRules,
  runningRules,
  settingRules,
  podRules,
  amountRules,
].map(asRunning);

/** A new cluster has no guard to remove and no service to stop. */
const asWarnings =
  (judge: Rule): Rule =>
  (change) =>
    Array.from(judge(change), (found) => ({ ...found, refuses: false }));

/** These hold for a new part that stands alone too, such as an exposure, which has no nodes to judge. */
export const PART_RULES: readonly Rule[] = [asRunning(plaintextRules)];

export const CREATION_RULES: readonly Rule[] = [...DATA_RULES, ...PART_RULES, ...GUARD_RULES.map(asWarnings)];

export const RULES: readonly Rule[] = [
  asRunning(oldDefaultRules),
  ...PART_RULES,
  versionRules,
  immutableRules,
  growthRules,
  nodeRules,
  drainedRules,
  rolloutRules,
  supervisionRules,
  ...DATA_RULES,
  ...GUARD_RULES,
  accessRules,
  balancerRules,
  ...[clientRules, backupRules, drillRules, safeguardRules].map(asRunning),
];
