metadata: {name: smallest, namespace: data}
spec:
  cluster: {version: 6.4.1}
---
metadata: {name: large, namespace: data}
spec:
  platform: aws
  cluster:
    version: 6.4.1
    name: production
    exposure: traefik
    externalDNS: large.example.com
    allowedCIDRs: [203.0.113.0/24]
    ssl: {certManager: {issuerRef: {name: ca}}, nodeToNode: true}
    jwt: {issuer: "https://login.example.com/jwks"}
    settings: {stats.jobs_log_size: 20000, http.cors.enabled: true}
    restoreSnapshot: {snapshot: latest}
  nodes:
    master: {replicas: 3}
    data:
      - name: hot
        replicas: 4
        drain: 1
        zone: a
        resources: {limits: {cpu: 4, memory: 16GiB}, disk: {size: 512GiB, count: 2, storageClass: gp3, growTo: 1TiB}}
        podTemplate: {spec: {priorityClassName: database}}
      - {name: cold, replicas: 2, zone: b, hold: true}
  sidecar: {image: "registry.example.com/crate-control:0.3.0"}
  users:
    - name: app
      password: {secretKeyRef: {name: app, key: password}}
      grants: [{privileges: [DQL, DML], schema: doc}]
  backups:
    aws: {bucket: backups}
  monitoring: {podMonitor: true}
---
metadata: {name: adopted, namespace: other}
spec:
  platform: openshift
  createNamespace: true
  accept: [public-plaintext-a3e4d5670e]
  cluster:
    version: 6.3.6
    exposure: gateway
    gateway: {name: shared}
    service: {name: simple, discoveryName: simple-headless}
  nodes:
    data: [{adopt: {statefulSet: simple, claimTemplate: data, dataPath: data}}]
  sidecar: {enabled: false, image: "registry.example.com/crate-control:0.3.0"}
  backups:
    volume: {claimName: backups}
---
metadata: {name: shop, namespace: data, environment: prod}
spec:
  platform: aws
  cluster:
    version: 6.4.3
    exposure: loadbalancer
    allowedCIDRs: [203.0.113.0/24]
    ssl: {generate: true}
    service: {loadBalancerClass: service.k8s.aws/nlb}
    stopPauseSeconds: 60
    rebuildDelaySeconds: 900
  nodes:
    data: [{name: hot, resources: {disk: {labels: {team: shop}, annotations: {example.com/cost: sales}}}}]
  sidecar: {image: registry.example.com/crate-control}
  networkPolicy:
    clients: [{namespace: shop, podLabels: {app: web}}, {cidr: 192.0.2.0/24}]
    exposureFrom: [{cidr: 10.0.0.0/16}]
  tasks: {timeZone: Europe/Vienna}
  users:
    - name: web
      password: {generate: true, rotate: first}
      connectionSecret: {name: crate-web, namespace: shop, host: shop.example.com}
      grants: [{privileges: [DQL, DML], schema: doc}]
  backups:
    aws: {bucket: backups, region: eu-west-1, timeZone: Europe/Vienna, ca: {configMapKeyRef: {name: store-ca, key: ca.crt}}}
  extraObjects:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: shop-runbook}, data: {owner: team-shop}}
  patches:
    - {kind: Service, name: crate-shop, patch: {spec: {sessionAffinity: ClientIP}}}
---
metadata: {name: copy, namespace: other}
spec:
  platform: openshift
  openshift: {scc: restricted-v2}
  cluster:
    version: 6.4.3
    imageRegistry: registry.example.com/crate
    service: {type: NodePort}
    ssl: {generate: true}
    restoreSnapshot: {snapshot: latest, backupProvider: volume, claimName: backups, basePath: other/adopted}
  sidecar: {image: "registry.example.com/crate-control:0.3.0"}
  backups:
    volume: {size: 100Gi, storageClass: shared}
---
metadata: {name: sensors, namespace: data}
spec:
  cluster: {version: 6.4.3, exposure: clusterip}
  rollout: supervised
  rolloutWindow: {cron: "0 22 * * 6", duration: 6h, timeZone: Europe/Vienna}
  nodes:
    data: [{name: hot}, {name: cold, replicas: 2}]
  sidecar: {image: "registry.example.com/crate-control:0.3.0"}
  migrations:
    files:
      V1__readings.sql: |
        CREATE TABLE iot.readings (ts TIMESTAMPTZ, day TIMESTAMPTZ AS date_trunc('day', ts)) PARTITIONED BY (day);
        CREATE TABLE iot.counts (day TIMESTAMPTZ PRIMARY KEY, total BIGINT);
  schedules:
    - name: counts
      cron: "5 * * * *"
      sql: INSERT INTO iot.counts SELECT day, count(*) FROM iot.readings GROUP BY 1 ON CONFLICT DO NOTHING
  lifecycle:
    - table: iot.readings
      column: day
      steps:
        - {after: 7d, moveTo: cold, replicas: 0-1, optimize: true}
        - {after: 365d, drop: true, archive: true}
  backups:
    volume: {size: 100Gi}
    drill: {cron: "0 5 * * 0", queries: [SELECT count(*) > 0 FROM iot.counts]}
---
metadata: {name: meters, namespace: data}
spec:
  cluster: {version: 6.4.3, exposure: clusterip, ssl: {generate: true}}
  nodes:
    data:
      - {name: fast, resources: {disk: {size: 128Gi, storageClass: gp3, autoGrow: {upTo: 1Ti}}}}
      - {name: hot, drain: 3}
  sidecar: {image: "registry.example.com/crate-control:0.3.0", callers: [{podLabels: {app: admin}}]}
  monitoring: {namespace: monitoring, podMonitor: true, alerts: true}
  users:
    - name: ingest
      password: {generate: true}
      connectionSecret: {name: crate-ingest, namespace: plant, caFile: /etc/crate/ca.crt}
      grants: [{privileges: [DQL, DML], schema: plant}]
  migrations:
    target: 1
    files:
      V1__samples.sql: CREATE TABLE plant.samples (ts TIMESTAMPTZ, week TIMESTAMPTZ) PARTITIONED BY (week);
      V2__unit.sql: ALTER TABLE plant.samples ADD COLUMN unit TEXT;
  lifecycle:
    - {table: plant.samples, column: week, period: week, timeColumn: ts, steps: [{after: 90d, drop: true, archive: true}]}
  backups:
    ifLost: restore
    skipBlobTables: true
    aws: {bucket: backups, region: eu-west-1, keep: {hourly: 6, daily: 7, weekly: 4, monthly: 12}}
