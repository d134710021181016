# The second commit removes the old group.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: events, namespace: data}
spec:
  cluster: {version: 6.4.3, exposure: clusterip}
  drained: 0123456789-abcdef0123 # yours is printed by "status --wait"
  nodes:
    data:
      - {name: fast, resources: {disk: {size: 512Gi, storageClass: gp3}}}
