# Disks that grow before they fill. See docs/operations.md.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: readings, namespace: data}
spec:
  cluster: {version: 6.4.3, exposure: clusterip}
  monitoring: {alerts: true} # CrateDBDiskNearCap says when to raise upTo
  nodes:
    data:
      - name: hot
        resources:
          disk:
            size: 128Gi # what each claim starts with
            autoGrow: {upTo: 2Ti} # the storage class needs allowVolumeExpansion: true
