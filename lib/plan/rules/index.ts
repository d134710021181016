/** Every rule of plan. */
import type { Rule } from '../change';
import { accessRules, openingRules } from './access';
import { amountRules } from './amounts';
import { applicationRules } from './applications';
import { backupRules, storeRules } from './backups';
import { balancerRules } from './balancer';
import { clientRules } from './clients';
import { dataRules } from './data';
import { drillRules } from './drill';
import { heldRules } from './held';
import { immutableRules } from './immutable';
import { migrationRules } from './migrations';
import { lifecycleRules } from './lifecycle';
import { nodeRules } from './nodes';
import { podRules } from './pods';
import { rolloutRules } from './rollout';
import { safeguardRules } from './safeguards';
import { secretRules } from './secrets';
import { settingRules } from './settings';
import { userRules } from './users';
import { storeLoginRules, versionRules } from './versions';
import { wayInRules } from './ways-in';
import { supervisionRules } from './supervision';

/** The rules on access and data, which also judge a cluster that is being created. */
export const CREATION_RULES: readonly Rule[] = [
  dataRules,
  storeRules,
  storeLoginRules,
  lifecycleRules,
  openingRules,
  wayInRules,
  userRules,
  applicationRules,
  secretRules,
  settingRules,
  podRules,
  amountRules,
  migrationRules,
];

export const RULES: readonly Rule[] = [
  versionRules,
  immutableRules,
  nodeRules,
  rolloutRules,
  supervisionRules,
  ...CREATION_RULES,
  accessRules,
  balancerRules,
  heldRules,
  clientRules,
  backupRules,
  drillRules,
  safeguardRules,
];
