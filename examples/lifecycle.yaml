apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata:
  name: events
  namespace: data
spec:
  cluster:
    version: 6.4.3
    exposure: clusterip
  nodes:
    data:
      - name: hot
        replicas: 3
      - name: cold
        replicas: 2
        resources:
          disk: {size: 1Ti}
  backups:
    volume: {size: 2Ti}
  lifecycle:
    - table: iot.readings
      column: day
      steps:
        - {after: 7d, moveTo: cold, replicas: 0-1, optimize: true}
        - {after: 365d, drop: true, archive: true}
    - table: iot.logs
      column: month
      dryRun: true
      steps:
        - {after: 90d, drop: true}
    # A text column with values such as 2026-05-17. The rows' ts has to confirm the period before a day is dropped.
    - table: iot.alarms
      column: day
      period: day
      timeColumn: ts
      steps:
        - {after: 90d, drop: true}
