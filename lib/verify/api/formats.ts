/** The forms and ranges that the API server demands of single fields. Its schema only says "string" or "integer". */
import { isIP } from 'node:net';
import { error, shown } from '../../base/problem';
import { under, type Finding, type Findings } from '../finding';

type Format<T> = (value: T) => Finding[];

const form =
  <T>(isValid: (value: T) => boolean, expected: string): Format<T> =>
  (value) =>
    isValid(value) ? [] : [error([], `${shown(value)} is not valid here. Write ${expected}.`)];

const matching = (pattern: RegExp, expected: string): Format<string> => form((text) => pattern.test(text), expected);

const oneOf = (...choices: string[]): Format<string> =>
  form((text) => choices.includes(text), `one of: ${choices.join(', ')}`);

const range = (least: number, most = Infinity): Format<number> =>
  form((n) => n >= least && n <= most, most === Infinity ? `${least} or more` : `a number from ${least} to ${most}`);

const each =
  <T>(format: Format<T>): Format<readonly T[]> =>
  (list) =>
    list.flatMap((item, i) => under([i], format(item)));

const PART = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const SEGMENT = '[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?';
const KEY = new RegExp(`^((?=.{1,253}/)${PART}(\\.${PART})*/)?${SEGMENT}$`);

const label = matching(new RegExp(`^(?=.{1,63}$)${PART}$`), 'up to 63 lower-case letters, digits and inner hyphens');
const name = matching(
  new RegExp(`^(?=.{1,253}$)${PART}(\\.${PART})*$`),
  'a name of lower-case letters, digits, hyphens and dots',
);
const key = matching(KEY, 'a key such as team or example.com/team');
const annotationKey = form<string>((text) => KEY.test(text.toLowerCase()), 'a key such as team or example.com/team');
export const labelValue = matching(new RegExp(`^(${SEGMENT})?$`), 'up to 63 letters, digits and inner "-", "_" or "."');
const dataKey = matching(/^(?!\.$|\.\.)[-\w.]{1,253}$/, 'a key of letters, digits, "-", "_" and "."');
const variable = matching(/^[ -<>-~]+$/, 'a name of printable ASCII characters, without "="');
const address = form<string>((text) => isIP(text) > 0, 'an IP address');
const id = range(0, 2 ** 31 - 1);
const port = range(1, 65535);
const portName = matching(
  /^(?=.{1,15}$)(?=.*[a-z])[a-z0-9]+(-[a-z0-9]+)*$/,
  'a port name of up to 15 lower-case letters, digits and inner hyphens, or a number without quotes',
);
const portOrName: Format<number | string> = (value) => (typeof value === 'number' ? port(value) : portName(value));
const mode = form<number>((n) => n >= 0 && n <= 0o777, 'a file mode in octal, such as 0o644, which is 420');
const goesUp = (path: string): boolean => path.split('/').includes('..');
const innerPath = form<string>((path) => !path.startsWith('/') && !goesUp(path), 'a relative path without ".."');

const entries =
  (keys: Format<string>, values: Format<string> = () => []): Format<Readonly<Record<string, string>>> =>
  (map) =>
    Object.entries(map).flatMap(([k, value]) => under([k], [...keys(k), ...values(value)]));

const labels = entries(key, labelValue);

/** By type and field. A field that is empty is not checked. */
export const FORMATS: Readonly<Record<string, (value: never) => Findings>> = {
  'CSIVolumeSource.driver': (driver: string) => name(driver.toLowerCase()),
  'ConfigMap.binaryData': entries(dataKey),
  'ConfigMap.data': entries(dataKey),
  'ConfigMapEnvSource.name': name,
  'ConfigMapKeySelector.key': dataKey,
  'ConfigMapKeySelector.name': name,
  'ConfigMapVolumeSource.defaultMode': mode,
  'Container.name': label,
  'Container.restartPolicy': oneOf('Always', 'Never', 'OnFailure'),
  'ContainerPort.containerPort': port,
  'ContainerPort.hostPort': range(0, 65535),
  'ContainerPort.name': portName,
  'CronJobSpec.failedJobsHistoryLimit': range(0),
  'CronJobSpec.startingDeadlineSeconds': range(0),
  'CronJobSpec.successfulJobsHistoryLimit': range(0),
  'DownwardAPIVolumeFile.mode': mode,
  'DownwardAPIVolumeFile.path': innerPath,
  'DownwardAPIVolumeSource.defaultMode': mode,
  'EnvFromSource.prefix': variable,
  'EnvVar.name': variable,
  'GRPCAction.port': port,
  'HTTPGetAction.port': portOrName,
  'HTTPHeader.name': matching(/^[-A-Za-z0-9]+$/, 'a header name of letters, digits and hyphens'),
  'HostAlias.hostnames': each(name),
  'HostAlias.ip': address,
  'HostPathVolumeSource.path': form<string>((path) => !goesUp(path), 'a path without ".."'),
  'JobSpec.activeDeadlineSeconds': range(0),
  'JobSpec.backoffLimit': range(0),
  'JobSpec.ttlSecondsAfterFinished': range(0),
  'KeyToPath.mode': mode,
  'KeyToPath.path': innerPath,
  'LabelSelector.matchLabels': labels,
  'LabelSelectorRequirement.key': key,
  'LabelSelectorRequirement.operator': oneOf('In', 'NotIn', 'Exists', 'DoesNotExist'),
  'LabelSelectorRequirement.values': each(labelValue),
  'NFSVolumeSource.path': matching(/^\//, 'a path that starts with "/"'),
  'NodeSelectorRequirement.key': key,
  'ObjectMeta.annotations': entries(annotationKey),
  'ObjectMeta.labels': labels,
  'PodAffinityTerm.namespaces': each(label),
  'PodAffinityTerm.topologyKey': key,
  'PodDNSConfig.nameservers': each(address),
  'PodDNSConfig.searches': each(matching(/^[-a-z0-9_.]+$/, 'a domain in lower case')),
  'PodOS.name': oneOf('linux', 'windows'),
  'PodReadinessGate.conditionType': key,
  'PodSchedulingGate.name': key,
  'PodSecurityContext.fsGroup': id,
  'PodSecurityContext.runAsGroup': id,
  'PodSecurityContext.runAsUser': id,
  'PodSecurityContext.seLinuxChangePolicy': oneOf('MountOption', 'Recursive'),
  'PodSecurityContext.supplementalGroups': each(id),
  'PodSpec.activeDeadlineSeconds': range(1, 2 ** 31 - 1),
  'PodSpec.hostname': label,
  'PodSpec.nodeName': name,
  'PodSpec.nodeSelector': labels,
  'PodSpec.priorityClassName': name,
  'PodSpec.runtimeClassName': name,
  'PodSpec.serviceAccountName': name,
  'PodSpec.subdomain': label,
  'PreferredSchedulingTerm.weight': range(1, 100),
  'Probe.failureThreshold': range(0),
  'Probe.initialDelaySeconds': range(0),
  'Probe.periodSeconds': range(0),
  'Probe.successThreshold': range(0),
  'Probe.terminationGracePeriodSeconds': range(1),
  'Probe.timeoutSeconds': range(0),
  'ProjectedVolumeSource.defaultMode': mode,
  'ResourceFieldSelector.resource': matching(
    /^(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.+)$/,
    'a resource such as limits.memory or requests.cpu',
  ),
  'RollingUpdateStatefulSetStrategy.partition': range(0),
  'SecretEnvSource.name': name,
  'SecretKeySelector.key': dataKey,
  'SecretKeySelector.name': name,
  'SecretVolumeSource.defaultMode': mode,
  'SecurityContext.runAsGroup': id,
  'SecurityContext.runAsUser': id,
  'ServiceAccountTokenProjection.expirationSeconds': range(600, 2 ** 32),
  'ServiceAccountTokenProjection.path': innerPath,
  'ServicePort.name': label,
  'ServicePort.nodePort': range(0, 65535),
  'ServicePort.port': port,
  'ServiceSpec.selector': labels,
  'SleepAction.seconds': range(0),
  'StatefulSetPersistentVolumeClaimRetentionPolicy.whenDeleted': oneOf('Retain', 'Delete'),
  'StatefulSetPersistentVolumeClaimRetentionPolicy.whenScaled': oneOf('Retain', 'Delete'),
  'StatefulSetSpec.minReadySeconds': range(0),
  'StatefulSetSpec.replicas': range(0),
  'Sysctl.name': matching(/^[a-z0-9][-a-z0-9_./]*$/, 'the name of a sysctl, such as net.core.somaxconn'),
  'TCPSocketAction.port': portOrName,
  'Toleration.key': key,
  'TopologySpreadConstraint.maxSkew': range(1),
  'TopologySpreadConstraint.minDomains': range(1),
  'Volume.name': label,
  'VolumeMount.recursiveReadOnly': oneOf('Disabled', 'IfPossible', 'Enabled'),
  'VolumeMount.subPath': innerPath,
  'VolumeMount.subPathExpr': innerPath,
  'WeightedPodAffinityTerm.weight': range(1, 100),
};
