apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: sensors, namespace: data}
spec:
  createNamespace: true
  cluster: {version: 6.4.3, exposure: clusterip}
  nodes:
    data:
      - {name: hot, replicas: 3, resources: {disk: {size: 128Gi}}}
      - {name: cold, replicas: 2, resources: {disk: {size: 1Ti}}}
  migrations: {path: sql}
  users:
    - name: ingest
      password: {generate: true}
      grants: [{privileges: [DML], table: iot.readings}]
  schedules:
    # It goes on from its last result, and a result is final after a day, so a late row cannot replace it.
    - name: hourly
      cron: '5 * * * *'
      sql: |
        INSERT INTO iot.hourly (sensor, hour, average, computed)
        SELECT sensor, date_trunc('hour', ts), avg(value), now() FROM iot.readings
        WHERE day >= (SELECT coalesce(max(hour) - INTERVAL '2 days', 0) FROM iot.hourly WHERE hour < now())
        GROUP BY 1, 2
        ON CONFLICT (sensor, hour) DO UPDATE SET
          average = CASE WHEN computed < hour + INTERVAL '1 day' THEN excluded.average ELSE average END,
          computed = excluded.computed
  lifecycle:
    - table: iot.readings
      column: day
      steps:
        - {after: 7d, moveTo: cold, replicas: 0-1, optimize: true}
        - {after: 365d, drop: true, archive: true}
  backups:
    aws:
      bucket: sensors-backups
      region: eu-west-1
      accessKeyId: {secretKeyRef: {name: s3, key: id}}
      secretAccessKey: {secretKeyRef: {name: s3, key: key}}
    drill:
      cron: 0 5 * * 0
      tables: [iot.hourly]
      queries: ["SELECT max(hour) > now() - INTERVAL '2 days' FROM iot.hourly"]
