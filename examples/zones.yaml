# Two data groups in two zones, so that each shard has a copy in both. See docs/cluster.md.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata:
  name: zoned
  namespace: data
spec:
  cluster:
    version: 6.4.3
    exposure: clusterip
    settings:
      # Without one zone, its replicas wait for it instead of filling the other's disks.
      cluster.routing.allocation.awareness.force.zone.values: eu-west-1a,eu-west-1b
  nodes:
    # No zone: they spread over all three, so that any one can be lost.
    master:
      replicas: 3
    data:
      - name: a
        zone: eu-west-1a
        replicas: 2
      - name: b
        zone: eu-west-1b
        replicas: 2
