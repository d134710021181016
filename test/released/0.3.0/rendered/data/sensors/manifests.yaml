# Rendered by cdk8s-cratedb. Edit the cluster file, not this one.
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-tasks-sensors
  namespace: data
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-tasks-sensors
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-sensors
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-sensors
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-sensors
      - user-system-sensors
    resources:
      - secrets
    verbs:
      - get
      - patch
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-cold-sensors
      - crate-data-hot-sensors
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-cold-sensors-0
      - crate-data-cold-sensors-1
      - crate-data-hot-sensors-0
      - crate-data-hot-sensors-1
      - crate-data-hot-sensors-2
    resources:
      - pods
    verbs:
      - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-tasks-sensors
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tasks-sensors
subjects:
  - kind: ServiceAccount
    name: crate-tasks-sensors
    namespace: data
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-rollout-sensors
  namespace: data
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-rollout-sensors
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-sensors
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-sensors
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-sensors
    resources:
      - secrets
    verbs:
      - get
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-cold-sensors
      - crate-data-hot-sensors
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-cold-sensors-0
      - crate-data-cold-sensors-1
      - crate-data-hot-sensors-0
      - crate-data-hot-sensors-1
      - crate-data-hot-sensors-2
    resources:
      - pods
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-cold-sensors-0
      - crate-data-cold-sensors-1
      - crate-data-hot-sensors-0
      - crate-data-hot-sensors-1
      - crate-data-hot-sensors-2
    resources:
      - pods/eviction
    verbs:
      - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-rollout-sensors
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-rollout-sensors
subjects:
  - kind: ServiceAccount
    name: crate-rollout-sensors
    namespace: data
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/ssa: IfNotPresent
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
  name: crate-control-sensors
  namespace: data
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/ssa: IfNotPresent
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
  name: user-system-sensors
  namespace: data
type: Opaque
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: backups
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
  name: crate-backups-sensors
  namespace: data
spec:
  accessModes:
    - ReadWriteMany
  resources:
    requests:
      storage: "100Gi"
  volumeMode: Filesystem
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/ssa: IfNotPresent
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
  name: crate-state-sensors
  namespace: data
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-topology-sensors
  namespace: data
data:
  CRATE_DATA_MAJORITY: "3"
  CRATE_DATA_NODES: "5"
  CRATE_INITIAL_MASTERS: "data-hot-0,data-hot-1,data-hot-2"
  CRATE_REBUILD_DELAY: "600"
  CRATE_STOP_PAUSE: "4"
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-tasks-sensors
  namespace: data
data:
  config.json: |
    {
      "revision": "b47e631d7d",
      "version": "6.4.3",
      "stateConfigMap": "crate-state-sensors",
      "sql": {
        "via": "sidecar",
        "host": "crate-control-sensors.data.svc.cluster.local",
        "token": {
          "name": "crate-control-sensors",
          "key": "token",
          "generated": true
        }
      },
      "systemPassword": {
        "name": "user-system-sensors",
        "key": "password",
        "generated": true
      },
      "groups": [
        {
          "statefulSet": "crate-data-hot-sensors",
          "nodePrefix": "data-hot-",
          "data": true,
          "replicas": 3,
          "drain": 0
        },
        {
          "statefulSet": "crate-data-cold-sensors",
          "nodePrefix": "data-cold-",
          "data": true,
          "replicas": 2,
          "drain": 0
        }
      ],
      "principals": [],
      "settings": {},
      "awareness": {
        "always": [],
        "wherePossible": [
          "zone",
          "host"
        ]
      },
      "backup": {
        "store": {
          "type": "fs",
          "options": {
            "location": "/backups/data/sensors"
          }
        },
        "keep": {
          "last": 14,
          "hourly": 24,
          "daily": 14
        }
      },
      "drill": {
        "store": {
          "type": "fs",
          "options": {
            "location": "/backups/data/sensors"
          }
        },
        "tables": [],
        "queries": [
          "SELECT count(*) > 0 FROM iot.counts"
        ],
        "timeoutMinutes": 360
      },
      "migrations": {
        "files": [
          {
            "name": "V1__readings.sql",
            "version": "1",
            "statements": [
              {
                "line": 1,
                "sql": "CREATE TABLE iot.readings (ts TIMESTAMPTZ, day TIMESTAMPTZ AS date_trunc('day', ts)) PARTITIONED BY (day)"
              },
              {
                "line": 2,
                "sql": "CREATE TABLE iot.counts (day TIMESTAMPTZ PRIMARY KEY, total BIGINT)"
              }
            ]
          }
        ]
      },
      "schedules": [
        {
          "name": "counts",
          "statements": [
            {
              "line": 1,
              "sql": "INSERT INTO iot.counts SELECT day, count(*) FROM iot.readings GROUP BY 1 ON CONFLICT DO NOTHING",
              "writes": [
                "iot",
                "counts"
              ],
              "source": {
                "spans": [
                  23,
                  72
                ],
                "kind": "keep"
              }
            }
          ],
          "reads": [
            "iot.readings"
          ]
        }
      ],
      "rollout": {
        "marks": {
          "crate-data-hot-sensors": "ed07cb3735",
          "crate-data-cold-sensors": "c1d2aa8be2"
        },
        "window": {
          "cron": "0 22 * * 6",
          "minutes": 360,
          "timeZone": "Europe/Vienna"
        }
      },
      "lifecycle": [
        {
          "table": [
            "iot",
            "readings"
          ],
          "column": "day",
          "steps": [
            {
              "afterHours": 168,
              "moveTo": "cold",
              "replicas": "0-1",
              "optimize": true
            },
            {
              "afterHours": 8760,
              "drop": true,
              "archive": true
            }
          ]
        }
      ]
    }
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-file-sensors
  namespace: data
data:
  cluster.yaml: |
    metadata:
      name: sensors
    spec:
      backups:
        drill:
          cron: "0 5 * * 0"
          queries:
            - "SELECT count(*) > 0 FROM iot.counts"
        volume:
          size: "100Gi"
      cluster:
        exposure: clusterip
        version: "6.4.3"
      lifecycle:
        - column: day
          steps:
            - after: "7d"
              moveTo: cold
              optimize: true
              replicas: "0-1"
            - after: "365d"
              archive: true
              drop: true
          table: iot.readings
      migrations: {}
      nodes:
        data:
          - name: hot
          - name: cold
            replicas: 2
      rollout: supervised
      rolloutWindow:
        cron: "0 22 * * 6"
        duration: "6h"
        timeZone: Europe/Vienna
      schedules:
        - cron: "5 * * * *"
          name: counts
      sidecar:
        image: registry.example.com/crate-control:0.3.0
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-sensors
  namespace: data
spec:
  ingress:
    - ports:
        - port: 4200
          protocol: TCP
        - port: 5432
          protocol: TCP
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: cratedb
              app.kubernetes.io/name: sensors
      ports:
        - port: 4300
          protocol: TCP
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: task
              app.kubernetes.io/name: sensors
      ports:
        - port: 5050
          protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: sensors
  policyTypes:
    - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-sensors
  namespace: data
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: sensors
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-discovery-sensors
  namespace: data
spec:
  clusterIP: None
  ports:
    - name: cluster
      port: 4300
      protocol: TCP
      targetPort: 4300
    - name: http
      port: 4200
      protocol: TCP
      targetPort: 4200
    - name: psql
      port: 5432
      protocol: TCP
      targetPort: 5432
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/name: sensors
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-control-sensors
  namespace: data
spec:
  clusterIP: None
  ports:
    - name: control
      port: 5050
      protocol: TCP
      targetPort: 5050
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/name: sensors
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-sensors
  namespace: data
spec:
  ports:
    - name: http
      port: 4200
      protocol: TCP
      targetPort: 4200
    - name: psql
      port: 5432
      protocol: TCP
      targetPort: 5432
  selector:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/name: sensors
  type: ClusterIP
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-converge-sensors-860ffff688
  namespace: data
spec:
  backoffLimit: 10
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions:
          - status: "True"
            type: DisruptionTarget
      - action: FailJob
        onExitCodes:
          containerName: task
          operator: In
          values:
            - 2
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
        config.alpha.linkerd.io/proxy-enable-native-sidecar: "true"
        sidecar.istio.io/nativeSidecar: "true"
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: sensors
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - converge
            - crate-tasks-sensors
            - b47e631d7d
          command:
            - node
            - "--max-semi-space-size=1"
            - "--max-old-space-size=64"
            - /opt/crate-control/crate-control.js
          image: registry.example.com/crate-control:0.3.0
          name: task
          resources:
            limits:
              memory: "128Mi"
            requests:
              cpu: "25m"
              memory: "64Mi"
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
      enableServiceLinks: false
      restartPolicy: Never
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: crate-tasks-sensors
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-rollout-sensors-ec07e657cc
  namespace: data
spec:
  backoffLimit: 10
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions:
          - status: "True"
            type: DisruptionTarget
      - action: FailJob
        onExitCodes:
          containerName: task
          operator: In
          values:
            - 2
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
        config.alpha.linkerd.io/proxy-enable-native-sidecar: "true"
        sidecar.istio.io/nativeSidecar: "true"
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: sensors
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - rollout
            - crate-tasks-sensors
            - b47e631d7d
          command:
            - node
            - "--max-semi-space-size=1"
            - "--max-old-space-size=64"
            - /opt/crate-control/crate-control.js
          image: registry.example.com/crate-control:0.3.0
          name: task
          resources:
            limits:
              memory: "128Mi"
            requests:
              cpu: "25m"
              memory: "64Mi"
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
      enableServiceLinks: false
      restartPolicy: Never
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: crate-rollout-sensors
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-converge-sensors
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: sensors
        app.kubernetes.io/part-of: cratedb
    spec:
      backoffLimit: 10
      podFailurePolicy:
        rules:
          - action: Ignore
            onPodConditions:
              - status: "True"
                type: DisruptionTarget
          - action: FailJob
            onExitCodes:
              containerName: task
              operator: In
              values:
                - 2
      template:
        metadata:
          annotations:
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            config.alpha.linkerd.io/proxy-enable-native-sidecar: "true"
            sidecar.istio.io/nativeSidecar: "true"
          labels:
            app.kubernetes.io/component: task
            app.kubernetes.io/managed-by: cdk8s-cratedb
            app.kubernetes.io/name: sensors
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - converge
                - crate-tasks-sensors
              command:
                - node
                - "--max-semi-space-size=1"
                - "--max-old-space-size=64"
                - /opt/crate-control/crate-control.js
              image: registry.example.com/crate-control:0.3.0
              name: task
              resources:
                limits:
                  memory: "128Mi"
                requests:
                  cpu: "25m"
                  memory: "64Mi"
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              terminationMessagePolicy: FallbackToLogsOnError
          enableServiceLinks: false
          restartPolicy: Never
          securityContext:
            fsGroup: 1000
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 1000
            runAsNonRoot: true
            runAsUser: 1000
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: crate-tasks-sensors
  schedule: "*/15 * * * *"
  successfulJobsHistoryLimit: 1
  timeZone: Etc/UTC
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-rollout-sensors
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: sensors
        app.kubernetes.io/part-of: cratedb
    spec:
      backoffLimit: 10
      podFailurePolicy:
        rules:
          - action: Ignore
            onPodConditions:
              - status: "True"
                type: DisruptionTarget
          - action: FailJob
            onExitCodes:
              containerName: task
              operator: In
              values:
                - 2
      template:
        metadata:
          annotations:
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            config.alpha.linkerd.io/proxy-enable-native-sidecar: "true"
            sidecar.istio.io/nativeSidecar: "true"
          labels:
            app.kubernetes.io/component: task
            app.kubernetes.io/managed-by: cdk8s-cratedb
            app.kubernetes.io/name: sensors
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - rollout
                - crate-tasks-sensors
              command:
                - node
                - "--max-semi-space-size=1"
                - "--max-old-space-size=64"
                - /opt/crate-control/crate-control.js
              image: registry.example.com/crate-control:0.3.0
              name: task
              resources:
                limits:
                  memory: "128Mi"
                requests:
                  cpu: "25m"
                  memory: "64Mi"
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              terminationMessagePolicy: FallbackToLogsOnError
          enableServiceLinks: false
          restartPolicy: Never
          securityContext:
            fsGroup: 1000
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 1000
            runAsNonRoot: true
            runAsUser: 1000
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: crate-rollout-sensors
  schedule: "*/15 * * * *"
  successfulJobsHistoryLimit: 1
  timeZone: Etc/UTC
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-sql-counts-sensors
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: sensors
        app.kubernetes.io/part-of: cratedb
    spec:
      backoffLimit: 10
      podFailurePolicy:
        rules:
          - action: Ignore
            onPodConditions:
              - status: "True"
                type: DisruptionTarget
          - action: FailJob
            onExitCodes:
              containerName: task
              operator: In
              values:
                - 2
      template:
        metadata:
          annotations:
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            config.alpha.linkerd.io/proxy-enable-native-sidecar: "true"
            sidecar.istio.io/nativeSidecar: "true"
          labels:
            app.kubernetes.io/component: task
            app.kubernetes.io/managed-by: cdk8s-cratedb
            app.kubernetes.io/name: sensors
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - schedule
                - crate-tasks-sensors
                - counts
              command:
                - node
                - "--max-semi-space-size=1"
                - "--max-old-space-size=64"
                - /opt/crate-control/crate-control.js
              env:
                - name: JOB_NAME
                  valueFrom:
                    fieldRef:
                      apiVersion: v1
                      fieldPath: "metadata.labels['job-name']"
                - name: JOB_UID
                  valueFrom:
                    fieldRef:
                      apiVersion: v1
                      fieldPath: "metadata.labels['controller-uid']"
              image: registry.example.com/crate-control:0.3.0
              name: task
              resources:
                limits:
                  memory: "128Mi"
                requests:
                  cpu: "25m"
                  memory: "64Mi"
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              terminationMessagePolicy: FallbackToLogsOnError
          enableServiceLinks: false
          restartPolicy: Never
          securityContext:
            fsGroup: 1000
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 1000
            runAsNonRoot: true
            runAsUser: 1000
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: crate-tasks-sensors
  schedule: "5 * * * *"
  startingDeadlineSeconds: 3600
  successfulJobsHistoryLimit: 1
  timeZone: Etc/UTC
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-lifecycle-sensors
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: sensors
        app.kubernetes.io/part-of: cratedb
    spec:
      backoffLimit: 10
      podFailurePolicy:
        rules:
          - action: Ignore
            onPodConditions:
              - status: "True"
                type: DisruptionTarget
          - action: FailJob
            onExitCodes:
              containerName: task
              operator: In
              values:
                - 2
      template:
        metadata:
          annotations:
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            config.alpha.linkerd.io/proxy-enable-native-sidecar: "true"
            sidecar.istio.io/nativeSidecar: "true"
          labels:
            app.kubernetes.io/component: task
            app.kubernetes.io/managed-by: cdk8s-cratedb
            app.kubernetes.io/name: sensors
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - lifecycle
                - crate-tasks-sensors
              command:
                - node
                - "--max-semi-space-size=1"
                - "--max-old-space-size=64"
                - /opt/crate-control/crate-control.js
              image: registry.example.com/crate-control:0.3.0
              name: task
              resources:
                limits:
                  memory: "128Mi"
                requests:
                  cpu: "25m"
                  memory: "64Mi"
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              terminationMessagePolicy: FallbackToLogsOnError
          enableServiceLinks: false
          restartPolicy: Never
          securityContext:
            fsGroup: 1000
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 1000
            runAsNonRoot: true
            runAsUser: 1000
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: crate-tasks-sensors
  schedule: "20 * * * *"
  startingDeadlineSeconds: 3600
  successfulJobsHistoryLimit: 1
  timeZone: Etc/UTC
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-backup-sensors
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: sensors
        app.kubernetes.io/part-of: cratedb
    spec:
      backoffLimit: 10
      podFailurePolicy:
        rules:
          - action: Ignore
            onPodConditions:
              - status: "True"
                type: DisruptionTarget
          - action: FailJob
            onExitCodes:
              containerName: task
              operator: In
              values:
                - 2
      template:
        metadata:
          annotations:
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            config.alpha.linkerd.io/proxy-enable-native-sidecar: "true"
            sidecar.istio.io/nativeSidecar: "true"
          labels:
            app.kubernetes.io/component: task
            app.kubernetes.io/managed-by: cdk8s-cratedb
            app.kubernetes.io/name: sensors
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - backup
                - crate-tasks-sensors
              command:
                - node
                - "--max-semi-space-size=1"
                - "--max-old-space-size=64"
                - /opt/crate-control/crate-control.js
              env:
                - name: JOB_NAME
                  valueFrom:
                    fieldRef:
                      apiVersion: v1
                      fieldPath: "metadata.labels['job-name']"
              image: registry.example.com/crate-control:0.3.0
              name: task
              resources:
                limits:
                  memory: "128Mi"
                requests:
                  cpu: "25m"
                  memory: "64Mi"
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              terminationMessagePolicy: FallbackToLogsOnError
          enableServiceLinks: false
          restartPolicy: Never
          securityContext:
            fsGroup: 1000
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 1000
            runAsNonRoot: true
            runAsUser: 1000
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: crate-tasks-sensors
  schedule: "0 2 * * *"
  successfulJobsHistoryLimit: 1
  timeZone: Etc/UTC
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cloud.crate.io/master-eligible: "true"
    cloud.crate.io/replicas: "3"
    cloud.crate.io/rollout: supervised
    cloud.crate.io/rollout-hash: ed07cb3735
    cloud.crate.io/template-hash: "4c7d2c983f"
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/node-data: "true"
    cloud.crate.io/node-name: hot
    cloud.crate.io/prune: sensors
  name: crate-data-hot-sensors
  namespace: data
spec:
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: sensors
      cloud.crate.io/node-name: hot
  serviceName: cratedb
  template:
    metadata:
      annotations:
        cloud.crate.io/control-tls: "true"
        cloud.crate.io/crate-yml: |
          auth.host_based.config.0.address: "127.0.0.1"
          auth.host_based.config.0.method: "trust"
          auth.host_based.config.0.protocol: "http"
          auth.host_based.config.0.user: "crate"
          auth.host_based.config.98.method: "jwt"
          auth.host_based.config.98.protocol: "http"
          auth.host_based.config.99.method: "password"
          auth.host_based.enabled: "true"
          blobs.path: "/data/data0/blobs"
          cluster.initial_master_nodes: "${CRATE_INITIAL_MASTERS:}"
          cluster.name: "sensors"
          discovery.seed_hosts: "crate-discovery-sensors.data.svc.cluster.local"
          gateway.expected_data_nodes: "${CRATE_DATA_NODES}"
          gateway.recover_after_data_nodes: "${CRATE_DATA_MAJORITY}"
          http.port: "4200"
          monitor.fs.health.refresh_interval: "1s"
          network.host: "0.0.0.0"
          network.publish_host: "${POD_IP}"
          node.attr.host: "${CRATE_POD_HOST}"
          node.attr.node_name: "hot"
          node.attr.zone: "${CRATE_ZONE}"
          node.data: "true"
          node.master: "true"
          node.name: "${CRATE_NODE_NAME}"
          node.store.allow_mmap: "${CRATE_ALLOW_MMAP}"
          path.data: "/data/data0"
          path.logs: "/tmp/logs"
          path.repo: "/backups"
          psql.port: "5432"
          stats.jobs_log_filter: "CASE WHEN username <> 'crate' THEN true WHEN stmt = 'SELECT description FROM sys.cluster_health' THEN false WHEN error IS NOT NULL OR stmt LIKE '%/* cdk8s:sql:%' THEN true ELSE stmt NOT LIKE 'SELECT %sys.%' AND stmt NOT LIKE 'SELECT %information_schema.%' END"
          transport.port: "4300"
          udc.enabled: "false"
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        kubectl.kubernetes.io/default-container: crate
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: cratedb
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: sensors
        app.kubernetes.io/part-of: cratedb
        cloud.crate.io/node-data: "true"
        cloud.crate.io/node-name: hot
        istio.io/dataplane-mode: none
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: sensors
                    cloud.crate.io/node-name: hot
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: sensors
                    cloud.crate.io/node-name: hot
                topologyKey: topology.kubernetes.io/zone
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: sensors
                    cloud.crate.io/node-data: "true"
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: sensors
                    cloud.crate.io/node-data: "true"
                topologyKey: topology.kubernetes.io/zone
              weight: 1
      automountServiceAccountToken: false
      containers:
        - command:
            - /bin/sh
            - "-c"
            - |
              set -eu
              rm -f /run/crate/recovered
              rm -rf /data/data0/nodes/0/.es_temp_file
              [ -d /data/data0/nodes/0/_state ] || for state in /data/data0/nodes/0/_state /data/data0/*/nodes/0/_state /data/data0/*/*/nodes/0/_state /data/data0/*/*/*/nodes/0/_state /data/data0/*/*/*/*/nodes/0/_state /data/data0/*/*/*/*/*/nodes/0/_state /data/data0/*/*/*/*/*/*/nodes/0/_state; do
                if [ -d "$state" ]; then
                  echo "Wrong data path: /data/data0 holds no data, but ${state%/nodes/0/_state} does. Set adopt.dataPath to that folder, relative to /data/data0." >&2
                  exit 1
                fi
              done
              line=6.4
              reaches() { [ "$(printf '%s\n' "$1" $line | sort -V | head -n 1)" = $line ]; }
              id=$(LC_ALL=C grep -saoh 'node_version.[0-9]\{7,8\}' /data/data0/nodes/0/_state/segments_* | cut -b 14- | sort -n | tail -n 1)
              if [ -n "$id" ]; then seen=$((id / 1000000 - 3)).$((id / 10000 % 100))
              elif [ -n "${CRATE_CLUSTER_ID:-}" ]; then seen=
              else seen=$line; fi
              trap 'exit 143' TERM
              until reaches "$seen" || reaches "${CRATE_APPROVED_LINE:-}" || reaches "$(grep -sh . /etc/crate/topology/CRATE_APPROVED_LINE)" || reaches "$(grep -sh . /etc/crate/state/CRATE_APPROVED_LINE)"; do
                [ -n "${told:-}" ] || echo "Waiting for the upgrade to be approved: this is CrateDB $line, and the disk is ${seen:+of }${seen:-blank}. cdk8s-cratedb status says more."
                told=yes
                sleep 1
              done
              trap - TERM
              export CRATE_ALLOW_MMAP=false
              if [ "$(cat /proc/sys/vm/max_map_count)" -ge 262144 ]; then CRATE_ALLOW_MMAP=true; fi
              export CRATE_NODE_NAME="data-hot-${POD_NAME##*-}"
              exec /crate/bin/crate
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.name
            - name: POD_IP
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: status.podIP
            - name: CRATE_POD_HOST
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: spec.nodeName
            - name: CRATE_ZONE
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: "metadata.labels['topology.kubernetes.io/zone']"
            - name: CRATE_HEAP_SIZE
              value: "1024m"
            - name: CRATE_JAVA_OPTS
              value: "-Duser.home=/tmp -Dpolyglot.engine.userResourceCache=/tmp/polyglot -Des.cgroups.hierarchy.override=/ -XX:-HeapDumpOnOutOfMemoryError -XX:+ExitOnOutOfMemoryError"
            - name: CRATE_DISABLE_GC_LOGGING
              value: "true"
            - name: LANG
              value: C.UTF-8
            - name: CRATE_INITIAL_MASTERS
              valueFrom:
                configMapKeyRef:
                  key: CRATE_INITIAL_MASTERS
                  name: crate-state-sensors
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-sensors
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-sensors
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-sensors
          image: docker.io/library/crate:6.4.3
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - "-c"
                  - |
                    pause=$(cat /etc/crate/topology/CRATE_STOP_PAUSE) || pause=4
                    early=$((pause - 4))
                    sleep $early
                    curl --silent --insecure --noproxy '*' --retry 10 --retry-connrefused --retry-delay 1 --retry-max-time 10 --max-time $((580 - early)) http://127.0.0.1:5050/stop-check
                    sleep 4
                    for try in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; do
                      grep -qs ':10CC [0-9A-F:]* 01 ' /proc/net/tcp /proc/net/tcp6 || break
                      mkdir -p /data/data0/nodes/0/.es_temp_file/leaving
                      sleep 0.5
                    done
                    rm -rf /data/data0/nodes/0/.es_temp_file
          name: crate
          ports:
            - containerPort: 4200
              name: http
              protocol: TCP
            - containerPort: 5432
              name: postgres
              protocol: TCP
            - containerPort: 4300
              name: transport
              protocol: TCP
          readinessProbe:
            failureThreshold: 5
            httpGet:
              path: /ready
              port: 5050
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            limits:
              memory: "2Gi"
            requests:
              cpu: "500m"
              memory: "2Gi"
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /data/data0
              name: data0
            - mountPath: /crate/config/crate.yml
              name: crate-config
              readOnly: true
              subPath: crate.yml
            - mountPath: /tmp
              name: crate-tmp
            - mountPath: /etc/crate/topology
              name: crate-topology
              readOnly: true
            - mountPath: /etc/crate/state
              name: crate-state
              readOnly: true
            - mountPath: /run/crate
              name: crate-run
            - mountPath: /backups
              name: backups
          workingDir: /tmp
      enableServiceLinks: false
      initContainers:
        - command:
            - node
            - "--max-semi-space-size=1"
            - "--max-old-space-size=48"
            - /opt/crate-control/crate-control.js
          env:
            - name: BOOTSTRAP_TOKEN
              valueFrom:
                secretKeyRef:
                  key: token
                  name: crate-control-sensors
            - name: BOOTSTRAP_TOKEN_FILE
              value: /etc/crate/token/token
            - name: CRATE_HTTP_URL
              value: "http://127.0.0.1:4200/_sql"
            - name: METRICS_PORT
              value: "7071"
            - name: NODE_PREFIX
              value: data-hot-
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.name
          image: registry.example.com/crate-control:0.3.0
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /health
              port: 5050
            periodSeconds: 10
            timeoutSeconds: 5
          name: crate-control
          ports:
            - containerPort: 5050
              name: control
              protocol: TCP
            - containerPort: 7071
              name: metrics
              protocol: TCP
          resources:
            limits:
              memory: "96Mi"
            requests:
              cpu: "25m"
              memory: "48Mi"
          restartPolicy: Always
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /run/crate
              name: crate-run
            - mountPath: /etc/crate/token
              name: crate-token
              readOnly: true
            - mountPath: /etc/crate/topology
              name: crate-topology
              readOnly: true
            - mountPath: /etc/crate/state
              name: crate-state
              readOnly: true
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 600
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app.kubernetes.io/component: cratedb
              app.kubernetes.io/name: sensors
              cloud.crate.io/node-name: hot
          maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
      volumes:
        - downwardAPI:
            items:
              - fieldRef:
                  apiVersion: v1
                  fieldPath: "metadata.annotations['cloud.crate.io/crate-yml']"
                path: crate.yml
          name: crate-config
        - emptyDir: {}
          name: crate-tmp
        - configMap:
            name: crate-topology-sensors
          name: crate-topology
        - configMap:
            name: crate-state-sensors
            optional: true
          name: crate-state
        - emptyDir: {}
          name: crate-run
        - name: crate-token
          secret:
            items:
              - key: token
                path: token
            optional: true
            secretName: crate-control-sensors
        - name: backups
          persistentVolumeClaim:
            claimName: crate-backups-sensors
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        annotations:
          argocd.argoproj.io/compare-options: IgnoreExtraneous
          argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
          kustomize.toolkit.fluxcd.io/prune: disabled
        name: data0
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: "32Gi"
        volumeMode: Filesystem
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cloud.crate.io/master-eligible: "false"
    cloud.crate.io/replicas: "2"
    cloud.crate.io/rollout: supervised
    cloud.crate.io/rollout-hash: c1d2aa8be2
    cloud.crate.io/template-hash: d818e3d64c
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/node-data: "true"
    cloud.crate.io/node-name: cold
    cloud.crate.io/prune: sensors
  name: crate-data-cold-sensors
  namespace: data
spec:
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: sensors
      cloud.crate.io/node-name: cold
  serviceName: cratedb
  template:
    metadata:
      annotations:
        cloud.crate.io/control-tls: "true"
        cloud.crate.io/crate-yml: |
          auth.host_based.config.0.address: "127.0.0.1"
          auth.host_based.config.0.method: "trust"
          auth.host_based.config.0.protocol: "http"
          auth.host_based.config.0.user: "crate"
          auth.host_based.config.98.method: "jwt"
          auth.host_based.config.98.protocol: "http"
          auth.host_based.config.99.method: "password"
          auth.host_based.enabled: "true"
          blobs.path: "/data/data0/blobs"
          cluster.initial_master_nodes: "${CRATE_INITIAL_MASTERS:}"
          cluster.name: "sensors"
          discovery.seed_hosts: "crate-discovery-sensors.data.svc.cluster.local"
          gateway.expected_data_nodes: "${CRATE_DATA_NODES}"
          gateway.recover_after_data_nodes: "${CRATE_DATA_MAJORITY}"
          http.port: "4200"
          monitor.fs.health.refresh_interval: "1s"
          network.host: "0.0.0.0"
          network.publish_host: "${POD_IP}"
          node.attr.host: "${CRATE_POD_HOST}"
          node.attr.node_name: "cold"
          node.attr.zone: "${CRATE_ZONE}"
          node.data: "true"
          node.master: "false"
          node.name: "${CRATE_NODE_NAME}"
          node.store.allow_mmap: "${CRATE_ALLOW_MMAP}"
          path.data: "/data/data0"
          path.logs: "/tmp/logs"
          path.repo: "/backups"
          psql.port: "5432"
          stats.jobs_log_filter: "CASE WHEN username <> 'crate' THEN true WHEN stmt = 'SELECT description FROM sys.cluster_health' THEN false WHEN error IS NOT NULL OR stmt LIKE '%/* cdk8s:sql:%' THEN true ELSE stmt NOT LIKE 'SELECT %sys.%' AND stmt NOT LIKE 'SELECT %information_schema.%' END"
          transport.port: "4300"
          udc.enabled: "false"
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        kubectl.kubernetes.io/default-container: crate
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: cratedb
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: sensors
        app.kubernetes.io/part-of: cratedb
        cloud.crate.io/node-data: "true"
        cloud.crate.io/node-name: cold
        istio.io/dataplane-mode: none
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: sensors
                    cloud.crate.io/node-name: cold
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: sensors
                    cloud.crate.io/node-name: cold
                topologyKey: topology.kubernetes.io/zone
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: sensors
                    cloud.crate.io/node-data: "true"
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: sensors
                    cloud.crate.io/node-data: "true"
                topologyKey: topology.kubernetes.io/zone
              weight: 1
      automountServiceAccountToken: false
      containers:
        - command:
            - /bin/sh
            - "-c"
            - |
              set -eu
              rm -f /run/crate/recovered
              rm -rf /data/data0/nodes/0/.es_temp_file
              [ -d /data/data0/nodes/0/_state ] || for state in /data/data0/nodes/0/_state /data/data0/*/nodes/0/_state /data/data0/*/*/nodes/0/_state /data/data0/*/*/*/nodes/0/_state /data/data0/*/*/*/*/nodes/0/_state /data/data0/*/*/*/*/*/nodes/0/_state /data/data0/*/*/*/*/*/*/nodes/0/_state; do
                if [ -d "$state" ]; then
                  echo "Wrong data path: /data/data0 holds no data, but ${state%/nodes/0/_state} does. Set adopt.dataPath to that folder, relative to /data/data0." >&2
                  exit 1
                fi
              done
              line=6.4
              reaches() { [ "$(printf '%s\n' "$1" $line | sort -V | head -n 1)" = $line ]; }
              id=$(LC_ALL=C grep -saoh 'node_version.[0-9]\{7,8\}' /data/data0/nodes/0/_state/segments_* | cut -b 14- | sort -n | tail -n 1)
              if [ -n "$id" ]; then seen=$((id / 1000000 - 3)).$((id / 10000 % 100))
              elif [ -n "${CRATE_CLUSTER_ID:-}" ]; then seen=
              else seen=$line; fi
              trap 'exit 143' TERM
              until reaches "$seen" || reaches "${CRATE_APPROVED_LINE:-}" || reaches "$(grep -sh . /etc/crate/topology/CRATE_APPROVED_LINE)" || reaches "$(grep -sh . /etc/crate/state/CRATE_APPROVED_LINE)"; do
                [ -n "${told:-}" ] || echo "Waiting for the upgrade to be approved: this is CrateDB $line, and the disk is ${seen:+of }${seen:-blank}. cdk8s-cratedb status says more."
                told=yes
                sleep 1
              done
              trap - TERM
              export CRATE_ALLOW_MMAP=false
              if [ "$(cat /proc/sys/vm/max_map_count)" -ge 262144 ]; then CRATE_ALLOW_MMAP=true; fi
              export CRATE_NODE_NAME="data-cold-${POD_NAME##*-}"
              exec /crate/bin/crate
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.name
            - name: POD_IP
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: status.podIP
            - name: CRATE_POD_HOST
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: spec.nodeName
            - name: CRATE_ZONE
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: "metadata.labels['topology.kubernetes.io/zone']"
            - name: CRATE_HEAP_SIZE
              value: "1024m"
            - name: CRATE_JAVA_OPTS
              value: "-Duser.home=/tmp -Dpolyglot.engine.userResourceCache=/tmp/polyglot -Des.cgroups.hierarchy.override=/ -XX:-HeapDumpOnOutOfMemoryError -XX:+ExitOnOutOfMemoryError"
            - name: CRATE_DISABLE_GC_LOGGING
              value: "true"
            - name: LANG
              value: C.UTF-8
            - name: CRATE_INITIAL_MASTERS
              valueFrom:
                configMapKeyRef:
                  key: CRATE_INITIAL_MASTERS
                  name: crate-state-sensors
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-sensors
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-sensors
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-sensors
          image: docker.io/library/crate:6.4.3
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - "-c"
                  - |
                    pause=$(cat /etc/crate/topology/CRATE_STOP_PAUSE) || pause=4
                    early=$((pause - 4))
                    sleep $early
                    curl --silent --insecure --noproxy '*' --retry 10 --retry-connrefused --retry-delay 1 --retry-max-time 10 --max-time $((580 - early)) http://127.0.0.1:5050/stop-check
                    sleep 4
                    for try in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; do
                      grep -qs ':10CC [0-9A-F:]* 01 ' /proc/net/tcp /proc/net/tcp6 || break
                      mkdir -p /data/data0/nodes/0/.es_temp_file/leaving
                      sleep 0.5
                    done
                    rm -rf /data/data0/nodes/0/.es_temp_file
          name: crate
          ports:
            - containerPort: 4200
              name: http
              protocol: TCP
            - containerPort: 5432
              name: postgres
              protocol: TCP
            - containerPort: 4300
              name: transport
              protocol: TCP
          readinessProbe:
            failureThreshold: 5
            httpGet:
              path: /ready
              port: 5050
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            limits:
              memory: "2Gi"
            requests:
              cpu: "500m"
              memory: "2Gi"
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /data/data0
              name: data0
            - mountPath: /crate/config/crate.yml
              name: crate-config
              readOnly: true
              subPath: crate.yml
            - mountPath: /tmp
              name: crate-tmp
            - mountPath: /etc/crate/topology
              name: crate-topology
              readOnly: true
            - mountPath: /etc/crate/state
              name: crate-state
              readOnly: true
            - mountPath: /run/crate
              name: crate-run
            - mountPath: /backups
              name: backups
          workingDir: /tmp
      enableServiceLinks: false
      initContainers:
        - command:
            - node
            - "--max-semi-space-size=1"
            - "--max-old-space-size=48"
            - /opt/crate-control/crate-control.js
          env:
            - name: BOOTSTRAP_TOKEN
              valueFrom:
                secretKeyRef:
                  key: token
                  name: crate-control-sensors
            - name: BOOTSTRAP_TOKEN_FILE
              value: /etc/crate/token/token
            - name: CRATE_HTTP_URL
              value: "http://127.0.0.1:4200/_sql"
            - name: METRICS_PORT
              value: "7071"
            - name: NODE_PREFIX
              value: data-cold-
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.name
          image: registry.example.com/crate-control:0.3.0
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /health
              port: 5050
            periodSeconds: 10
            timeoutSeconds: 5
          name: crate-control
          ports:
            - containerPort: 5050
              name: control
              protocol: TCP
            - containerPort: 7071
              name: metrics
              protocol: TCP
          resources:
            limits:
              memory: "96Mi"
            requests:
              cpu: "25m"
              memory: "48Mi"
          restartPolicy: Always
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /run/crate
              name: crate-run
            - mountPath: /etc/crate/token
              name: crate-token
              readOnly: true
            - mountPath: /etc/crate/topology
              name: crate-topology
              readOnly: true
            - mountPath: /etc/crate/state
              name: crate-state
              readOnly: true
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 600
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app.kubernetes.io/component: cratedb
              app.kubernetes.io/name: sensors
              cloud.crate.io/node-name: cold
          maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
      volumes:
        - downwardAPI:
            items:
              - fieldRef:
                  apiVersion: v1
                  fieldPath: "metadata.annotations['cloud.crate.io/crate-yml']"
                path: crate.yml
          name: crate-config
        - emptyDir: {}
          name: crate-tmp
        - configMap:
            name: crate-topology-sensors
          name: crate-topology
        - configMap:
            name: crate-state-sensors
            optional: true
          name: crate-state
        - emptyDir: {}
          name: crate-run
        - name: crate-token
          secret:
            items:
              - key: token
                path: token
            optional: true
            secretName: crate-control-sensors
        - name: backups
          persistentVolumeClaim:
            claimName: crate-backups-sensors
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        annotations:
          argocd.argoproj.io/compare-options: IgnoreExtraneous
          argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
          kustomize.toolkit.fluxcd.io/prune: disabled
        name: data0
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: "32Gi"
        volumeMode: Filesystem
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-drill-sensors
  namespace: data
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-drill-sensors
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-sensors
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-sensors
    resources:
      - configmaps
    verbs:
      - get
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-drill-sensors
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-drill-sensors
subjects:
  - kind: ServiceAccount
    name: crate-drill-sensors
    namespace: data
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: drill
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: sensors
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: sensors
  name: crate-drill-sensors
  namespace: data
spec:
  concurrencyPolicy: Forbid
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: drill
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: sensors
        app.kubernetes.io/part-of: cratedb
    spec:
      activeDeadlineSeconds: 22500
      backoffLimit: 0
      podFailurePolicy:
        rules:
          - action: Ignore
            onPodConditions:
              - status: "True"
                type: DisruptionTarget
      template:
        metadata:
          annotations:
            cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
            config.alpha.linkerd.io/proxy-enable-native-sidecar: "true"
            linkerd.io/inject: disabled
            sidecar.istio.io/nativeSidecar: "true"
          labels:
            app.kubernetes.io/component: drill
            app.kubernetes.io/managed-by: cdk8s-cratedb
            app.kubernetes.io/name: sensors
            app.kubernetes.io/part-of: cratedb
            istio.io/dataplane-mode: none
            sidecar.istio.io/inject: "false"
        spec:
          automountServiceAccountToken: false
          containers:
            - args:
                - drill
                - crate-tasks-sensors
              command:
                - node
                - "--max-semi-space-size=1"
                - "--max-old-space-size=64"
                - /opt/crate-control/crate-control.js
              image: registry.example.com/crate-control:0.3.0
              name: task
              resources:
                limits:
                  memory: "128Mi"
                requests:
                  cpu: "25m"
                  memory: "64Mi"
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              terminationMessagePolicy: FallbackToLogsOnError
              volumeMounts:
                - mountPath: /run/drill
                  name: drill-run
                - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
                  name: api-access
                  readOnly: true
          enableServiceLinks: false
          initContainers:
            - command:
                - /bin/sh
                - "-c"
                - |
                  trap 'kill -9 $crate $copy 2>/dev/null; wait $crate; rm -rf /data/drill/node; exit 0' TERM
                  pause() { sleep 0.5 & wait $!; }
                  end() {
                    [ -e /run/drill/ended ] || { { echo "$1"; tail -n 60 /tmp/crate.log; } >/run/drill/ended.new; mv /run/drill/ended.new /run/drill/ended; }
                    while :; do pause; done
                  }
                  # A second start of this container means that the kernel has killed the first.
                  [ ! -e /tmp/crate.log ] || end 137
                  : >/tmp/crate.log
                  tail -f /tmp/crate.log & copy=$!
                  cp -R /crate/config /tmp/config
                  read -r maps </proc/sys/vm/max_map_count
                  export CRATE_ALLOW_MMAP=false
                  [ "$maps" -lt 262144 ] || CRATE_ALLOW_MMAP=true
                  while :; do
                    cat >/tmp/config/crate.yml <<'END'
                  cluster.name: drill
                  discovery.type: single-node
                  network.host: 127.0.0.1
                  http.port: 4200
                  transport.port: 4300
                  psql.enabled: false
                  udc.enabled: false
                  path.data: /data/drill/node
                  path.logs: /tmp/logs
                  path.repo: /backups
                  node.store.allow_mmap: ${CRATE_ALLOW_MMAP}
                  cluster.max_shards_per_node: 1000000
                  cluster.routing.allocation.disk.threshold_enabled: false
                  indices.recovery.max_bytes_per_sec: 0b
                  auth.host_based.enabled: true
                  auth.host_based.config.0.user: crate
                  auth.host_based.config.0.address: 127.0.0.1
                  auth.host_based.config.0.protocol: http
                  auth.host_based.config.0.method: trust
                  auth.host_based.config.1.user: cdk8s_drill
                  auth.host_based.config.1.address: 127.0.0.1
                  auth.host_based.config.1.protocol: http
                  auth.host_based.config.1.method: trust
                  END
                    [ ! -e /run/drill/settings ] || { cat /run/drill/settings >>/tmp/config/crate.yml; rm /run/drill/settings; }
                    /crate/bin/crate -Cpath.conf=/tmp/config >>/tmp/crate.log 2>&1 & crate=$!
                    while [ ! -e /run/drill/settings ]; do
                      kill -0 $crate 2>/dev/null || { wait $crate; end $?; }
                      pause
                    done
                    kill $crate
                    wait $crate
                  done
              env:
                - name: CRATE_HEAP_SIZE
                  value: "1024m"
                - name: CRATE_JAVA_OPTS
                  value: "-Duser.home=/tmp -Dpolyglot.engine.userResourceCache=/tmp/polyglot -Des.cgroups.hierarchy.override=/ -XX:-HeapDumpOnOutOfMemoryError -XX:+ExitOnOutOfMemoryError"
                - name: CRATE_DISABLE_GC_LOGGING
                  value: "true"
                - name: LANG
                  value: C.UTF-8
              image: docker.io/library/crate:6.4.3
              name: drill-node
              resources:
                limits:
                  memory: "2Gi"
                requests:
                  cpu: "500m"
                  memory: "2Gi"
              restartPolicy: Always
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
                - mountPath: /data/drill
                  name: data
                - mountPath: /run/drill
                  name: drill-run
                - mountPath: /tmp
                  name: drill-tmp
                - mountPath: /backups
                  name: backups
                  readOnly: true
              workingDir: /tmp
          restartPolicy: Never
          securityContext:
            fsGroup: 1000
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 1000
            runAsNonRoot: true
            runAsUser: 1000
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: crate-drill-sensors
          volumes:
            - ephemeral:
                volumeClaimTemplate:
                  metadata:
                    labels:
                      app.kubernetes.io/component: drill
                      app.kubernetes.io/managed-by: cdk8s-cratedb
                      app.kubernetes.io/name: sensors
                      app.kubernetes.io/part-of: cratedb
                  spec:
                    accessModes:
                      - ReadWriteOnce
                    resources:
                      requests:
                        storage: "160Gi"
                    volumeMode: Filesystem
              name: data
            - emptyDir: {}
              name: drill-run
            - emptyDir: {}
              name: drill-tmp
            - name: api-access
              projected:
                sources:
                  - serviceAccountToken:
                      expirationSeconds: 3600
                      path: token
                  - configMap:
                      items:
                        - key: ca.crt
                          path: ca.crt
                      name: kube-root-ca.crt
                  - downwardAPI:
                      items:
                        - fieldRef:
                            apiVersion: v1
                            fieldPath: metadata.namespace
                          path: namespace
            - name: backups
              persistentVolumeClaim:
                claimName: crate-backups-sensors
                readOnly: true
      ttlSecondsAfterFinished: 120
  schedule: "0 5 * * 0"
  timeZone: Etc/UTC
