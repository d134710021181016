import { parseCidr } from '../cidr';
import { choice, flag, list, matching, object, optional, required, scalar } from './fields';
import { annotations, className, dnsLabel, hostName, objectName, secret, serviceName } from './kubernetes';

const traefikName = matching(/^[\w.-]+$/, "a name from Traefik's static configuration");
const duration = matching(/^[1-9]\d{0,5}h$/, 'a number of hours, such as 2160h');

export const allowedCIDRs = list(scalar({ type: 'string' }, parseCidr));

const service = object('ClientService', {
  annotations: optional(
    annotations,
    'Annotations for the client Service. With `traefik` or `gateway`, those of external-dns go on the routes.',
  ),
  type: optional(
    choice('ClusterIP', 'NodePort', 'LoadBalancer'),
    '`NodePort` opens a port on every host, for a balancer outside Kubernetes. It goes with `exposure: clusterip`, or with no `exposure`. Default: the type that `exposure` needs.',
  ),
  loadBalancerClass: optional(
    className,
    "The controller that makes the load balancer. It cannot change later. Default: the cloud's own.",
  ),
  name: optional(serviceName, 'The name of the client Service, to keep an existing address. Default: `crate-<name>`.'),
  discoveryName: optional(serviceName, 'The name of the headless Service. Default: `crate-discovery-<name>`.'),
});

const traefik = object('Traefik', {
  entryPoints: optional(
    object('TraefikEntryPoints', {
      http: optional(traefikName, 'The entry point for HTTP. Default: `web-4200`.'),
      postgres: optional(traefikName, 'The entry point for PostgreSQL. Default: `postgres`.'),
    }),
    'Where Traefik listens.',
  ),
  ingressClass: optional(objectName, 'Picks one of several Traefik installations. Default: none.'),
  terminateTls: optional(
    object('TraefikTermination', {
      secretName: optional(objectName, 'A `kubernetes.io/tls` Secret for `externalDNS`.'),
      certResolver: optional(traefikName, "One of Traefik's certificate resolvers, as an alternative."),
    }),
    "Ends TLS at Traefik, which then talks to CrateDB in plaintext. With neither field, Traefik's own certificates serve. It needs `externalDNS` and excludes `ssl`. Connection Secrets bypass Traefik, and so have no TLS.",
  ),
});

const gatewayRoute = object('GatewayRoute', {
  listener: optional(objectName, "The Gateway's listener. Default: `web-4200` for HTTP and `postgres` for PostgreSQL."),
  kind: optional(
    choice('TCPRoute', 'TLSRoute'),
    'Default: `TLSRoute` with both `ssl` and `externalDNS`, else `TCPRoute`.',
  ),
});

const gateway = object('Gateway', {
  name: required(objectName, 'The Gateway that the routes attach to.'),
  namespace: optional(dnsLabel, "The Gateway's namespace. Default: the cluster's."),
  http: optional(gatewayRoute, 'The route for HTTP.'),
  postgres: optional(gatewayRoute, 'The route for PostgreSQL.'),
  tcpRouteVersion: optional(
    choice('v1', 'v1alpha2'),
    'The API version of TCPRoute; `v1` needs Gateway API 1.6. Default: `v1`.',
  ),
});

const certManager = object('CertManager', {
  issuerRef: required(
    object('IssuerRef', {
      name: required(objectName, "The issuer's name."),
      kind: optional(matching(/^[A-Z]\w*$/, 'a kind such as ClusterIssuer'), 'Default: `Issuer`.'),
      group: optional(objectName, 'Default: `cert-manager.io`.'),
    }),
    'Who signs the certificate.',
  ),
  dnsNames: optional(list(hostName), "The names in the certificate. Default: `externalDNS`, else the Service's names."),
  duration: optional(duration, "How long a certificate lasts, in hours. Default: cert-manager's."),
  renewBefore: optional(duration, "How long before its end it is renewed, in hours. Default: cert-manager's."),
});

const ssl = object('Ssl', {
  generate: optional(
    flag,
    'Has converge make a CA for ten years and a certificate for one, and renew each when a third of its time is left. The CA keeps its key, so a copy of `ca.crt` works until its own end. Default: false.',
  ),
  certManager: optional(
    certManager,
    'Has cert-manager 1.17 or later issue and renew the certificate, as an alternative.',
  ),
  keystore: optional(secret, 'Your own PKCS12 or JKS keystore, as another alternative.'),
  keystorePassword: optional(secret, 'The password of that keystore.'),
  keystoreKeyPassword: optional(secret, 'The password of its key. Default: `keystorePassword`.'),
  allowPlaintext: optional(
    flag,
    'Lets PostgreSQL clients log in without TLS. HTTP is always TLS only. Default: false.',
  ),
  nodeToNode: optional(flag, 'Mutual TLS between the nodes. Switching it needs a suspended cluster. Default: false.'),
});

/** The fields of `spec.cluster` that say how clients reach it. */
export const exposureFields = {
  exposure: optional(
    choice('loadbalancer', 'traefik', 'gateway', 'clusterip'),
    'How clients reach the cluster. Default: `loadbalancer`.',
  ),
  externalDNS: optional(
    hostName,
    'The public host name, for external-dns, for routing by SNI and for the certificate. With `clusterip`, external-dns gets it as an `internal-hostname`.',
  ),
  allowedCIDRs: optional(
    allowedCIDRs,
    'The IPv4 or IPv6 ranges or addresses that may connect, with `loadbalancer` or `traefik`. On AWS, IPv6 needs a `dualstack` balancer. Default: all for Traefik. A load balancer admits the sources that an annotation lists, or else `10.0.0.0/8`, `172.16.0.0/12`, `192.168.0.0/16` and `100.64.0.0/10`.',
  ),
  service: optional(service, 'The client Service.'),
  traefik: optional(traefik, 'Options of `exposure: traefik`.'),
  gateway: optional(gateway, 'The Gateway of `exposure: gateway`.'),
  ssl: optional(ssl, 'TLS for HTTP and PostgreSQL. Default: none.'),
};
