# Each file of sql/ reaches dev when it is merged, and prod when prod.yaml raises its target. See docs/tables.md.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {namespace: data}
spec:
  cluster: {version: 6.4.3, exposure: clusterip}
  migrations: {path: sql}
