import { flag, numeric, object, optional } from './fields';
import { dnsLabel, labels } from './kubernetes';

export const monitoring = object('Monitoring', {
  namespace: optional(
    dnsLabel,
    'The namespace that Prometheus runs in. Default: the NetworkPolicy opens the metrics port to all.',
  ),
  podMonitor: optional(flag, "Renders a PodMonitor. It needs the Prometheus Operator's CRDs. Default: false."),
  alerts: optional(flag, 'Renders a PrometheusRule. It needs those CRDs too. Default: false.'),
  dashboard: optional(
    flag,
    'Renders a Grafana dashboard, in a ConfigMap labelled `grafana_dashboard`. Default: false.',
  ),
  labels: optional(labels, 'More labels for those three objects, for the selectors of Prometheus and Grafana.'),
  backupMaxAgeHours: optional(
    numeric('integer', 1, 9000),
    'The age of the last good backup that raises an alert. Default: from the schedule; 30 for a daily one.',
  ),
});
