# One commit restarts or upgrades all three groups, on Saturday night. See docs/operations.md.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: events, namespace: data}
spec:
  cluster: {version: 6.4.3, exposure: clusterip}
  rolloutWindow: {cron: "0 22 * * 6", duration: 6h, timeZone: Europe/Vienna}
  backups:
    volume: {size: 1Ti} # a new minor version begins only after a snapshot
  nodes:
    master: {replicas: 3}
    data:
      - {name: hot, replicas: 5}
      - {name: cold, replicas: 2}
