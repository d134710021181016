# Nightly backups, and a restore drill each Sunday. See docs/backup.md.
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
    aws:
      bucket: events-backups
      region: eu-west-1
      accessKeyId: { secretKeyRef: { name: events-s3, key: id } }
      secretAccessKey: { secretKeyRef: { name: events-s3, key: key } }
    drill:
      cron: 0 5 * * 0
      queries:
        - SELECT count(*) > 1000000 FROM iot.readings
        - SELECT max(ts) > now() - INTERVAL '2 days' FROM iot.readings
      resources:
        limits: { memory: 4Gi }
        disk: { size: 50Gi }
  monitoring:
    namespace: monitoring
    podMonitor: true
    alerts: true
    dashboard: true
