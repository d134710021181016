# TLS for clients and between the nodes, with no other tool. See docs/networking.md.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: events, namespace: data}
spec:
  cluster:
    version: 6.4.3
    exposure: clusterip
    ssl: {generate: true, nodeToNode: true}
  users:
    - name: ingest
      password: {generate: true}
      # The application mounts this Secret at /etc/cratedb/crate-ingest, where its URIs look for ca.crt.
      connectionSecret: {name: crate-ingest, namespace: ingest}
      grants: [{privileges: [DQL, DML], schema: iot}]
  networkPolicy:
    clients:
      - {namespace: ingest, podLabels: {app: ingest}}
