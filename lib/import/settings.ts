/** Settings and variables. Only what is known to be harmless is copied; the rest is named, never quoted. */
import type { Container } from '../kube/object';
import type { DataGroup } from '../spec/props.generated';
import { doubtAbout, ownedSetting } from '../spec/settings';
import { launchSettings } from './launch';
import { unlessEmpty, type Remarks } from './source';

export const LOOKS_SECRET = /passw|secret|token|credential|[._-]key\b/i;
/** A rule could trust a client; the others need files, volumes or node attributes that do not carry over. */
const TIED_TO_THE_OLD_POD = /^(auth|ssl|path)\.|\.awareness\./;
/** These become fields of the cluster file. */
const CONVERTED = new Set(['cluster.name', 'path.data', 'blobs.path']);

export function importSettings(
  container: Container,
  version: string,
  { errors, warnings }: Remarks,
): Record<string, string> | undefined {
  const all = launchSettings(container);
  if (['node.master', 'node.data'].some((role) => all.has(role) && all.get(role) !== 'true'))
    errors.push(
      'Its nodes have only one role, so the cluster spans several StatefulSets. Move the data by a snapshot instead.',
    );
  if ([...all].some(([name, value]) => /^ssl\.\w+\.enabled$/.test(name) && value !== 'false'))
    warnings.push('It serves TLS, and this file does NOT. Add spec.cluster.ssl before you apply it.');

  const copied: [string, string][] = [];
  const left: string[] = [];
  const replaced: string[] = [];
  for (const [name, value] of all) {
    if (CONVERTED.has(name)) continue;
    const tied = TIED_TO_THE_OLD_POD.test(name);
    if (ownedSetting(name) && !tied) replaced.push(name);
    else if (tied || !value || value.includes('@') || LOOKS_SECRET.test(name) || doubtAbout(name, version))
      left.push(name);
    else copied.push([name, value]);
  }
  if (left.length > 0) warnings.push(`These settings are not copied: ${left.join(', ')}. Add those that you need.`);
  if (replaced.length > 0) warnings.push(`The renderer decides these settings from now on: ${replaced.join(', ')}.`);
  return unlessEmpty(copied);
}

/** References to Secrets are copied. Any literal value might be a secret, so none is. */
export function importVariables({ env = [] }: Container): DataGroup['env'] {
  const references = env.flatMap(({ name, valueFrom }) => {
    const { name: secret, key } = valueFrom?.secretKeyRef ?? {};
    return secret && key && !/^(CRATE|KEYSTORE|POD)_/.test(name)
      ? [[name, { secretKeyRef: { name: secret, key } }] as const]
      : [];
  });
  return unlessEmpty(references);
}
