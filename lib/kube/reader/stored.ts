/** Kubernetes replaces a pod when the stored template changes, and it stores one with its defaults filled in. */
import { isMap } from '../../base/json';
import type { PodTemplate } from '../object';

/** Values that mean the same as leaving the field out. */
const DEFAULTS: Readonly<Record<string, unknown>> = {
  apiVersion: 'v1',
  defaultMode: 0o644,
  dnsPolicy: 'ClusterFirst',
  failureThreshold: 3,
  hostIPC: false,
  hostNetwork: false,
  hostPID: false,
  initialDelaySeconds: 0,
  periodSeconds: 10,
  protocol: 'TCP',
  readOnly: false,
  scheme: 'HTTP',
  schedulerName: 'default-scheduler',
  stdin: false,
  successThreshold: 1,
  terminationMessagePath: '/dev/termination-log',
  terminationMessagePolicy: 'File',
  timeoutSeconds: 1,
  tty: false,
};

/** Maps of the user's own keys, in which nothing has a default. */
const FREE_FORM = new Set(['annotations', 'labels', 'matchLabels', 'nodeSelector', 'limits', 'requests']);

function isDefault(parent: Record<string, unknown>, key: string, value: unknown): boolean {
  if (value === '' || value === null || (Array.isArray(value) && value.length === 0)) return true;
  if (isMap(value)) return Object.keys(value).length === 0 && (FREE_FORM.has(key) || key === 'resources');
  if (key === 'restartPolicy') return value === 'Always' && 'containers' in parent;
  if (key !== 'imagePullPolicy') return DEFAULTS[key] === value;
  return value === (/(:(?!latest$)[^/]+)$/.test(String(parent.image)) ? 'IfNotPresent' : 'Always');
}

function withoutDefaults(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutDefaults);
  if (!isMap(value)) return value;
  const stored: Record<string, unknown> = {};
  for (const key of Object.keys(value)) {
    const item = FREE_FORM.has(key) ? value[key] : withoutDefaults(value[key]);
    if (!isDefault(value, key, item)) stored[key] = item;
  }
  return stored;
}

/** A form in which two templates are equal exactly when Kubernetes takes them to be. */
export const asStored = (template: PodTemplate): PodTemplate => withoutDefaults(template) as PodTemplate;
