# Three nodes, which are to move to faster and smaller disks. See "Replace a group" in docs/operations.md.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: events, namespace: data}
spec:
  cluster: {version: 6.4.3, exposure: clusterip}
  nodes:
    data:
      - {name: hot, resources: {disk: {size: 1Ti, storageClass: gp2}}}
