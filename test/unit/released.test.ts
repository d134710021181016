/**
 * The promise to users of an earlier release: its files render over its folder, with the printed lines. Every name, selector, claim and Secret
 * stays, and clients keep their addresses and logins. Anything else may differ, if it is listed here with its reason.
 */
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { same } from '../../lib/base/json';
import { clustersIn, clusterView, type ClusterView } from '../../lib/kube/reader';
import { plan } from '../../lib/plan';
import { diffObjects, ownObjects } from '../../lib/plan/objects';
import { PACKAGE_VERSION } from '../../lib/spec/package.generated';
import { addPrintedLines } from '../support/printed-lines';
import { documentsIn, objectsUnder, RELEASED, renderAll } from '../support/released';
import { workspace } from '../support/workspace';

type Difference = [where: RegExp, reason: string];

/** How today's objects differ from those of 0.2.0, and so from those of 0.1.0 too. */
const SINCE_0_2_0: Difference[] = [
  [
    /^(Secret|Role|RoleBinding)\/crate-tls-large\S* is new$|-large .*(ssl\.truststore_\w+$|volumes\[keystore\]|config\.json\.certificate\.)/,
    'With cert-manager, the nodes trust their own certificates alone, and converge announces a renewed one.',
  ],
  [/^ConfigMap\/crate-file-\S+ is new$/, 'It records the cluster file, for plan.'],
  [/^ConfigMap\/crate-runtime-\S+ data\./, "The sidecar's code is part of the release."],
  [/^Job\/\S+ metadata\.name$/, 'A Job cannot change, so another pod template gives it another name.'],
  [/^ConfigMap\/crate-tasks-\S+ .*\/warnings$/, "It carries render's warnings to plan."],
  [
    /^ConfigMap\/crate-runtime-\w+\.\w+ is new$|Job\/.*\.volumes\[runtime\]\./,
    "The tasks' code is in parts, so that no ConfigMap grows too large.",
  ],
  [
    /\.(affinity\.podAntiAffinity|topologySpreadConstraints)\b/,
    'Each group spreads by itself, so no host gets a quorum.',
  ],
  [
    /\.env\[CRATE_(POD_HOST|ZONE)\]$|node\.attr\.(host|zone)$| data\.config\.json\.awareness\./,
    "A shard's copies are kept on different hosts and in different zones.",
  ],
  [/^StatefulSet\/.*\.stats\.jobs_log_filter$/, 'Our own polling is kept out of sys.jobs_log.'],
  [/-large .*\.auth\.host_based\.config\.0-/, 'A cluster-wide issuer no longer speaks for our own users.'],
  [/^Service\/crate-smallest spec\.loadBalancerSourceRanges/, 'Every address is written out, since it is no default.'],
  [/^StatefulSet\/.*cloud\.crate\.io\/accept$/, 'Public addresses without TLS have to be accepted.'],
  [/ data\.config\.json\.backup\.keep$/, 'The default keeps by age too.'],
  [/ data\.config\.json\.restore\.(implied|own)$/, 'A clone or a live cluster gets users only if the file asks.'],
  [/ data\.config\.json\.revision$|^Job\/.*\[task\]\.args$/, "They follow the tasks' configuration."],
  [/^CronJob\/crate-backup-.*\.env\[JOB_NAME\]$/, "A Job's name tells a scheduled backup from one by hand."],
  [/^NetworkPolicy\/\S+ spec\.ingress\[2\]\.from/, "The sidecar's port admits only the tasks and sidecar.callers."],
  [/^StatefulSet\/.*\/template-hash$/, 'It follows the pod template.'],
  [
    /^StatefulSet\/.*\/control-tls$|^Role\/crate-tasks-\S+ rules/,
    'A task asks the API server which sidecars speak TLS.',
  ],
  [
    /((istio|linkerd)\.io\/inject|istio\.io\/dataplane-mode)$/,
    "A mesh's proxy would inherit the trust of the loopback.",
  ],
];

/** For each release, how today's objects differ from its objects. A pattern matches `Kind/name path`. */
const DIFFERENCES: Record<string, Difference[]> = {
  '0.2.0': [
    ...SINCE_0_2_0,
    [
      /\[(crate-control|task)\]\.image$/,
      "sidecar.image follows the package's version, by itself or by a printed line.",
    ],
    [/\/rollout-hash$|\.rollout\.marks\./, 'They follow the pod template.'],
    [/cloud\.crate\.io\/(inputs-hash|patches)$/, 'The record of the cluster file has taken their place.'],
    [/\.schedules\[\w+\]\.reads$/, 'A lifecycle pass drops nothing that a roll-up has yet to read.'],
    [/\.statements\[\d+\]\.source\./, 'A statement that skips rows fails.'],
    [/^CronJob\/crate-sql-.*\.env\[JOB_UID\]$/, "A Job with an earlier one's name is another run."],
    [/^CronJob\/\S+ spec\.startingDeadlineSeconds$/, 'A moved schedule must not run twice in a day.'],
  ],
  '0.1.0': [
    ...SINCE_0_2_0,
    [/^ConfigMap\/crate-runtime-large is new$/, "A held group's pods may be from before sidecar.image, and mount it."],
    [/\[(crate|crate-control|task)\]\.image$/, "CRI-O refuses short names, and Alpine's resolver gives up early."],
    [/\[(crate-control|task)\]\.command$/, 'Node does not start with a V8 flag that it has dropped.'],
    [/\[crate-control\]\.resources\.\w+\.memory$/, 'Node runs without the flags that kept it smaller.'],
    [/\[crate\]\.env\[LANG\]$/, 'Without a locale, Java garbles a variable that is not ASCII.'],
    [
      /\[crate\]\.(envFrom\[1\]|env\[CRATE_(INITIAL_MASTERS|CLUSTER_ID|APPROVED_LINE)\])$/,
      'A node takes only named keys from the state ConfigMap, so that no task can choose what it runs.',
    ],
    [/-large .*\.ssl\.resource_poll_interval$/, 'With nodeToNode, all nodes must load a renewed keystore soon.'],
    [/\[crate\]\.lifecycle\.preStop\./, 'A stopping node waits for load balancers to drop it.'],
    [
      /(\[\/etc\/crate\/topology\]|volumes\[crate-topology\]|volumes \(order\))$/,
      'The stop hook reads its pause from that ConfigMap.',
    ],
    [/ data\.CRATE_(STOP_PAUSE|REBUILD_DELAY)$/, 'The times of a stop are kept where a change restarts nothing.'],
    [/(\[\/etc\/crate\/state\]|volumes\[crate-state\])$/, 'The sidecar reports a failed task as a metric.'],
    [
      /\[crate\]\.command$| data\.CRATE_APPROVED_LINE$/,
      'A node takes its disk to a new minor version only once that is approved.',
    ],
    [/\/safe-to-evict$/, 'The Cluster Autoscaler may evict a task, but not a node.'],
    [
      /Job\/.*(istio\.io\/nativeSidecar|linkerd\.io\/proxy-enable-native-sidecar)$/,
      "A mesh's proxy has to end with the task.",
    ],
    [/^CronJob\/\S+ spec\.concurrencyPolicy$/, 'Under Forbid, a Job that never ends would be the last one.'],
    [
      /^Certificate\/\S+ spec\.(commonName|privateKey\.rotationPolicy)$/,
      'Java refuses an empty issuer, and nodes know each other by their key.',
    ],
    [
      /^StatefulSet\/simple .*(required-scc|securityContext\.(runAsUser|runAsGroup|fsGroup)|serviceAccountName)$/,
      'On OpenShift, only user 1000 can enter /crate in the official image.',
    ],
    [
      /^(ServiceAccount|Role|RoleBinding)\/crate-nodes-adopted is new$/,
      'They let the nodes use nonroot-v2, which allows that user.',
    ],
  ],
};

const views = (objects: any[]) =>
  clustersIn(objects).map(({ namespace, name, objects: own }) => clusterView(namespace, name, own));

const pick = (object: any, ...keys: string[]) => Object.fromEntries(keys.map((key) => [key, object?.[key]]));

/** A rule of the policy, but for the entry of the tasks, and with the cluster's own namespace written in one way. */
function withoutTasks({ ports, from }: any, home: string) {
  const peers = from?.filter((peer: any) => peer.podSelector?.matchLabels?.['app.kubernetes.io/component'] !== 'task');
  const atHome = { namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': home } } };
  return { ports, from: peers?.map((peer: any) => (same(peer, atHome) ? { podSelector: {} } : peer)) };
}

/** What no entry of the list can excuse. */
function promised({ namespace, objects, groups, config }: ClusterView) {
  const lasting = (object: any) =>
    ({
      StatefulSet: pick(object.spec, 'selector', 'serviceName', 'volumeClaimTemplates'),
      Service: {
        ...pick(object.spec, 'selector', 'type', 'clusterIP', 'ports'),
        ranges: object.spec?.loadBalancerSourceRanges ?? ['0.0.0.0/0'],
      },
      PodDisruptionBudget: pick(object.spec, 'selector'),
      NetworkPolicy: {
        ...pick(object.spec, 'podSelector'),
        ingress: object.spec?.ingress?.map((rule: any) => withoutTasks(rule, namespace)),
      },
      PodMonitor: pick(object.spec, 'selector'),
      Secret: object,
      Certificate: pick(object.spec, 'secretName', 'dnsNames', 'issuerRef'),
    })[object.kind as string] ?? (/Route|Middleware/.test(object.kind) ? object.spec : 'exists');
  const identity =
    /^(auth\.(?!host_based\.config\.0-)|ssl\.(?!resource_poll|truststore_)|path\.data|blobs\.path|cluster\.name|node\.name|discovery\.|(http|psql)\.port)/;
  return new Map<string, unknown>([
    ...[...objects].filter(([id]) => !id.startsWith('Job/')).map(([id, object]) => [id, lasting(object)] as const),
    ...groups.map(
      ({ name, settings }) =>
        [`group ${name}`, Object.entries(settings).filter(([key]) => identity.test(key))] as const,
    ),
    ['logins', pick(config, 'principals', 'systemPassword')],
    ['token', pick(config?.sql, 'token')],
  ]);
}

test('a version has a record once it is released, and from then on its pods stay as they are', () => {
  expect(readdirSync(RELEASED).includes(PACKAGE_VERSION)).toBe(!PACKAGE_VERSION.endsWith('-dev'));
  expect(Object.keys(DIFFERENCES)).not.toContain(PACKAGE_VERSION);
});

describe.each(readdirSync(RELEASED))('what %s released', (version) => {
  const stored = (name: string) => join(RELEASED, version, name);
  const old = objectsUnder(stored('rendered'));
  // A release that differs from today's had other defaults, and other pods.
  const differs = version in DIFFERENCES;
  let current: any[], pairs: { before: ClusterView; after: ClusterView }[];

  // The others judge the folder that this one writes.
  test('its cluster files render over its folder, with the lines that a first render prints', async () => {
    const { cwd, cli, write, tree } = workspace();
    cpSync(stored('rendered'), join(cwd, 'rendered'), { recursive: true });
    const untouched = tree('rendered');
    const { code, stderr } = await cli('render', stored('clusters.yaml'), '-o', 'rendered');
    expect([code, tree('rendered')]).toEqual([differs ? 2 : 0, untouched]);

    const files = documentsIn(stored('clusters.yaml'));
    for (const file of files) addPrintedLines(file, stderr);
    write('clusters.yaml', files.map((file) => JSON.stringify(file)).join('\n---\n'));
    expect(await cli('render', 'clusters.yaml', '-o', 'rendered')).toMatchObject({ code: 0 });
    current = objectsUnder(join(cwd, 'rendered'));
    expect(plan(current, renderAll(files)).clusters).toEqual([]);
    const rendered = views(current);
    pairs = views(old).map((before) => ({
      before,
      after: rendered.find(({ namespace, name }) => namespace === before.namespace && name === before.name)!,
    }));
  });

  test('names, selectors, claims, Secrets, addresses, clients and logins stay', () => {
    expect(pairs.length).toBeGreaterThan(0);
    for (const { before, after } of pairs) {
      const now = promised(after);
      for (const [what, value] of promised(before)) expect(now.get(what), what).toEqual(value);
    }
  });

  test("no pod is left on that release's image", () => {
    const naming = (objects: any[]) =>
      objects.filter((each) => JSON.stringify(each).includes(`crate-control:${version}"`));
    expect([naming(old).length > 0, naming(current).length > 0]).toEqual([true, !differs]);
  });

  test('every other difference is listed with its reason, and every entry is still true', () => {
    const listed = DIFFERENCES[version] ?? [];
    const found = pairs
      .flatMap(({ before, after }) =>
        diffObjects(ownObjects(before.objects.values()), ownObjects(after.objects.values())),
      )
      .map(({ object, path, after }) => `${object} ${path || (after ? 'is new' : 'is gone')}`);
    expect({
      unlisted: found.filter((difference) => !listed.some(([where]) => where.test(difference))),
      stale: listed.filter(([where]) => !found.some((difference) => where.test(difference))),
    }).toEqual({ unlisted: [], stale: [] });
  });

  test('plan has no finding but what was accepted, and only other pods restart', () => {
    const { clusters } = plan(old, current);
    expect(clusters.flatMap(({ findings }) => findings).filter(({ verdict }) => verdict !== 'accepted')).toEqual([]);
    expect(clusters.flatMap(({ restarts }) => restarts).length > 0).toBe(differs);
  });
});
