/** What the API server demands of tolerations, affinities and spread constraints, beyond their types. */
import type { k8s } from 'cdk8s-plus-28';
import { error } from '../../base/problem';
import type { Wire } from '../../kube/object';
import { under, type Findings } from '../finding';
import type { TypeRules } from './common';
import { labelValue } from './formats';

function* toleration({ key, operator, value, effect, tolerationSeconds }: Wire<k8s.Toleration>): Findings {
  if (operator === 'Exists') {
    if (value) yield error(['value'], 'has no use with operator: Exists. Remove it, or write operator: Equal.');
  } else {
    if (!key) yield error([], 'has no key. Add the key of the taint, or operator: Exists to tolerate every taint.');
    yield* under(['value'], labelValue(value ?? ''));
  }
  if (tolerationSeconds !== undefined && effect !== 'NoExecute')
    yield error(['tolerationSeconds'], 'needs effect: NoExecute. Set that, or remove this.');
}

function* requirement({ operator, values = [] }: Wire<k8s.NodeSelectorRequirement>): Findings {
  if ((operator === 'In' || operator === 'NotIn') && values.length === 0)
    yield error(['values'], `${operator} needs at least one value. Add values, or use Exists or DoesNotExist.`);
  if ((operator === 'Exists' || operator === 'DoesNotExist') && values.length > 0)
    yield error(['values'], `${operator} takes no values. Remove them, or use In or NotIn.`);
  if ((operator === 'Gt' || operator === 'Lt') && values.length !== 1)
    yield error(['values'], `${operator} compares with one number. Give exactly one value.`);
}

function* spread({ minDomains, whenUnsatisfiable }: Wire<k8s.TopologySpreadConstraint>): Findings {
  if (minDomains !== undefined && whenUnsatisfiable === 'ScheduleAnyway')
    yield error(['minDomains'], 'needs whenUnsatisfiable: DoNotSchedule. Set that, or remove this.');
}

function* labelKeys({ matchLabelKeys = [], labelSelector }: Wire<k8s.TopologySpreadConstraint>): Findings {
  if (matchLabelKeys.length > 0 && !labelSelector) yield error(['matchLabelKeys'], 'needs a labelSelector. Add one.');
}

export const placementRules: TypeRules = {
  LabelSelectorRequirement: requirement,
  NodeSelectorRequirement: requirement,
  PodAffinityTerm: labelKeys,
  Toleration: toleration,
  TopologySpreadConstraint: (value: Wire<k8s.TopologySpreadConstraint>) => [...spread(value), ...labelKeys(value)],
};
