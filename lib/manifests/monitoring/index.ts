import type { k8s } from 'cdk8s-plus-28';
import type { PodMonitorProps, PrometheusRuleProps } from '../../../imports/monitoring.coreos.com';
import { metadata, names, nodeSelector } from '../../kube/names';
import { object, type KubeObject } from '../../kube/object';
import type { Cluster } from '../../spec/cluster';
import { alertRules } from './alerts';
import { dashboard } from './dashboard';
import { CLUSTER_LABEL } from './series';

const API_VERSION = 'monitoring.coreos.com/v1';

function podMonitor(cluster: Cluster): KubeObject {
  const relabelings = [{ action: 'replace', targetLabel: CLUSTER_LABEL, replacement: cluster.name }] as const;
  return object<PodMonitorProps>(API_VERSION, 'PodMonitor', metadata(cluster, names.monitoring(cluster)), {
    spec: { selector: { matchLabels: nodeSelector(cluster) }, podMetricsEndpoints: [{ port: 'metrics', relabelings }] },
  });
}

const prometheusRule = (cluster: Cluster): KubeObject =>
  object<PrometheusRuleProps>(API_VERSION, 'PrometheusRule', metadata(cluster, names.monitoring(cluster)), {
    spec: { groups: [{ name: 'cratedb', rules: alertRules(cluster) }] },
  });

/** Grafana's loader puts the files of all namespaces in one folder, so the key names both. */
const dashboardMap = (cluster: Cluster): KubeObject =>
  object<k8s.KubeConfigMapProps>(
    'v1',
    'ConfigMap',
    metadata({ ...cluster, labels: { grafana_dashboard: '1', ...cluster.labels } }, names.dashboard(cluster)),
    {
      data: {
        [`cratedb.${cluster.namespace}.${cluster.name}.json`]: `${JSON.stringify(dashboard(cluster), null, 2)}\n`,
      },
    },
  );

export function monitoringObjects(given: Cluster): KubeObject[] {
  const { monitoring = {} } = given;
  const cluster = { ...given, labels: { ...given.labels, ...monitoring.labels } };
  return [
    ...(monitoring.podMonitor ? [podMonitor(cluster)] : []),
    // A cluster that was stopped on purpose pages nobody.
    ...(monitoring.alerts && !cluster.suspended ? [prometheusRule(cluster)] : []),
    ...(monitoring.dashboard ? [dashboardMap(cluster)] : []),
  ];
}
