/** The Kubernetes that test/lab/with-lab gives a test: the lab, or the user's own in TEST_KUBECONFIG. */
import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe } from 'vitest';
import { compareVersions } from '../../../sidecar/shared/version';
import { attempt, ROOT, run, until, type Options } from '../../support/process';

/** Traefik, as the outside clients reach it. */
export const TRAEFIK = '192.0.2.254';
export const HOSTS = ['node-a', 'node-b', 'node-c'];
/** The address of the tests' own process, as the lab's pods reach it. */
export const HOST = '10.244.0.1';
export const CRDS = process.env.LAB_CRDS ?? '';

export const IN_LAB = Boolean(process.env.IN_LAB);
export const OWN_CLUSTER = !IN_LAB && Boolean(process.env.TEST_KUBECONFIG);

const { CRATEDB_DISTS: dists, CRATEDB_VERSIONS: pulled = '' } = process.env;
const unpacked = dists ? readdirSync(dists).filter((name) => existsSync(join(dists, name, 'bin/crate'))) : [];
const versions = OWN_CLUSTER ? pulled.split(/[\s,]+/) : unpacked.map((name) => name.replace(/^crate-/, ''));

/** The newest release at hand of that line, or the empty text. */
export const releaseOf = (line: string) =>
  versions
    .filter((version) => version.startsWith(`${line}.`))
    .sort(compareVersions)
    .at(-1) ?? '';

/** The CrateDB releases at hand, of the two tested lines. */
export const CURRENT = releaseOf('6.4');
export const PREVIOUS = releaseOf('6.3');

export const onPath = (program: string) =>
  (process.env.PATH ?? '').split(':').some((folder) => existsSync(join(folder, program)));

/**
 * A suite for any Kubernetes. It keeps to namespaces of its own, and reaches them only through the API server.
 * Without what `needs` names, it skips and says what is missing.
 */
export function portableSuite(title: string, needs: Record<string, unknown>, body: () => void) {
  const missing = Object.entries({ 'a Kubernetes': IN_LAB || OWN_CLUSTER, ...needs }).flatMap(([name, present]) =>
    present ? [] : name,
  );
  if (missing.length > 0) process.stderr.write(`SKIPPED "${title}": needs ${missing.join(', ')}\n`);
  describe.skipIf(missing.length > 0)(title, body);
}

/** A suite that acts on hosts, on cluster-wide objects or from the lab's network, and so runs in the lab only. */
export const suite: typeof portableSuite = (title, needs, body) =>
  portableSuite(title, { 'the lab': IN_LAB, ...needs }, body);

const SOURCE = OWN_CLUSTER ? 'CRATEDB_VERSIONS' : 'CRATEDB_DISTS';
export const withLines = (...lines: string[]) =>
  Object.fromEntries(lines.map((line) => [`CrateDB ${line} in ${SOURCE}`, releaseOf(line)]));
export const CRATEDB = withLines('6.4');
export const BOTH_LINES = withLines('6.4', '6.3');

/** `lab host NAME …`: runs a program on a host, switches it off or on, or cuts it off from the others. */
export const host = (name: string, ...args: string[]) => run(join(ROOT, 'test/lab/lab'), ['host', name, ...args]);

export const kubectl = (args: string[], options?: Options) => run('kubectl', args, options);

export const asList = (items: readonly object[]) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });

export const applyObjects = (objects: readonly object[], ...flags: string[]) =>
  kubectl(['apply', '-f', '-', ...flags], { input: asList(objects) });

export async function installCrds(...paths: string[]) {
  const files = paths.flatMap((path) => ['-f', resolve(CRDS, path)]);
  await kubectl(['apply', '--server-side', '--force-conflicts', ...files]);
  // kubectl fails on a CRD that has no conditions yet.
  await until('the CRDs', () => kubectl(['wait', '--for=condition=Established', ...files]));
}

/** A namespace that enforces Pod Security `restricted`, unless told otherwise. */
export async function createNamespace(name: string, level = 'restricted') {
  await applyObjects([
    {
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name, labels: { 'pod-security.kubernetes.io/enforce': level } },
    },
  ]);
}

/** Frees the lab quickly. Tests of orderly deletion delete the namespace themselves. */
export async function dropNamespace(name: string) {
  await attempt('kubectl', ['-n', name, 'delete', 'statefulsets,cronjobs,jobs', '--all', '--cascade=orphan']);
  await attempt('kubectl', ['-n', name, 'delete', 'pods', '--all', '--grace-period=1', '--wait=false']);
  await kubectl(['delete', 'namespace', name, '--ignore-not-found', '--wait=false']);
}

/** Runs a program on one of the outside hosts, 192.0.2.1 to .3. */
export const fromClient = (client: number, program: string, args: string[], options?: Options) =>
  attempt('nsenter', [`--net=/run/netns/client${client}`, program, ...args], options);
