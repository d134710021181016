# An upgrade, and fewer nodes with no drain to empty them first, which plan refuses.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: events, namespace: data}
spec:
  cluster: {version: 6.4.3, exposure: clusterip}
  backups: false
  nodes:
    data: [{replicas: 3}]
