# A cluster in the middle of its life. See docs/operations.md.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: events, namespace: data}
spec:
  cluster: {version: 6.4.3, exposure: clusterip}
  nodes:
    master: {replicas: 3}
    data:
      - name: hot
        replicas: 5
        drain: 2 # empties the last two nodes. When that is done, status prints the next commit
        resources: {disk: {size: 256Gi, growTo: 512Gi}}
      - name: cold
        replicas: 2
        restart: "2027-01-15" # a new value restarts this group
