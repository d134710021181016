import { error } from '../../base/problem';
import type { Rule } from './rule';

export const rolloutRules: Rule = function* (_, { rollout }) {
  if (rollout.window && rollout.mode !== 'supervised')
    yield error(
      ['spec', 'rolloutWindow'],
      `needs rollout: supervised, because Kubernetes restarts pods at any time. Remove rollout: ${rollout.mode}, or the window.`,
    );
};
