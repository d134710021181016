import { flag, matching, numeric, object, optional } from './fields';
import { labels } from './kubernetes';

export const EVERY_NAMESPACE = '*';

export const monitoring = object('Monitoring', {
  namespace: optional(
    matching(/^(\*|[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?)$/, 'the name of a namespace, or "*" for all'),
    'The namespace that Prometheus runs in, to which the NetworkPolicy opens the metrics port. `"*"` opens it to all. Default: the cluster\'s own.',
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
