/** What the API server demands of a container and its parts, beyond their types. */
import type { k8s } from 'cdk8s-plus-28';
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { error, shown } from '../../base/problem';
import type { Container, EnvVar, Wire } from '../../kube/object';
import { MiB } from '../../spec/quantity';
import { sharing, under, type Findings } from '../finding';
import { atMostOne, distinct, exactlyOne, placed, type TypeRules } from './common';
import { fieldsOf } from './schema';

const ENV_FIELDS = [
  'metadata.name',
  'metadata.namespace',
  'metadata.uid',
  'spec.nodeName',
  'spec.serviceAccountName',
  'status.hostIP',
  'status.hostIPs',
  'status.podIP',
  'status.podIPs',
];

const isOneEntry = (fieldPath: string): boolean => /^metadata\.(labels|annotations)\['.+'\]$/.test(fieldPath);

function* exposedField(selector: Wire<k8s.ObjectFieldSelector> | undefined, allowed: readonly string[]): Findings {
  const fieldPath = selector?.fieldPath;
  if (!fieldPath || allowed.includes(fieldPath) || isOneEntry(fieldPath)) return;
  yield error(
    ['fieldRef', 'fieldPath'],
    `${shown(fieldPath)} cannot be read here. Write metadata.labels['key'], metadata.annotations['key'] or one of: ${allowed.join(', ')}.`,
  );
}

const isExtended = (name: string): boolean => name.includes('/') && !name.includes('kubernetes.io/');

/** The API server takes an amount whose unit was forgotten, and then no container starts. */
function* unitSlip(name: string, value: string | number, side: string): Findings {
  const number = parseQuantity(value);
  const isMemoryLimit = name === 'memory' && side === 'limits';
  if (name === 'cpu' && number >= 1000) yield error([], `${value} means that many cores. For thousandths, add "m".`);
  if (
    ['memory', 'ephemeral-storage'].includes(name) &&
    (isMemoryLimit || /[\dm]$/.test(String(value))) &&
    number > 0 &&
    number < MiB
  )
    yield error([], `${value} means ${number} bytes. Write it with the unit Mi or Gi.`);
}

function* resourceRules({ requests = {}, limits = {} }: Wire<k8s.ResourceRequirements>): Findings {
  for (const [side, amounts] of Object.entries({ requests, limits })) {
    for (const [name, value] of Object.entries(amounts)) {
      const [path, number] = [[side, name], parseQuantity(value)];
      if (!/^(cpu|memory|ephemeral-storage|hugepages-.+|.+\/.+)$/.test(name))
        yield error(path, 'is not a resource. Write cpu, memory, ephemeral-storage or a name such as example.com/gpu.');
      else if (number < 0) yield error(path, `${value} is negative. Write 0 or more.`);
      else if (isExtended(name) && !Number.isInteger(number)) yield error(path, 'must be a whole number.');
      else yield* under(path, unitSlip(name, value, side));
    }
  }
  for (const [name, request] of Object.entries(requests)) {
    const limit = limits[name];
    const fault = (message: string): Findings => [sharing(error(['requests', name], message), ['limits', name])];
    if (parseQuantity(request) > parseQuantity(limit))
      yield* fault(`the request of ${request} is above the limit of ${limit}. Lower the request, or raise the limit.`);
    else if ((isExtended(name) || name.startsWith('hugepages-')) && parseQuantity(request) !== parseQuantity(limit))
      yield* fault(`${name} cannot be overcommitted. Give it a limit that equals the request.`);
  }
}

function* container(value: Container): Findings {
  const { image, ports, volumeMounts, securityContext, readinessProbe } = value;
  if (image && image !== image.trim()) yield error(['image'], 'starts or ends with a space. Remove it.');
  yield* distinct(placed(['ports'], ports), 'name', 'ports');
  yield* distinct(placed(['volumeMounts'], volumeMounts), 'mountPath', 'mounts');
  for (const { path, value: mount } of placed(['volumeMounts'], volumeMounts)) {
    if (mount.mountPropagation === 'Bidirectional' && !securityContext?.privileged)
      yield error([...path, 'mountPropagation'], 'Bidirectional needs a privileged container. Use HostToContainer.');
  }
  for (const probe of ['livenessProbe', 'startupProbe'] as const) {
    if ((value[probe]?.successThreshold ?? 1) > 1)
      yield error([probe, 'successThreshold'], `must be 1 in a ${probe}. Remove it.`);
  }
  if (readinessProbe?.terminationGracePeriodSeconds !== undefined)
    yield error(['readinessProbe', 'terminationGracePeriodSeconds'], 'is not allowed in a readinessProbe. Remove it.');
}

function* security({ allowPrivilegeEscalation, privileged, capabilities }: Wire<k8s.SecurityContext>): Findings {
  if (allowPrivilegeEscalation !== false) return;
  const remedy = 'cannot go with allowPrivilegeEscalation: false. Set that to true.';
  if (privileged) yield error(['privileged'], `a privileged container ${remedy}`);
  if (capabilities?.add?.includes('CAP_SYS_ADMIN')) yield error(['capabilities', 'add'], `CAP_SYS_ADMIN ${remedy}`);
}

function* profile({ type, localhostProfile }: Wire<k8s.SeccompProfile>): Findings {
  if (type === 'Localhost' && localhostProfile === undefined)
    yield error(['type'], 'Localhost needs the name of a profile. Add localhostProfile.');
  if (type && type !== 'Localhost' && localhostProfile !== undefined)
    yield error(['localhostProfile'], `has no use with the type ${type}. Set type to Localhost.`);
}

const allFields = (type: string): string[] => [...fieldsOf(type)!.keys()];

export const containerRules: TypeRules = {
  AppArmorProfile: profile,
  Container: container,
  DownwardAPIVolumeFile: (file: Wire<k8s.DownwardApiVolumeFile>) => [
    ...exactlyOne(file, ['fieldRef', 'resourceFieldRef']),
    ...exposedField(file.fieldRef, [...ENV_FIELDS.slice(0, 3), 'metadata.labels', 'metadata.annotations']),
  ],
  EnvFromSource: (source: object) => exactlyOne(source, ['configMapRef', 'secretRef']),
  EnvVar: (variable: EnvVar) => [
    ...atMostOne(variable, ['value', 'valueFrom']),
    ...under(['valueFrom'], exposedField(variable.valueFrom?.fieldRef, ENV_FIELDS)),
  ],
  EnvVarSource: (source: object) => exactlyOne(source, allFields('EnvVarSource')),
  LifecycleHandler: (handler: object) => exactlyOne(handler, allFields('LifecycleHandler')),
  Probe: (probe: object) => exactlyOne(probe, ['exec', 'httpGet', 'tcpSocket', 'grpc']),
  ResourceRequirements: resourceRules,
  SeccompProfile: profile,
  SecurityContext: security,
  Volume: (volume: object) =>
    atMostOne(
      volume,
      allFields('Volume').filter((field) => field !== 'name'),
    ),
  VolumeMount: (mount: object) => atMostOne(mount, ['subPath', 'subPathExpr']),
  VolumeProjection: (source: object) => atMostOne(source, allFields('VolumeProjection')),
};
