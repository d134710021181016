# The first commit adds the new group, and moves the shards and the votes to it.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: events, namespace: data}
spec:
  cluster: {version: 6.4.3, exposure: clusterip}
  nodes:
    data:
      - {name: fast, resources: {disk: {size: 512Gi, storageClass: gp3}}}
      - {name: hot, resources: {disk: {size: 1Ti, storageClass: gp2}}, drain: 3}
