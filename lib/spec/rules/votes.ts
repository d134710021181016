import { isEmptied, SAFE_VOTERS } from '../../../sidecar/shared/votes';
import { error, warning } from '../../base/problem';
import type { Rule } from './rule';

export const voteRules: Rule = function* (_, { groups }) {
  const next = groups.find((group) => !isEmptied(group));
  for (const group of groups.filter(({ drain }) => drain > 0)) {
    const path = [...group.path, 'drain'];
    if (!group.data && !isEmptied(group))
      yield error(
        path,
        `moves the votes of all ${group.replicas} masters, or of none. Set it to ${group.replicas}. To have fewer masters, only lower replicas.`,
      );
    else if (group.masterEligible && isEmptied(group) && next)
      yield (group.data ? warning : error)(
        path,
        `cannot move the votes to the group ${next.name}, which has ${next.replicas} node(s), so this group could not be removed. Give ${next.name} replicas: ${SAFE_VOTERS}, or put a group of that size before it.`,
      );
  }
};
