# Hourly backups that thin out with age. If the namespace is lost, the next cluster restores the latest by itself.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata:
  name: events
  namespace: data
spec:
  cluster:
    version: 6.4.3
    exposure: clusterip
  backups:
    ifLost: restore
    aws:
      cron: 0 * * * *
      keep: {hourly: 24, daily: 14, monthly: 6}
      bucket: events-backups
      region: eu-west-1
      accessKeyId: {secretKeyRef: {name: events-s3, key: id}}
      secretAccessKey: {secretKeyRef: {name: events-s3, key: key}}
