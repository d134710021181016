# What `import` writes for a StatefulSet of the small `kind: Crate` operator, given its cluster name and data path.
# See docs/takeover.md.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata:
  name: simple
  namespace: data
spec:
  cluster:
    version: 6.4.1
    name: crate
    exposure: clusterip
    service:
      name: simple
      discoveryName: simple-headless
  rollout: rolling
  nodes:
    data:
      - name: hot
        replicas: 3
        adopt:
          statefulSet: simple
          claimTemplate: data
          dataPath: data
        resources:
          requests:
            cpu: 100m
            memory: 512Mi
          limits:
            memory: 1Gi
          heap: 256Mi
          disk:
            size: 1Gi
        labels:
          app: simple
