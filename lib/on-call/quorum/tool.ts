/** The Job that runs CrateDB's offline tool on the disks of one stopped node. */
import { compareVersions } from '../../../sidecar/shared/version';
import { commonLabels, LABELS } from '../../kube/names';
import type { Container } from '../../kube/object';
import { crateContainerOf, groupView, settingsOf, type StatefulSet } from '../../kube/reader';
import type { Call } from '../call';
import { runJob } from '../job';

/** The Java in CrateDB's image has no compiler. CRI-O refuses a name without a registry, and 6.5 is built for Java 26. */
const jdkImageFor = (version = '0'): string =>
  `docker.io/library/eclipse-temurin:${compareVersions(version, '6.5.0') < 0 ? 25 : 26}-jdk`;

/** The component of these Jobs and their pods, which no Service or budget may count as nodes. */
export const REPAIR = 'repair';

/**
 * CrateDB's `crate-node`, told how to read users: since 5.10 it stops with "Unknown NamedWriteable" on a cluster that has
 * any. It gains the command `inspect`, which only reads, and prints lines that start with `disk`.
 */
const PROGRAM = `
import java.nio.file.*;
import java.util.*;
import org.elasticsearch.cluster.coordination.*;
import org.elasticsearch.common.io.stream.NamedWriteableRegistry;
import org.elasticsearch.common.settings.Settings;
import org.elasticsearch.gateway.PersistedClusterStateService;

class Tool extends DetachClusterCommand {
  public static void main(String[] args) throws Exception {
    org.elasticsearch.common.logging.LogConfigurator.configureWithoutConfig(Settings.EMPTY);
    try {
      var known = ElasticsearchNodeCommand.class.getDeclaredField("NAMED_WRITABLE_CONTENT_REGISTRY");
      known.setAccessible(true);
      var kinds = new ArrayList<>(io.crate.metadata.MetadataModule.getNamedWriteables());
      kinds.addAll(org.elasticsearch.cluster.ClusterModule.getNamedWriteables());
      kinds.addAll(org.elasticsearch.indices.IndicesModule.getNamedWriteables());
      var readers = NamedWriteableRegistry.class.getDeclaredField("registry");
      readers.setAccessible(true);
      readers.set(known.get(null), readers.get(new NamedWriteableRegistry(kinds)));
    } catch (NoSuchFieldException before510) {
    }
    if (args[0].equals("inspect")) inspect(args[1].split(","));
    else NodeToolCli.main(new String[] {args[0], "-Cpath.home=/work", "-Cpath.conf=/work", "-Cpath.data=" + args[1]});
  }

  static void inspect(String[] folders) throws Exception {
    var paths = Arrays.stream(folders).map(each -> Path.of(each, "nodes", "0")).filter(Files::exists).toArray(Path[]::new);
    if (paths.length > 0 && PersistedClusterStateService.nodeMetadata(paths) != null) {
      var service = createPersistedClusterStateService(Settings.EMPTY, paths);
      var state = service.loadBestOnDiskState();
      var metadata = state.metadata;
      say("node", service.getNodeId());
      if (metadata.clusterUUIDCommitted()) say("cluster", metadata.clusterUUID());
      say("state", metadata.coordinationMetadata().term(), state.lastAcceptedVersion);
      for (var voter : metadata.coordinationMetadata().getLastCommittedConfiguration().getNodeIds()) say("voter", voter);
      // Its accessor has another name from 6.5 on.
      var name = org.elasticsearch.index.Index.class.getDeclaredField("name");
      name.setAccessible(true);
      for (var index : metadata) {
        var held = new TreeSet<String>();
        for (var path : paths)
          for (int shard = 0; shard < index.getNumberOfShards(); shard++)
            if (Files.isDirectory(path.resolve("indices/" + index.getIndexUUID() + "/" + shard + "/index"))) held.add("" + shard);
        say("index", index.getIndexUUID(), index.getNumberOfShards(), "[" + String.join(",", held) + "]", name.get(index.getIndex()));
      }
    }
    say("end");
  }

  static void say(Object... words) {
    System.out.println("disk " + String.join(" ", Arrays.stream(words).map(String::valueOf).toList()));
  }
}`;

const SCRIPT = `printf %s "$PROGRAM" >Tool.java && echo y | java -XX:MaxRAMPercentage=50 -XX:TieredStopAtLevel=1 -Dstdout.encoding=UTF-8 -cp 'lib/*' Tool.java "$@"`;

/** A stopped node. */
export interface Node {
  readonly pod: string;
  readonly set: StatefulSet;
}

export interface ToolOptions {
  /** By default, one that suits the node's release. */
  readonly jdkImage?: string;
  readonly seconds: number;
}

export type ToolCommand = 'inspect' | 'unsafe-bootstrap' | 'detach-cluster';

export const claimsOf = ({ pod, set }: Node): { volume: string; claim: string }[] =>
  groupView(set).claims.map(({ metadata }) => ({ volume: metadata.name, claim: `${metadata.name}-${pod}` }));

/** It runs as the node would, and where the node could, so that it may read and write the same files. */
function podSpec(
  node: Node,
  command: ToolCommand,
  jdkImage = jdkImageFor(groupView(node.set).version),
): NonNullable<StatefulSet['spec']['template']['spec']> {
  const { template } = node.set.spec;
  const { serviceAccountName, securityContext, imagePullSecrets, nodeSelector, tolerations, affinity } = template.spec!;
  const crate = crateContainerOf(template)!;
  const claims = claimsOf(node);
  const disks = (crate.volumeMounts ?? []).filter(({ name }) => claims.some(({ volume }) => volume === name));
  const work = [
    { name: 'repair-work', mountPath: '/work' },
    { name: 'repair-tmp', mountPath: '/tmp' },
  ];
  const common: Omit<Container, 'name'> = {
    securityContext: crate.securityContext,
    resources: crate.resources,
    terminationMessagePolicy: 'FallbackToLogsOnError',
  };
  return {
    serviceAccountName,
    securityContext,
    imagePullSecrets,
    nodeSelector,
    tolerations,
    affinity: affinity?.nodeAffinity && { nodeAffinity: affinity.nodeAffinity },
    restartPolicy: 'Never',
    automountServiceAccountToken: false,
    enableServiceLinks: false,
    // As process 1, the shell ignores the request to stop. The tool's one write is atomic.
    terminationGracePeriodSeconds: 1,
    initContainers: [
      { ...common, name: 'jars', image: crate.image, command: ['cp', '-r', '/crate/lib', '/work'], volumeMounts: work },
    ],
    containers: [
      {
        ...common,
        name: REPAIR,
        image: jdkImage,
        workingDir: '/work',
        command: ['sh', '-c', SCRIPT, 'sh', command, JSON.parse(settingsOf(template)['path.data']!) as string],
        env: [{ name: 'PROGRAM', value: PROGRAM }],
        volumeMounts: [...work, ...disks],
      },
    ],
    volumes: [
      ...work.map(({ name }) => ({ name, emptyDir: {} })),
      ...claims.map(({ volume, claim }) => ({ name: volume, persistentVolumeClaim: { claimName: claim } })),
    ],
  };
}

/** Gives the tool's output. */
export async function runTool(
  call: Call,
  node: Node,
  command: ToolCommand,
  { jdkImage, seconds }: ToolOptions,
): Promise<{ succeeded: boolean; log: readonly string[] }> {
  const labels = { ...commonLabels(call), [LABELS.component]: REPAIR };
  const scc = node.set.spec.template.metadata?.annotations?.['openshift.io/required-scc'];
  const annotations = scc ? { 'openshift.io/required-scc': scc } : undefined;
  return runJob(call, {
    prefix: `crate-repair-${call.name}`,
    labels,
    spec: { backoffLimit: 0, template: { metadata: { labels, annotations }, spec: podSpec(node, command, jdkImage) } },
    container: REPAIR,
    // One that was killed says nothing about the disk.
    isFinal: (code) => code < 128,
    seconds,
    holdsDisk: true,
  });
}

/** The line of a failed run that says why. */
export const complaintIn = (log: readonly string[]): string =>
  (log.findLast((line) => /^\S.*(Exception|Error|error|ERROR)\b/.test(line)) ?? log.at(-1) ?? 'no output').trim();
