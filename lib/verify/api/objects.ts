/** What the API server demands of a workload, a Service or a ConfigMap as a whole. */
import type { k8s } from 'cdk8s-plus-28';
import { error, shown, warning } from '../../base/problem';
import type { Wire } from '../../kube/object';
import { sharing, under, type Findings } from '../finding';
import { containersOf, distinct, placed, type TypeRules } from './common';
import { mountedVolumes } from './pod';

const POD = ['template', 'spec'];

function* statefulSet({ selector, template, volumeClaimTemplates = [] }: Wire<k8s.StatefulSetSpec>): Findings {
  const pod = template.spec!;
  const claims = volumeClaimTemplates.map(({ metadata }) => metadata?.name ?? '');
  yield* under(POD, mountedVolumes(pod, claims));
  for (const { path, value } of placed([...POD, 'volumes'], pod.volumes)) {
    if (claims.includes(value.name))
      yield warning(path, `has no effect: ${value.name} is the node's disk, which replaces it. Rename or remove it.`);
  }
  if (pod.restartPolicy && pod.restartPolicy !== 'Always')
    yield error([...POD, 'restartPolicy'], 'must be Always in a StatefulSet. Remove it.');
  if (pod.activeDeadlineSeconds !== undefined)
    yield error([...POD, 'activeDeadlineSeconds'], 'is not allowed in a StatefulSet. Remove it.');
  for (const [label, value] of Object.entries(selector.matchLabels ?? {})) {
    if (template.metadata?.labels?.[label] !== value)
      yield error(['template', 'metadata', 'labels', label], `must be ${shown(value)}, as in the selector.`);
  }
}

function* job({ template, podFailurePolicy }: Wire<k8s.JobSpec>): Findings {
  const pod = template.spec!;
  yield* under(POD, mountedVolumes(pod));
  if (podFailurePolicy && pod.restartPolicy !== 'Never') {
    yield error(
      [...POD, 'restartPolicy'],
      'must stay Never, because the Job has a podFailurePolicy. Remove it: the Job itself starts a killed task again.',
    );
  } else if (pod.restartPolicy !== 'Never' && pod.restartPolicy !== 'OnFailure') {
    yield error([...POD, 'restartPolicy'], 'must be Never or OnFailure in a Job.');
  }
  const names = containersOf(pod).map(({ value }) => value.name);
  for (const { path, value } of placed(['podFailurePolicy', 'rules'], podFailurePolicy?.rules)) {
    const name = value.onExitCodes?.containerName;
    if (!name || names.includes(name)) continue;
    const message = `the Job needs its container ${shown(name)}, which the pod no longer has. Keep it.`;
    yield sharing(error([...path, 'onExitCodes', 'containerName'], message), [...POD, 'containers']);
  }
}

function* service({ type, ports = [] }: Wire<k8s.ServiceSpec>): Findings {
  const all = placed(['ports'], ports);
  yield* distinct(all, 'name', 'ports');
  yield* distinct(all, 'port', 'ports', ({ port, protocol }) => `${protocol || 'TCP'}/${port}`);
  for (const { path, value } of all) {
    if (!value.name && ports.length > 1) yield error([...path, 'name'], 'is needed beside other ports. Add it.');
    if (value.nodePort && (type || 'ClusterIP') === 'ClusterIP')
      yield error([...path, 'nodePort'], 'needs a Service of the type NodePort or LoadBalancer. Remove it.');
  }
}

export const objectRules: TypeRules = { JobSpec: job, ServiceSpec: service, StatefulSetSpec: statefulSet };
