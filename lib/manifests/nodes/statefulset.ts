import type { k8s } from 'cdk8s-plus-28';
import { accessOf } from '../../kube/access';
import { ANNOTATIONS, groupSelector, metadata, names, NEVER_PRUNE } from '../../kube/names';
import { hashOfNormal, object, type KubeObject, type Wire } from '../../kube/object';
import { ordinals, type Cluster, type Group } from '../../spec/cluster';
import { formatSize } from '../../spec/quantity';
import { exposureObjects } from '../exposure';
import { fixedLabels, nodePod } from './pod';
import { updateAnnotations, updateStrategy } from './updates';

/** Immutable, so it holds nothing that a later release or commit may change. It has the defaults that the server would add. */
function claimTemplate(
  group: Group,
  disk: number,
): Wire<k8s.KubePersistentVolumeClaimProps> & { apiVersion: string; kind: string } {
  return {
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: {
      name: names.claimTemplate(group, disk),
      labels: Object.keys(group.disk.labels ?? {}).length > 0 ? group.disk.labels : undefined,
      annotations: { ...group.disk.annotations, ...NEVER_PRUNE },
    },
    spec: {
      accessModes: ['ReadWriteOnce'],
      volumeMode: 'Filesystem',
      storageClassName: group.disk.storageClass,
      resources: { requests: { storage: formatSize(group.disk.size) } },
    },
  };
}

export function statefulSet(cluster: Cluster, group: Group): KubeObject {
  const template = nodePod(cluster, group);
  const annotations = {
    [ANNOTATIONS.replicas]: String(group.replicas),
    [ANNOTATIONS.masterEligible]: String(group.masterEligible),
    [ANNOTATIONS.drain]: group.drain > 0 ? String(group.drain) : undefined,
    [ANNOTATIONS.drained]: cluster.drained,
    [ANNOTATIONS.growTo]: group.disk.growTo ? formatSize(group.disk.growTo) : undefined,
    [ANNOTATIONS.upTo]: group.disk.autoGrow && formatSize(group.disk.autoGrow.upTo),
    [ANNOTATIONS.backups]: cluster.needsNoBackups && 'false',
    [ANNOTATIONS.access]: cluster.suspended ? JSON.stringify(accessOf(exposureObjects(cluster))) : undefined,
    [ANNOTATIONS.accept]: cluster.accept.join(' ') || undefined,
  };
  return object<k8s.KubeStatefulSetProps>(
    'apps/v1',
    'StatefulSet',
    ({ spec }) => {
      const hash = hashOfNormal(spec?.template);
      return metadata(cluster, names.statefulSet(cluster, group), {
        labels: fixedLabels(cluster, group),
        annotations: { ...annotations, ...updateAnnotations(cluster, group, hash), [ANNOTATIONS.template]: hash },
      });
    },
    {
      spec: {
        replicas: cluster.suspended ? 0 : group.replicas,
        selector: { matchLabels: groupSelector(cluster, group) },
        // The official operator's value. No such Service exists, and none is needed.
        serviceName: 'cratedb',
        // Readiness needs a quorum, so the pods have to start together.
        podManagementPolicy: 'Parallel',
        updateStrategy: updateStrategy(cluster, group),
        template,
        volumeClaimTemplates: ordinals(group.disk.count).map((disk) => claimTemplate(group, disk)),
      },
    },
  );
}
