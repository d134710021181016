# Two clusters on one pair of Traefik entry points, told apart by the host name in TLS (SNI). See docs/networking.md.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: events, namespace: data}
spec:
  cluster:
    version: 6.4.3
    exposure: traefik
    externalDNS: events.example.com
    allowedCIDRs: [203.0.113.0/24]
    ssl: {certManager: {issuerRef: {name: letsencrypt, kind: ClusterIssuer}}}
---
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: orders, namespace: data}
spec:
  cluster:
    version: 6.4.3
    exposure: traefik
    externalDNS: orders.example.com
    allowedCIDRs: [198.51.100.7, "2001:db8::/32"]
    traefik: {terminateTls: {secretName: orders-tls}}
