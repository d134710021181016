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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-tasks-shop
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-tasks-shop
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-shop
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-shop
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-shop
      - crate-user-web-shop
      - user-system-shop
    resources:
      - secrets
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-tls-shop.nodes
    resources:
      - secrets
    verbs:
      - get
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-hot-shop
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-hot-shop-0
      - crate-data-hot-shop-1
      - crate-data-hot-shop-2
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-tasks-shop
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tasks-shop
subjects:
  - kind: ServiceAccount
    name: crate-tasks-shop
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-rollout-shop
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-rollout-shop
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-shop
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-shop
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-shop
    resources:
      - secrets
    verbs:
      - get
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-hot-shop
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-hot-shop-0
      - crate-data-hot-shop-1
      - crate-data-hot-shop-2
    resources:
      - pods
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-hot-shop-0
      - crate-data-hot-shop-1
      - crate-data-hot-shop-2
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-rollout-shop
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-rollout-shop
subjects:
  - kind: ServiceAccount
    name: crate-rollout-shop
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
  name: crate-control-shop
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
  name: user-system-shop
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
  name: crate-user-web-shop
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
    cloud.crate.io/cluster: shop
    cloud.crate.io/cluster-namespace: data
    cloud.crate.io/environment: prod
  name: crate-web
  namespace: shop
type: Opaque
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/managed-by: cdk8s-cratedb
    cloud.crate.io/cluster: shop
    cloud.crate.io/cluster-namespace: data
    cloud.crate.io/environment: prod
  name: crate-tasks-shop.data
  namespace: shop
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-web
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
    cloud.crate.io/cluster: shop
    cloud.crate.io/cluster-namespace: data
    cloud.crate.io/environment: prod
  name: crate-tasks-shop.data
  namespace: shop
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tasks-shop.data
subjects:
  - kind: ServiceAccount
    name: crate-tasks-shop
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
  name: crate-tls-shop.authority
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
  name: crate-tls-shop.nodes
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-tls-shop
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tls-shop.authority
      - crate-tls-shop.nodes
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-tls-shop
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tls-shop
subjects:
  - kind: ServiceAccount
    name: crate-tasks-shop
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
  name: crate-state-shop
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-topology-shop
  namespace: data
data:
  CRATE_DATA_MAJORITY: "2"
  CRATE_DATA_NODES: "3"
  CRATE_INITIAL_MASTERS: "data-hot-0,data-hot-1,data-hot-2"
  CRATE_REBUILD_DELAY: "900"
  CRATE_STOP_PAUSE: "60"
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-tasks-shop
  namespace: data
data:
  config.json: |
    {
      "revision": "4e95ab8338",
      "version": "6.4.3",
      "stateConfigMap": "crate-state-shop",
      "sql": {
        "via": "sidecar",
        "host": "crate-control-shop.data.svc.cluster.local",
        "token": {
          "name": "crate-control-shop",
          "key": "token",
          "generated": true
        }
      },
      "systemPassword": {
        "name": "user-system-shop",
        "key": "password",
        "generated": true
      },
      "certificate": {
        "kind": "generated",
        "source": "crate-tls-shop.authority",
        "nodes": "crate-tls-shop.nodes",
        "hosts": [
          "crate-shop",
          "crate-shop.data",
          "crate-shop.data.svc",
          "crate-shop.data.svc.cluster.local",
          "shop.example.com"
        ]
      },
      "groups": [
        {
          "statefulSet": "crate-data-hot-shop",
          "nodePrefix": "data-hot-",
          "data": true,
          "replicas": 3,
          "drain": 0
        }
      ],
      "principals": [
        {
          "name": "web",
          "kind": "user",
          "password": {
            "name": "crate-user-web-shop",
            "key": "password"
          },
          "privileges": [
            {
              "type": "DQL",
              "on": "SCHEMA",
              "path": [
                "doc"
              ]
            },
            {
              "type": "DML",
              "on": "SCHEMA",
              "path": [
                "doc"
              ]
            }
          ],
          "roles": [],
          "generate": {
            "rotate": "first"
          },
          "connection": {
            "namespace": "shop",
            "name": "crate-web",
            "owner": {
              "namespace": "data",
              "name": "shop"
            },
            "host": "shop.example.com",
            "ports": {
              "http": 4200,
              "postgres": 5432
            },
            "tls": {
              "ca": {
                "name": "crate-tls-shop.nodes",
                "key": "ca.crt"
              },
              "caFile": "/etc/cratedb/crate-web/ca.crt"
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
            "base_path": "prod/data/shop"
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
          "crate-data-hot-shop": "46fd9ed568"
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-file-shop
  namespace: data
data:
  cluster.yaml: |
    metadata:
      environment: prod
      name: shop
    spec:
      backups:
        aws:
          bucket: backups
          ca:
            configMapKeyRef:
              key: ca.crt
              name: store-ca
          region: eu-west-1
          timeZone: Europe/Vienna
      cluster:
        allowedCIDRs:
          - "203.0.113.0/24"
        exposure: loadbalancer
        rebuildDelaySeconds: 900
        service:
          loadBalancerClass: service.k8s.aws/nlb
        ssl:
          generate: true
        stopPauseSeconds: 60
        version: "6.4.3"
      networkPolicy:
        clients:
          - namespace: shop
            podLabels:
              app: web
          - cidr: "192.0.2.0/24"
        exposureFrom:
          - cidr: "10.0.0.0/16"
      nodes:
        data:
          - name: hot
            resources:
              disk:
                annotations:
                  example.com/cost: sales
                labels:
                  team: shop
      patches:
        - kind: Service
          name: crate-shop
          patch:
            spec:
              sessionAffinity: ClientIP
      platform: aws
      sidecar:
        image: registry.example.com/crate-control
      tasks:
        timeZone: Europe/Vienna
      users:
        - connectionSecret:
            host: shop.example.com
            name: crate-web
            namespace: shop
          grants:
            - privileges:
                - DQL
                - DML
              schema: doc
          name: web
          password:
            generate: true
            rotate: first
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-shop
  namespace: data
spec:
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: cratedb
              app.kubernetes.io/name: shop
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: shop
          podSelector:
            matchLabels:
              app: web
        - ipBlock:
            cidr: "192.0.2.0/24"
      ports:
        - port: 4200
          protocol: TCP
        - port: 5432
          protocol: TCP
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: cratedb
              app.kubernetes.io/name: shop
      ports:
        - port: 4300
          protocol: TCP
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: task
              app.kubernetes.io/name: shop
      ports:
        - port: 5050
          protocol: TCP
    - from:
        - ipBlock:
            cidr: "10.0.0.0/16"
      ports:
        - port: 4200
          protocol: TCP
        - port: 5432
          protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: shop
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-shop
  namespace: data
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: shop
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-discovery-shop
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
    app.kubernetes.io/name: shop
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
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-control-shop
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
    app.kubernetes.io/name: shop
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
    service.beta.kubernetes.io/aws-load-balancer-connection-draining-enabled: "true"
    service.beta.kubernetes.io/aws-load-balancer-connection-draining-timeout: "1800"
    service.beta.kubernetes.io/aws-load-balancer-connection-idle-timeout: "3600"
    service.beta.kubernetes.io/aws-load-balancer-cross-zone-load-balancing-enabled: "true"
    service.beta.kubernetes.io/aws-load-balancer-type: nlb
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-shop
  namespace: data
spec:
  externalTrafficPolicy: Local
  loadBalancerClass: service.k8s.aws/nlb
  loadBalancerSourceRanges:
    - "203.0.113.0/24"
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
    app.kubernetes.io/name: shop
  sessionAffinity: ClientIP
  type: LoadBalancer
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-converge-shop-6bbec30239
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
        app.kubernetes.io/name: shop
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - converge
            - crate-tasks-shop
            - "4e95ab8338"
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
      serviceAccountName: crate-tasks-shop
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-rollout-shop-66c6d7ba84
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
        app.kubernetes.io/name: shop
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - rollout
            - crate-tasks-shop
            - "4e95ab8338"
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
      serviceAccountName: crate-rollout-shop
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-converge-shop
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: shop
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
            app.kubernetes.io/name: shop
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - converge
                - crate-tasks-shop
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
          serviceAccountName: crate-tasks-shop
  schedule: "*/15 * * * *"
  successfulJobsHistoryLimit: 1
  timeZone: Europe/Vienna
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-rollout-shop
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: shop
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
            app.kubernetes.io/name: shop
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - rollout
                - crate-tasks-shop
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
          serviceAccountName: crate-rollout-shop
  schedule: "*/15 * * * *"
  successfulJobsHistoryLimit: 1
  timeZone: Europe/Vienna
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/prune: shop
  name: crate-backup-shop
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: shop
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
            app.kubernetes.io/name: shop
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - backup
                - crate-tasks-shop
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
          serviceAccountName: crate-tasks-shop
  schedule: "0 2 * * *"
  successfulJobsHistoryLimit: 1
  timeZone: Europe/Vienna
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cloud.crate.io/master-eligible: "true"
    cloud.crate.io/replicas: "3"
    cloud.crate.io/rollout: supervised
    cloud.crate.io/rollout-hash: "46fd9ed568"
    cloud.crate.io/template-hash: b1b3e8b241
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/environment: prod
    cloud.crate.io/node-data: "true"
    cloud.crate.io/node-name: hot
    cloud.crate.io/prune: shop
  name: crate-data-hot-shop
  namespace: data
spec:
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: shop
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
          cluster.name: "shop"
          discovery.seed_hosts: "crate-discovery-shop.data.svc.cluster.local"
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
        app.kubernetes.io/name: shop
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
                    app.kubernetes.io/name: shop
                    cloud.crate.io/node-name: hot
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: shop
                    cloud.crate.io/node-name: hot
                topologyKey: topology.kubernetes.io/zone
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: shop
                    cloud.crate.io/node-data: "true"
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: shop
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
            - name: SSL_CERT_DIR
              value: "/var/lib/crate/store-ca:/etc/pki/tls/certs:/etc/ssl/certs"
            - name: CRATE_INITIAL_MASTERS
              valueFrom:
                configMapKeyRef:
                  key: CRATE_INITIAL_MASTERS
                  name: crate-state-shop
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-shop
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-shop
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-shop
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
            - mountPath: /var/lib/crate/store-ca
              name: store-ca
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
                  name: crate-control-shop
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
              app.kubernetes.io/name: shop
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
            name: crate-topology-shop
          name: crate-topology
        - configMap:
            name: crate-state-shop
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
            secretName: crate-control-shop
        - name: keystore
          secret:
            items:
              - key: keystore.p12
                path: keystore
            secretName: crate-tls-shop.nodes
        - name: store-ca
          projected:
            sources:
              - configMap:
                  items:
                    - key: ca.crt
                      path: ca-0.pem
                  name: store-ca
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        annotations:
          argocd.argoproj.io/compare-options: IgnoreExtraneous
          argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
          example.com/cost: sales
          kustomize.toolkit.fluxcd.io/prune: disabled
        labels:
          team: shop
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
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/managed-by: cdk8s-cratedb
    cloud.crate.io/cluster: shop
    cloud.crate.io/cluster-namespace: data
    cloud.crate.io/environment: prod
    cloud.crate.io/extra: "true"
    cloud.crate.io/prune: shop
  name: shop-runbook
  namespace: data
data:
  owner: team-shop
