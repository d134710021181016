import { parseCidr } from '../cidr';
import { either, flag, list, object, optional, required, scalar, type Parsed } from './fields';
import { dnsLabel, labels } from './kubernetes';

export const client = object('NetworkClient', {
  namespace: optional(dnsLabel, "The pods' namespace. Default: the cluster's."),
  podLabels: optional(labels, 'Labels that a pod must all have. Default: every pod of the namespace.'),
  cidr: optional(
    scalar({ type: 'string' }, parseCidr),
    "A range of addresses, in place of the other two, for clients outside Kubernetes or on a host's network.",
  ),
});

export const networkPolicy = either(
  flag,
  object('NetworkPolicyOptions', {
    clients: required(list(client), 'Who may reach the SQL ports, apart from the exposure. `[]` means nobody.'),
    exposureFrom: optional(
      list(client),
      "Where the exposure's connections come from, such as Traefik's pods. Default: pods with the usual labels of Traefik or the Gateway, or the addresses that a load balancer admits. It is required where those could include pods.",
    ),
  }),
);

export type ClientSpec = Parsed<typeof client>;
