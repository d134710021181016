# An issuer of your own beside the cluster, a patched Service, and a claim for backups. See docs/customizing.md.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: events, namespace: data}
spec:
  cluster:
    version: 6.4.3
    exposure: clusterip
    ssl:
      certManager:
        issuerRef: {name: events}
  backups:
    volume: {size: 500Gi, storageClass: nfs}
  extraObjects:
    - apiVersion: cert-manager.io/v1
      kind: Issuer
      metadata: {name: events}
      spec: {selfSigned: {}}
  patches:
    - kind: Service
      name: crate-events
      patch: {spec: {sessionAffinity: ClientIP}}
