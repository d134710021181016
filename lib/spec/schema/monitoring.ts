import { dnsLabel } from './kubernetes';
import { object, optional } from './fields';

export const monitoring = object('Monitoring', {
  namespace: optional(
    dnsLabel,
    'The namespace that Prometheus runs in. Default: the NetworkPolicy opens the metrics port to all.',
  ),
});
