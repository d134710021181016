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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-tasks-meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-tasks-meters
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-meters
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-meters
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-meters
      - crate-user-ingest-meters
      - user-system-meters
    resources:
      - secrets
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-tls-meters.nodes
    resources:
      - secrets
    verbs:
      - get
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-fast-meters
      - crate-data-hot-meters
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - data0-crate-data-fast-meters-0
      - data0-crate-data-fast-meters-1
      - data0-crate-data-fast-meters-2
    resources:
      - persistentvolumeclaims
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-fast-meters-0
      - crate-data-fast-meters-1
      - crate-data-fast-meters-2
      - crate-data-hot-meters-0
      - crate-data-hot-meters-1
      - crate-data-hot-meters-2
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-tasks-meters
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tasks-meters
subjects:
  - kind: ServiceAccount
    name: crate-tasks-meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-rollout-meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-rollout-meters
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-meters
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-meters
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-meters
    resources:
      - secrets
    verbs:
      - get
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-fast-meters
      - crate-data-hot-meters
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-fast-meters-0
      - crate-data-fast-meters-1
      - crate-data-fast-meters-2
      - crate-data-hot-meters-0
      - crate-data-hot-meters-1
      - crate-data-hot-meters-2
    resources:
      - pods
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-fast-meters-0
      - crate-data-fast-meters-1
      - crate-data-fast-meters-2
      - crate-data-hot-meters-0
      - crate-data-hot-meters-1
      - crate-data-hot-meters-2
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-rollout-meters
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-rollout-meters
subjects:
  - kind: ServiceAccount
    name: crate-rollout-meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
  name: crate-control-meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
  name: user-system-meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
  name: crate-user-ingest-meters
  namespace: data
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/managed-by: cdk8s-cratedb
    cloud.crate.io/cluster: meters
    cloud.crate.io/cluster-namespace: data
  name: crate-ingest
  namespace: plant
type: Opaque
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/managed-by: cdk8s-cratedb
    cloud.crate.io/cluster: meters
    cloud.crate.io/cluster-namespace: data
  name: crate-tasks-meters.data
  namespace: plant
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-ingest
    resources:
      - secrets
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
    app.kubernetes.io/managed-by: cdk8s-cratedb
    cloud.crate.io/cluster: meters
    cloud.crate.io/cluster-namespace: data
  name: crate-tasks-meters.data
  namespace: plant
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tasks-meters.data
subjects:
  - kind: ServiceAccount
    name: crate-tasks-meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
  name: crate-tls-meters.authority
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
  name: crate-tls-meters.nodes
  namespace: data
type: Opaque
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-tls-meters
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tls-meters.authority
      - crate-tls-meters.nodes
    resources:
      - secrets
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-tls-meters
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tls-meters
subjects:
  - kind: ServiceAccount
    name: crate-tasks-meters
    namespace: data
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
  name: crate-state-meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-topology-meters
  namespace: data
data:
  CRATE_DATA_MAJORITY: "3"
  CRATE_DATA_NODES: "6"
  CRATE_INITIAL_MASTERS: "data-fast-0,data-fast-1,data-fast-2"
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-tasks-meters
  namespace: data
data:
  config.json: |
    {
      "revision": "f66d09e60b",
      "version": "6.4.3",
      "stateConfigMap": "crate-state-meters",
      "sql": {
        "via": "sidecar",
        "host": "crate-control-meters.data.svc.cluster.local",
        "token": {
          "name": "crate-control-meters",
          "key": "token",
          "generated": true
        }
      },
      "systemPassword": {
        "name": "user-system-meters",
        "key": "password",
        "generated": true
      },
      "certificate": {
        "kind": "generated",
        "source": "crate-tls-meters.authority",
        "nodes": "crate-tls-meters.nodes",
        "hosts": [
          "crate-meters",
          "crate-meters.data",
          "crate-meters.data.svc",
          "crate-meters.data.svc.cluster.local"
        ]
      },
      "groups": [
        {
          "statefulSet": "crate-data-fast-meters",
          "nodePrefix": "data-fast-",
          "data": true,
          "replicas": 3,
          "drain": 0,
          "autoGrow": {
            "upTo": "1Ti",
            "claims": [
              "data0-crate-data-fast-meters-0",
              "data0-crate-data-fast-meters-1",
              "data0-crate-data-fast-meters-2"
            ],
            "everyMinutes": 15
          }
        },
        {
          "statefulSet": "crate-data-hot-meters",
          "nodePrefix": "data-hot-",
          "data": true,
          "replicas": 3,
          "drain": 3
        }
      ],
      "principals": [
        {
          "name": "ingest",
          "kind": "user",
          "password": {
            "name": "crate-user-ingest-meters",
            "key": "password"
          },
          "privileges": [
            {
              "type": "DQL",
              "on": "SCHEMA",
              "path": [
                "plant"
              ]
            },
            {
              "type": "DML",
              "on": "SCHEMA",
              "path": [
                "plant"
              ]
            }
          ],
          "roles": [],
          "generate": {},
          "connection": {
            "namespace": "plant",
            "name": "crate-ingest",
            "owner": {
              "namespace": "data",
              "name": "meters"
            },
            "host": "crate-meters.data.svc.cluster.local",
            "ports": {
              "http": 4200,
              "postgres": 5432
            },
            "tls": {
              "ca": {
                "name": "crate-tls-meters.nodes",
                "key": "ca.crt"
              },
              "caFile": "/etc/crate/ca.crt"
            }
          }
        }
      ],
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
          "type": "s3",
          "options": {
            "bucket": "backups",
            "region": "eu-west-1",
            "base_path": "data/meters"
          }
        },
        "keep": {
          "hourly": 6,
          "daily": 7,
          "weekly": 4,
          "monthly": 12
        },
        "ifLost": "restore",
        "skipBlobTables": true
      },
      "migrations": {
        "files": [
          {
            "name": "V1__samples.sql",
            "version": "1",
            "statements": [
              {
                "line": 1,
                "sql": "CREATE TABLE plant.samples (ts TIMESTAMPTZ, week TIMESTAMPTZ) PARTITIONED BY (week)"
              }
            ]
          }
        ],
        "target": "1"
      },
      "rollout": {
        "marks": {
          "crate-data-fast-meters": "2fafa1d19c",
          "crate-data-hot-meters": "029430ef00"
        }
      },
      "lifecycle": [
        {
          "table": [
            "plant",
            "samples"
          ],
          "column": "week",
          "period": "week",
          "timeColumn": "ts",
          "steps": [
            {
              "afterHours": 2160,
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-file-meters
  namespace: data
data:
  cluster.yaml: |
    metadata:
      name: meters
    spec:
      backups:
        aws:
          bucket: backups
          keep:
            daily: 7
            hourly: 6
            monthly: 12
            weekly: 4
          region: eu-west-1
        ifLost: restore
        skipBlobTables: true
      cluster:
        exposure: clusterip
        ssl:
          generate: true
        version: "6.4.3"
      lifecycle:
        - column: week
          period: week
          steps:
            - after: "90d"
              archive: true
              drop: true
          table: plant.samples
          timeColumn: ts
      migrations:
        target: "1"
      monitoring:
        alerts: true
        namespace: monitoring
        podMonitor: true
      nodes:
        data:
          - name: fast
            resources:
              disk:
                autoGrow:
                  upTo: "1Ti"
                size: "128Gi"
                storageClass: gp3
          - drain: 3
            name: hot
      sidecar:
        callers:
          - podLabels:
              app: admin
        image: registry.example.com/crate-control:0.3.0
      users:
        - connectionSecret:
            caFile: /etc/crate/ca.crt
            name: crate-ingest
            namespace: plant
          grants:
            - privileges:
                - DQL
                - DML
              schema: plant
          name: ingest
          password:
            generate: true
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-meters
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
              app.kubernetes.io/name: meters
      ports:
        - port: 4300
          protocol: TCP
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: task
              app.kubernetes.io/name: meters
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: data
          podSelector:
            matchLabels:
              app: admin
      ports:
        - port: 5050
          protocol: TCP
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: monitoring
      ports:
        - port: 7071
          protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-meters
  namespace: data
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-discovery-meters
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
    app.kubernetes.io/name: meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-control-meters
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
    app.kubernetes.io/name: meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-meters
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
    app.kubernetes.io/name: meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-converge-meters-e9faba7ede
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
        app.kubernetes.io/name: meters
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - converge
            - crate-tasks-meters
            - f66d09e60b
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
      serviceAccountName: crate-tasks-meters
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-rollout-meters-66b38d4a38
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
        app.kubernetes.io/name: meters
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - rollout
            - crate-tasks-meters
            - f66d09e60b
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
      serviceAccountName: crate-rollout-meters
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-converge-meters
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: meters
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
            app.kubernetes.io/name: meters
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - converge
                - crate-tasks-meters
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
          serviceAccountName: crate-tasks-meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-rollout-meters
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: meters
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
            app.kubernetes.io/name: meters
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - rollout
                - crate-tasks-meters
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
          serviceAccountName: crate-rollout-meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-lifecycle-meters
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: meters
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
            app.kubernetes.io/name: meters
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - lifecycle
                - crate-tasks-meters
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
          serviceAccountName: crate-tasks-meters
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
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-backup-meters
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: meters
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
            app.kubernetes.io/name: meters
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - backup
                - crate-tasks-meters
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
          serviceAccountName: crate-tasks-meters
  schedule: "0 2 * * *"
  successfulJobsHistoryLimit: 1
  timeZone: Etc/UTC
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cloud.crate.io/auto-grow-up-to: "1Ti"
    cloud.crate.io/master-eligible: "true"
    cloud.crate.io/replicas: "3"
    cloud.crate.io/rollout: supervised
    cloud.crate.io/rollout-hash: "2fafa1d19c"
    cloud.crate.io/template-hash: "7e98f6c55d"
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/node-data: "true"
    cloud.crate.io/node-name: fast
    cloud.crate.io/prune: meters
  name: crate-data-fast-meters
  namespace: data
spec:
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: meters
      cloud.crate.io/node-name: fast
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
          auth.host_based.config.98.ssl: "on"
          auth.host_based.config.99.method: "password"
          auth.host_based.config.99.ssl: "on"
          auth.host_based.enabled: "true"
          blobs.path: "/data/data0/blobs"
          cluster.initial_master_nodes: "${CRATE_INITIAL_MASTERS:}"
          cluster.name: "meters"
          discovery.seed_hosts: "crate-discovery-meters.data.svc.cluster.local"
          gateway.expected_data_nodes: "${CRATE_DATA_NODES}"
          gateway.recover_after_data_nodes: "${CRATE_DATA_MAJORITY}"
          http.port: "4200"
          monitor.fs.health.refresh_interval: "1s"
          network.host: "0.0.0.0"
          network.publish_host: "${POD_IP}"
          node.attr.host: "${CRATE_POD_HOST}"
          node.attr.node_name: "fast"
          node.attr.zone: "${CRATE_ZONE}"
          node.data: "true"
          node.master: "true"
          node.name: "${CRATE_NODE_NAME}"
          node.store.allow_mmap: "${CRATE_ALLOW_MMAP}"
          path.data: "/data/data0"
          path.logs: "/tmp/logs"
          psql.port: "5432"
          ssl.http.enabled: "true"
          ssl.keystore_filepath: "/var/lib/crate/ssl/keystore"
          ssl.keystore_key_password: "${KEYSTORE_KEY_PASSWORD}"
          ssl.keystore_password: "${KEYSTORE_PASSWORD}"
          ssl.psql.enabled: "true"
          ssl.resource_poll_interval: "10s"
          stats.jobs_log_filter: "CASE WHEN username <> 'crate' THEN true WHEN stmt = 'SELECT description FROM sys.cluster_health' THEN false WHEN error IS NOT NULL OR stmt LIKE '%/* cdk8s:sql:%' THEN true ELSE stmt NOT LIKE 'SELECT %sys.%' AND stmt NOT LIKE 'SELECT %information_schema.%' END"
          transport.port: "4300"
          udc.enabled: "false"
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        kubectl.kubernetes.io/default-container: crate
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: cratedb
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: meters
        app.kubernetes.io/part-of: cratedb
        cloud.crate.io/node-data: "true"
        cloud.crate.io/node-name: fast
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
                    app.kubernetes.io/name: meters
                    cloud.crate.io/node-name: fast
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: meters
                    cloud.crate.io/node-name: fast
                topologyKey: topology.kubernetes.io/zone
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: meters
                    cloud.crate.io/node-data: "true"
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: meters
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
              export CRATE_NODE_NAME="data-fast-${POD_NAME##*-}"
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
            - name: KEYSTORE_PASSWORD
              value: not-a-secret
            - name: KEYSTORE_KEY_PASSWORD
              value: not-a-secret
            - name: CRATE_INITIAL_MASTERS
              valueFrom:
                configMapKeyRef:
                  key: CRATE_INITIAL_MASTERS
                  name: crate-state-meters
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-meters
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-meters
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-meters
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
            - mountPath: /var/lib/crate/ssl
              name: keystore
              readOnly: true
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
                  name: crate-control-meters
            - name: BOOTSTRAP_TOKEN_FILE
              value: /etc/crate/token/token
            - name: CRATE_HTTP_URL
              value: "https://127.0.0.1:4200/_sql"
            - name: METRICS_PORT
              value: "7071"
            - name: NODE_PREFIX
              value: data-fast-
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
              app.kubernetes.io/name: meters
              cloud.crate.io/node-name: fast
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
            name: crate-topology-meters
          name: crate-topology
        - configMap:
            name: crate-state-meters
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
            secretName: crate-control-meters
        - name: keystore
          secret:
            items:
              - key: keystore.p12
                path: keystore
            secretName: crate-tls-meters.nodes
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
            storage: "128Gi"
        storageClassName: gp3
        volumeMode: Filesystem
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cloud.crate.io/drain: "3"
    cloud.crate.io/master-eligible: "false"
    cloud.crate.io/replicas: "3"
    cloud.crate.io/rollout: supervised
    cloud.crate.io/rollout-hash: "029430ef00"
    cloud.crate.io/template-hash: "64aab3319a"
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/node-data: "true"
    cloud.crate.io/node-name: hot
    cloud.crate.io/prune: meters
  name: crate-data-hot-meters
  namespace: data
spec:
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: meters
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
          auth.host_based.config.98.ssl: "on"
          auth.host_based.config.99.method: "password"
          auth.host_based.config.99.ssl: "on"
          auth.host_based.enabled: "true"
          blobs.path: "/data/data0/blobs"
          cluster.initial_master_nodes: "${CRATE_INITIAL_MASTERS:}"
          cluster.name: "meters"
          discovery.seed_hosts: "crate-discovery-meters.data.svc.cluster.local"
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
          node.master: "false"
          node.name: "${CRATE_NODE_NAME}"
          node.store.allow_mmap: "${CRATE_ALLOW_MMAP}"
          path.data: "/data/data0"
          path.logs: "/tmp/logs"
          psql.port: "5432"
          ssl.http.enabled: "true"
          ssl.keystore_filepath: "/var/lib/crate/ssl/keystore"
          ssl.keystore_key_password: "${KEYSTORE_KEY_PASSWORD}"
          ssl.keystore_password: "${KEYSTORE_PASSWORD}"
          ssl.psql.enabled: "true"
          ssl.resource_poll_interval: "10s"
          stats.jobs_log_filter: "CASE WHEN username <> 'crate' THEN true WHEN stmt = 'SELECT description FROM sys.cluster_health' THEN false WHEN error IS NOT NULL OR stmt LIKE '%/* cdk8s:sql:%' THEN true ELSE stmt NOT LIKE 'SELECT %sys.%' AND stmt NOT LIKE 'SELECT %information_schema.%' END"
          transport.port: "4300"
          udc.enabled: "false"
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        kubectl.kubernetes.io/default-container: crate
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: cratedb
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: meters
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
                    app.kubernetes.io/name: meters
                    cloud.crate.io/node-name: hot
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: meters
                    cloud.crate.io/node-name: hot
                topologyKey: topology.kubernetes.io/zone
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: meters
                    cloud.crate.io/node-data: "true"
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: meters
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
            - name: KEYSTORE_PASSWORD
              value: not-a-secret
            - name: KEYSTORE_KEY_PASSWORD
              value: not-a-secret
            - name: CRATE_INITIAL_MASTERS
              valueFrom:
                configMapKeyRef:
                  key: CRATE_INITIAL_MASTERS
                  name: crate-state-meters
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-meters
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-meters
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-meters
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
            - mountPath: /var/lib/crate/ssl
              name: keystore
              readOnly: true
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
                  name: crate-control-meters
            - name: BOOTSTRAP_TOKEN_FILE
              value: /etc/crate/token/token
            - name: CRATE_HTTP_URL
              value: "https://127.0.0.1:4200/_sql"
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
              app.kubernetes.io/name: meters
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
            name: crate-topology-meters
          name: crate-topology
        - configMap:
            name: crate-state-meters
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
            secretName: crate-control-meters
        - name: keystore
          secret:
            items:
              - key: keystore.p12
                path: keystore
            secretName: crate-tls-meters.nodes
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
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-meters
  namespace: data
spec:
  podMetricsEndpoints:
    - port: metrics
      relabelings:
        - action: replace
          replacement: meters
          targetLabel: cratedb
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: meters
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: meters
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: meters
  name: crate-meters
  namespace: data
spec:
  groups:
    - name: cratedb
      rules:
        - alert: CrateDBUnavailable
          annotations:
            summary: "No node has a master, or none can be scraped."
          expr: "(max(cratedb_has_master{namespace=\"data\",cratedb=\"meters\"}) or vector(0)) == 0"
          for: "5m"
          labels:
            cratedb: meters
            namespace: data
            severity: critical
        - alert: CrateDBNodeMissing
          annotations:
            summary: "Only {{ $value }} of 6 nodes are in the cluster."
          expr: "sum(cratedb_has_master{namespace=\"data\",cratedb=\"meters\"}) < 6"
          for: "15m"
          labels:
            cratedb: meters
            namespace: data
            severity: warning
        - alert: CrateDBHealthRed
          annotations:
            summary: "Some data cannot be read or written."
          expr: "max(cratedb_cluster_health{namespace=\"data\",cratedb=\"meters\"}) == 3"
          for: "5m"
          labels:
            cratedb: meters
            namespace: data
            severity: critical
        - alert: CrateDBShardsUnassigned
          annotations:
            summary: "{{ $value }} copies of shards have no node."
          expr: "max(cratedb_cluster_shards{namespace=\"data\",cratedb=\"meters\",state=\"unassigned\"}) > 0"
          for: "30m"
          labels:
            cratedb: meters
            namespace: data
            severity: warning
        - alert: CrateDBShardLimit
          annotations:
            summary: "The cluster has {{ $value | humanizePercentage }} of the shards that it may have. At the limit, an insert that needs a new partition fails."
          expr: "max(last_over_time(cratedb_open_shards{namespace=\"data\",cratedb=\"meters\"}[5m]) / (last_over_time(cratedb_shard_limit{namespace=\"data\",cratedb=\"meters\"}[5m]) > 0)) >= 0.8"
          for: "15m"
          labels:
            cratedb: meters
            namespace: data
            severity: warning
        - alert: CrateDBHeapHigh
          annotations:
            summary: "The heap of {{ $labels.pod }} stays above 90%."
          expr: "max by (pod) (cratedb_heap_used_bytes{namespace=\"data\",cratedb=\"meters\"} / cratedb_heap_max_bytes{namespace=\"data\",cratedb=\"meters\"}) > 0.9"
          for: "15m"
          labels:
            cratedb: meters
            namespace: data
            severity: warning
        - alert: CrateDBDiskFilling
          annotations:
            summary: "A disk of {{ $labels.pod }} is over 80% full."
          expr: "max by (pod) (1 - cratedb_disk_available_bytes{namespace=\"data\",cratedb=\"meters\"} / cratedb_disk_size_bytes{namespace=\"data\",cratedb=\"meters\"}) > 0.8"
          for: "15m"
          labels:
            cratedb: meters
            namespace: data
            severity: warning
        - alert: CrateDBDiskFull
          annotations:
            summary: "A disk of {{ $labels.pod }} is over 90% full. At 95% its tables turn read-only."
          expr: "max by (pod) (1 - cratedb_disk_available_bytes{namespace=\"data\",cratedb=\"meters\"} / cratedb_disk_size_bytes{namespace=\"data\",cratedb=\"meters\"}) > 0.9"
          for: "5m"
          labels:
            cratedb: meters
            namespace: data
            severity: critical
        - alert: CrateDBOverloaded
          annotations:
            summary: "{{ $labels.pod }} turns reads or writes away."
          expr: "sum by (pod) (rate(cratedb_rejected_tasks_total{namespace=\"data\",cratedb=\"meters\"}[5m])) > 0"
          for: "10m"
          labels:
            cratedb: meters
            namespace: data
            severity: warning
        - alert: CrateDBDiskNearCap
          annotations:
            summary: "A disk of {{ $labels.pod }} will soon need more than autoGrow.upTo allows. Raise that, or add nodes."
          expr: "max by (pod) (cratedb_disk_size_bytes{namespace=\"data\",cratedb=\"meters\",pod=~\"crate-data-fast-meters-[0-9]+\"} - cratedb_disk_available_bytes{namespace=\"data\",cratedb=\"meters\",pod=~\"crate-data-fast-meters-[0-9]+\"} > 0.8 * (0.85 * clamp_min(cratedb_disk_size_bytes{namespace=\"data\",cratedb=\"meters\",pod=~\"crate-data-fast-meters-[0-9]+\"}, 1099511627776) - 0))"
          for: "15m"
          labels:
            cratedb: meters
            namespace: data
            severity: warning
        - alert: CrateDBCertificateExpiring
          annotations:
            summary: "A node serves a certificate that has not been renewed, and expires in {{ $value | humanizeDuration }}."
          expr: "min(0 < cratedb_certificate_expiry_timestamp_seconds{namespace=\"data\",cratedb=\"meters\"} - time() < clamp_max((cratedb_certificate_expiry_timestamp_seconds{namespace=\"data\",cratedb=\"meters\"} - cratedb_certificate_start_timestamp_seconds{namespace=\"data\",cratedb=\"meters\"}) / 6, 336 * 3600))"
          for: "10m"
          labels:
            cratedb: meters
            namespace: data
            severity: warning
        - alert: CrateDBCertificateExpired
          annotations:
            summary: "A node serves an expired certificate, so clients that verify it cannot connect."
          expr: "min(cratedb_certificate_expiry_timestamp_seconds{namespace=\"data\",cratedb=\"meters\"}) <= time()"
          for: "1m"
          labels:
            cratedb: meters
            namespace: data
            severity: critical
        - alert: CrateDBTransportOpen
          annotations:
            summary: "Any pod can join the cluster as a node, because no NetworkPolicy guards port 4300. Have one enforced, or set cluster.ssl.nodeToNode."
          expr: "max(cratedb_transport_open{namespace=\"data\",cratedb=\"meters\"}) == 1"
          for: "5m"
          labels:
            cratedb: meters
            namespace: data
            severity: critical
        - alert: CrateDBTaskFailed
          annotations:
            summary: "The {{ $labels.task }} task has failed. cdk8s-cratedb status says why."
          expr: "max by (task) (cratedb_task_failed{namespace=\"data\",cratedb=\"meters\",task=~\"converge|backup|lifecycle\"} or cratedb_task_failed{namespace=\"data\",cratedb=\"meters\",task=\"rollout\"}) == 1"
          for: "5m"
          labels:
            cratedb: meters
            namespace: data
            severity: warning
        - alert: CrateDBConvergeWaiting
          annotations:
            summary: "Converge has been waiting for 6 hours. cdk8s-cratedb status says for what."
          expr: "max(cratedb_task_waiting{namespace=\"data\",cratedb=\"meters\",task=\"converge\"}) == 1"
          for: "6h"
          labels:
            cratedb: meters
            namespace: data
            severity: warning
        - alert: CrateDBLifecycleWaiting
          annotations:
            summary: "No lifecycle pass has finished for 24 hours. cdk8s-cratedb status says what it waits for."
          expr: "max(cratedb_task_waiting{namespace=\"data\",cratedb=\"meters\",task=\"lifecycle\"}) == 1"
          for: "24h"
          labels:
            cratedb: meters
            namespace: data
            severity: warning
        - alert: CrateDBRolloutStalled
          annotations:
            summary: "The rollout has replaced no pod for an hour. cdk8s-cratedb status says why."
          expr: "time() - max(cratedb_rollout_progress_timestamp_seconds{namespace=\"data\",cratedb=\"meters\"}) > 3600"
          for: "5m"
          labels:
            cratedb: meters
            namespace: data
            severity: warning
        - alert: CrateDBRestoreNeeded
          annotations:
            summary: "The cluster is blank, and its store holds another cluster's backups or cannot be read. Set cluster.restoreSnapshot to restore them, or another basePath to start afresh. cdk8s-cratedb status says what was found."
          expr: "max(cratedb_held{namespace=\"data\",cratedb=\"meters\"}) == 1"
          for: "5m"
          labels:
            cratedb: meters
            namespace: data
            severity: critical
        - alert: CrateDBBackupOverdue
          annotations:
            summary: "The last good backup is more than 30 hours old."
          expr: "time() - max(max_over_time(cratedb_last_snapshot_timestamp_seconds{namespace=\"data\",cratedb=\"meters\"}[30h]) > 0) > 30 * 3600"
          for: "10m"
          labels:
            cratedb: meters
            namespace: data
            severity: critical
        - alert: CrateDBBackupMissing
          annotations:
            summary: "No good backup has been found for 30 hours."
          expr: "(max(max_over_time(cratedb_last_snapshot_timestamp_seconds{namespace=\"data\",cratedb=\"meters\"}[15m])) or vector(0)) == 0"
          for: "30h"
          labels:
            cratedb: meters
            namespace: data
            severity: critical
