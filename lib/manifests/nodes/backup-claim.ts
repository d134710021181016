import type { k8s } from 'cdk8s-plus-28';
import { commonLabels, keptMetadata } from '../../kube/names';
import { object, type KubeObject } from '../../kube/object';
import type { Cluster } from '../../spec/cluster';
import { formatSize } from '../../spec/quantity';

/** The claim of `backups.volume.size`. It is another component, so that destroying the nodes' disks leaves the backups. */
export function backupClaims(cluster: Cluster): KubeObject[] {
  const { backupClaim, backupVolume } = cluster;
  if (!backupClaim || !backupVolume) return [];
  const kept = keptMetadata(cluster, backupClaim);
  const meta = { ...kept, labels: { ...kept.labels, ...commonLabels(cluster, 'backups') } };
  return [
    object<k8s.KubePersistentVolumeClaimProps>('v1', 'PersistentVolumeClaim', meta, {
      spec: {
        accessModes: ['ReadWriteMany'],
        volumeMode: 'Filesystem',
        storageClassName: backupVolume.storageClass,
        resources: { requests: { storage: formatSize(backupVolume.size) } },
      },
    }),
  ];
}
