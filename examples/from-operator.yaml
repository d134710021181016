# A resource of the official operator, for `import` to turn into a cluster file. See docs/takeover.md.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata:
  name: orders
  namespace: data
spec:
  cluster:
    imageRegistry: crate
    name: orders-production
    version: 6.4.3
  nodes:
    data:
      - name: hot
        replicas: 3
        resources:
          limits:
            cpu: 4
            memory: 16Gi
          disk:
            count: 1
            size: 256GiB
            storageClass: gp3
          heapRatio: 0.25
