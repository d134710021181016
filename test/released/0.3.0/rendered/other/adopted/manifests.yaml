# Rendered by cdk8s-cratedb. Edit the cluster file, not this one.
---
apiVersion: v1
kind: Namespace
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
  name: other
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-tasks-adopted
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-tasks-adopted
  namespace: other
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-adopted
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-adopted
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - user-system-adopted
    resources:
      - secrets
    verbs:
      - get
      - patch
  - apiGroups:
      - apps
    resourceNames:
      - simple
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - simple-0
      - simple-1
      - simple-2
    resources:
      - pods
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - simple-0
      - simple-1
      - simple-2
    resources:
      - pods/exec
    verbs:
      - get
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-tasks-adopted
  namespace: other
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tasks-adopted
subjects:
  - kind: ServiceAccount
    name: crate-tasks-adopted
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-rollout-adopted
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-rollout-adopted
  namespace: other
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-adopted
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-adopted
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - apps
    resourceNames:
      - simple
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - simple-0
      - simple-1
      - simple-2
    resources:
      - pods
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - simple-0
      - simple-1
      - simple-2
    resources:
      - pods/eviction
    verbs:
      - create
  - apiGroups:
      - ""
    resourceNames:
      - simple-0
      - simple-1
      - simple-2
    resources:
      - pods/exec
    verbs:
      - get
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-rollout-adopted
  namespace: other
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-rollout-adopted
subjects:
  - kind: ServiceAccount
    name: crate-rollout-adopted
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-nodes-adopted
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-nodes-adopted
  namespace: other
rules:
  - apiGroups:
      - security.openshift.io
    resourceNames:
      - nonroot-v2
    resources:
      - securitycontextconstraints
    verbs:
      - use
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-nodes-adopted
  namespace: other
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-nodes-adopted
subjects:
  - kind: ServiceAccount
    name: crate-nodes-adopted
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
  name: user-system-adopted
  namespace: other
type: Opaque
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
  name: crate-state-adopted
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-topology-adopted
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
    cloud.crate.io/warnings: |
      spec.sidecar.enabled: is false: a restart no longer waits for shards to recover, a stop is not held for the last copy or the quorum, there are no metrics, and tasks get pods/exec. Remove it to have them back.
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-tasks-adopted
  namespace: other
data:
  config.json: |
    {
      "revision": "0ed3549573",
      "version": "6.3.6",
      "stateConfigMap": "crate-state-adopted",
      "sql": {
        "via": "exec",
        "pods": [
          "simple-0",
          "simple-1",
          "simple-2"
        ],
        "url": "http://127.0.0.1:4200/_sql"
      },
      "systemPassword": {
        "name": "user-system-adopted",
        "key": "password",
        "generated": true
      },
      "groups": [
        {
          "statefulSet": "simple",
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
            "location": "/backups/other/adopted"
          }
        },
        "keep": {
          "last": 14,
          "hourly": 24,
          "daily": 14
        }
      },
      "rollout": {
        "marks": {
          "simple": "bd8ad01164"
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-file-adopted
  namespace: other
data:
  cluster.yaml: |
    metadata:
      name: adopted
    spec:
      accept:
        - public-plaintext-a3e4d5670e
      backups:
        volume:
          claimName: backups
      cluster:
        exposure: gateway
        gateway:
          name: shared
        service:
          discoveryName: simple-headless
          name: simple
        version: "6.3.6"
      createNamespace: true
      nodes:
        data:
          - adopt:
              claimTemplate: data
              dataPath: data
              statefulSet: simple
      platform: openshift
      sidecar:
        enabled: false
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-adopted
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
              app.kubernetes.io/name: adopted
      ports:
        - port: 4300
          protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: adopted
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-adopted
  namespace: other
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: adopted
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: simple-headless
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
    app.kubernetes.io/name: adopted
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: simple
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
    app.kubernetes.io/name: adopted
  type: ClusterIP
---
apiVersion: gateway.networking.k8s.io/v1
kind: TCPRoute
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-http-adopted
  namespace: other
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      sectionName: web-4200
  rules:
    - backendRefs:
        - group: ""
          kind: Service
          name: simple
          port: 4200
          weight: 1
---
apiVersion: gateway.networking.k8s.io/v1
kind: TCPRoute
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-pg-adopted
  namespace: other
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      sectionName: postgres
  rules:
    - backendRefs:
        - group: ""
          kind: Service
          name: simple
          port: 5432
          weight: 1
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-converge-adopted-96ef11369b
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
        app.kubernetes.io/name: adopted
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - converge
            - crate-tasks-adopted
            - "0ed3549573"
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
      serviceAccountName: crate-tasks-adopted
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-rollout-adopted-5c06b3b181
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
        app.kubernetes.io/name: adopted
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - rollout
            - crate-tasks-adopted
            - "0ed3549573"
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
      serviceAccountName: crate-rollout-adopted
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-converge-adopted
  namespace: other
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: adopted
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
            app.kubernetes.io/name: adopted
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - converge
                - crate-tasks-adopted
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
          serviceAccountName: crate-tasks-adopted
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-rollout-adopted
  namespace: other
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: adopted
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
            app.kubernetes.io/name: adopted
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - rollout
                - crate-tasks-adopted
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
          serviceAccountName: crate-rollout-adopted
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
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: adopted
  name: crate-backup-adopted
  namespace: other
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: adopted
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
            app.kubernetes.io/name: adopted
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - backup
                - crate-tasks-adopted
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
          serviceAccountName: crate-tasks-adopted
  schedule: "0 2 * * *"
  successfulJobsHistoryLimit: 1
  timeZone: Etc/UTC
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cloud.crate.io/accept: public-plaintext-a3e4d5670e
    cloud.crate.io/master-eligible: "true"
    cloud.crate.io/replicas: "3"
    cloud.crate.io/rollout: supervised
    cloud.crate.io/rollout-hash: bd8ad01164
    cloud.crate.io/template-hash: "4d69330620"
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: adopted
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/node-data: "true"
    cloud.crate.io/node-name: hot
    cloud.crate.io/prune: adopted
  name: simple
  namespace: other
spec:
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: adopted
      cloud.crate.io/node-name: hot
  serviceName: cratedb
  template:
    metadata:
      annotations:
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
          cluster.name: "adopted"
          discovery.seed_hosts: "simple-headless.other.svc.cluster.local"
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
          path.data: "/data/data0/data"
          path.logs: "/tmp/logs"
          path.repo: "/backups"
          psql.port: "5432"
          stats.jobs_log_filter: "CASE WHEN username <> 'crate' THEN true WHEN stmt = 'SELECT description FROM sys.cluster_health' THEN false WHEN error IS NOT NULL OR stmt LIKE '%/* cdk8s:sql:%' THEN true ELSE stmt NOT LIKE 'SELECT %sys.%' AND stmt NOT LIKE 'SELECT %information_schema.%' END"
          transport.port: "4300"
          udc.enabled: "false"
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        kubectl.kubernetes.io/default-container: crate
        linkerd.io/inject: disabled
        openshift.io/required-scc: nonroot-v2
      labels:
        app.kubernetes.io/component: cratedb
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: adopted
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
                    app.kubernetes.io/name: adopted
                    cloud.crate.io/node-name: hot
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: adopted
                    cloud.crate.io/node-name: hot
                topologyKey: topology.kubernetes.io/zone
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: adopted
                    cloud.crate.io/node-data: "true"
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: adopted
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
              rm -rf /data/data0/data/nodes/0/.es_temp_file
              [ -d /data/data0/data/nodes/0/_state ] || for state in /data/data0/nodes/0/_state /data/data0/*/nodes/0/_state /data/data0/*/*/nodes/0/_state /data/data0/*/*/*/nodes/0/_state /data/data0/*/*/*/*/nodes/0/_state /data/data0/*/*/*/*/*/nodes/0/_state /data/data0/*/*/*/*/*/*/nodes/0/_state; do
                if [ -d "$state" ]; then
                  echo "Wrong data path: /data/data0/data holds no data, but ${state%/nodes/0/_state} does. Set adopt.dataPath to that folder, relative to /data/data0." >&2
                  exit 1
                fi
              done
              line=6.3
              reaches() { [ "$(printf '%s\n' "$1" $line | sort -V | head -n 1)" = $line ]; }
              id=$(LC_ALL=C grep -saoh 'node_version.[0-9]\{7,8\}' /data/data0/data/nodes/0/_state/segments_* | cut -b 14- | sort -n | tail -n 1)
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
                  name: crate-state-adopted
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-adopted
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-adopted
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-adopted
          image: docker.io/library/crate:6.3.6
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
                    sleep 4
                    for try in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; do
                      grep -qs ':10CC [0-9A-F:]* 01 ' /proc/net/tcp /proc/net/tcp6 || break
                      mkdir -p /data/data0/data/nodes/0/.es_temp_file/leaving
                      sleep 0.5
                    done
                    rm -rf /data/data0/data/nodes/0/.es_temp_file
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
            exec:
              command:
                - /bin/sh
                - "-c"
                - |
                  curl --silent --insecure --noproxy '*' --fail --output /dev/null http://127.0.0.1:4200/ || exit 1
                  health=$(curl --silent --insecure --noproxy '*' --data '{"stmt":"SELECT description FROM sys.cluster_health"}' http://127.0.0.1:4200/_sql) || exit 1
                  case $health in *'state not recovered'*) exit 1 ;; esac
            failureThreshold: 5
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
              name: data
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
            - mountPath: /backups
              name: backups
          workingDir: /tmp
      enableServiceLinks: false
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: crate-nodes-adopted
      terminationGracePeriodSeconds: 600
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app.kubernetes.io/component: cratedb
              app.kubernetes.io/name: adopted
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
            name: crate-topology-adopted
          name: crate-topology
        - configMap:
            name: crate-state-adopted
            optional: true
          name: crate-state
        - name: backups
          persistentVolumeClaim:
            claimName: backups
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
        name: data
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: "32Gi"
        volumeMode: Filesystem
