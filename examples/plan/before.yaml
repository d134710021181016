# With after.yaml, the change whose plan docs/plan.md shows.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: events, namespace: data}
spec:
  cluster: {version: 6.3.7, exposure: clusterip}
  backups: false
  nodes:
    data: [{replicas: 5}]
