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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-tasks-copy
  namespace: other
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-tasks-copy
  namespace: other
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-copy
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-copy
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-copy
      - user-system-copy
    resources:
      - secrets
    verbs:
      - get
      - patch
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-hot-copy
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-hot-copy-0
      - crate-data-hot-copy-1
      - crate-data-hot-copy-2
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-tasks-copy
  namespace: other
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tasks-copy
subjects:
  - kind: ServiceAccount
    name: crate-tasks-copy
    namespace: other
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-rollout-copy
  namespace: other
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-rollout-copy
  namespace: other
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-copy
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-copy
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-copy
    resources:
      - secrets
    verbs:
      - get
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-hot-copy
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-hot-copy-0
      - crate-data-hot-copy-1
      - crate-data-hot-copy-2
    resources:
      - pods
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-hot-copy-0
      - crate-data-hot-copy-1
      - crate-data-hot-copy-2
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-rollout-copy
  namespace: other
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-rollout-copy
subjects:
  - kind: ServiceAccount
    name: crate-rollout-copy
    namespace: other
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
  name: crate-control-copy
  namespace: other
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
  name: user-system-copy
  namespace: other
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
  name: crate-tls-copy.authority
  namespace: other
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
  name: crate-tls-copy.nodes
  namespace: other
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-tls-copy
  namespace: other
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tls-copy.authority
      - crate-tls-copy.nodes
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-tls-copy
  namespace: other
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tls-copy
subjects:
  - kind: ServiceAccount
    name: crate-tasks-copy
    namespace: other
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
  name: crate-backups-copy
  namespace: other
spec:
  accessModes:
    - ReadWriteMany
  resources:
    requests:
      storage: "100Gi"
  storageClassName: shared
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
  name: crate-state-copy
  namespace: other
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-topology-copy
  namespace: other
data:
  CRATE_DATA_MAJORITY: "2"
  CRATE_DATA_NODES: "3"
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-tasks-copy
  namespace: other
data:
  config.json: |
    {
      "revision": "cabfa39200",
      "version": "6.4.3",
      "stateConfigMap": "crate-state-copy",
      "sql": {
        "via": "sidecar",
        "host": "crate-control-copy.other.svc.cluster.local",
        "token": {
          "name": "crate-control-copy",
          "key": "token",
          "generated": true
        }
      },
      "systemPassword": {
        "name": "user-system-copy",
        "key": "password",
        "generated": true
      },
      "certificate": {
        "kind": "generated",
        "source": "crate-tls-copy.authority",
        "nodes": "crate-tls-copy.nodes",
        "hosts": [
          "crate-copy",
          "crate-copy.other",
          "crate-copy.other.svc",
          "crate-copy.other.svc.cluster.local"
        ]
      },
      "groups": [
        {
          "statefulSet": "crate-data-hot-copy",
          "nodePrefix": "data-hot-",
          "data": true,
          "replicas": 3,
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
            "location": "/backups/other/copy"
          }
        },
        "keep": {
          "last": 14,
          "hourly": 24,
          "daily": 14
        }
      },
      "restore": {
        "store": {
          "type": "fs",
          "options": {
            "location": "/restore/other/adopted"
          }
        },
        "implied": true,
        "request": {
          "snapshot": "latest",
          "type": "all",
          "tables": [],
          "sections": [],
          "partitions": []
        }
      },
      "rollout": {
        "marks": {
          "crate-data-hot-copy": "f83003fbe4"
        }
      }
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-file-copy
  namespace: other
data:
  cluster.yaml: |
    metadata:
      name: copy
    spec:
      backups:
        volume:
          size: "100Gi"
          storageClass: shared
      cluster:
        imageRegistry: registry.example.com/crate
        restoreSnapshot:
          backupProvider: volume
          basePath: other/adopted
          claimName: backups
          snapshot: latest
        service:
          type: NodePort
        ssl:
          generate: true
        version: "6.4.3"
      openshift:
        scc: restricted-v2
      platform: openshift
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-copy
  namespace: other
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
              app.kubernetes.io/name: copy
      ports:
        - port: 4300
          protocol: TCP
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: task
              app.kubernetes.io/name: copy
      ports:
        - port: 5050
          protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: copy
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-copy
  namespace: other
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: copy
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-discovery-copy
  namespace: other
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
    app.kubernetes.io/name: copy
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-control-copy
  namespace: other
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
    app.kubernetes.io/name: copy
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-copy
  namespace: other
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
    app.kubernetes.io/name: copy
  type: NodePort
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-converge-copy-799ddcf967
  namespace: other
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
        app.kubernetes.io/name: copy
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - converge
            - crate-tasks-copy
            - cabfa39200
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
        fsGroupChangePolicy: OnRootMismatch
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: crate-tasks-copy
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-rollout-copy-d7ab9b0672
  namespace: other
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
        app.kubernetes.io/name: copy
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - rollout
            - crate-tasks-copy
            - cabfa39200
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
        fsGroupChangePolicy: OnRootMismatch
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: crate-rollout-copy
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-converge-copy
  namespace: other
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: copy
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
            app.kubernetes.io/name: copy
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - converge
                - crate-tasks-copy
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
            fsGroupChangePolicy: OnRootMismatch
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: crate-tasks-copy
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-rollout-copy
  namespace: other
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: copy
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
            app.kubernetes.io/name: copy
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - rollout
                - crate-tasks-copy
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
            fsGroupChangePolicy: OnRootMismatch
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: crate-rollout-copy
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
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: copy
  name: crate-backup-copy
  namespace: other
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: copy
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
            app.kubernetes.io/name: copy
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - backup
                - crate-tasks-copy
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
            fsGroupChangePolicy: OnRootMismatch
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: crate-tasks-copy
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
    cloud.crate.io/rollout-hash: f83003fbe4
    cloud.crate.io/template-hash: "12c57311d7"
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: copy
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/node-data: "true"
    cloud.crate.io/node-name: hot
    cloud.crate.io/prune: copy
  name: crate-data-hot-copy
  namespace: other
spec:
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: copy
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
          cluster.name: "copy"
          discovery.seed_hosts: "crate-discovery-copy.other.svc.cluster.local"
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
          path.repo: "/backups,/restore"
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
        app.kubernetes.io/name: copy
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
                    app.kubernetes.io/name: copy
                    cloud.crate.io/node-name: hot
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: copy
                    cloud.crate.io/node-name: hot
                topologyKey: topology.kubernetes.io/zone
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: copy
                    cloud.crate.io/node-data: "true"
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: copy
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
                  name: crate-state-copy
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-copy
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-copy
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-copy
          image: registry.example.com/crate:6.4.3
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
            - mountPath: /backups
              name: backups
            - mountPath: /restore
              name: restore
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
                  name: crate-control-copy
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
        fsGroupChangePolicy: OnRootMismatch
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 600
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app.kubernetes.io/component: cratedb
              app.kubernetes.io/name: copy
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
            name: crate-topology-copy
          name: crate-topology
        - configMap:
            name: crate-state-copy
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
            secretName: crate-control-copy
        - name: keystore
          secret:
            items:
              - key: keystore.p12
                path: keystore
            secretName: crate-tls-copy.nodes
        - name: backups
          persistentVolumeClaim:
            claimName: crate-backups-copy
        - name: restore
          persistentVolumeClaim:
            claimName: backups
            readOnly: true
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
