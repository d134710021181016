/**
 * What a change to each field of the cluster file does to a running cluster, at worst. A test fails for a field that is
 * missing here, and another changes every field and compares the plan with this. docs/changes.md is made from it.
 */

/** In rising order. `harmless` restarts no node and gives no finding. */
export const EFFECTS = ['harmless', 'restarts', 'warns', 'refused'] as const;

export class Declared {
  constructor(
    readonly effect: (typeof EFFECTS)[number],
    /** When or why, for the manual. */
    readonly note?: string,
    /** A pattern of what the plan calls the field, if not by its own name. False for one that changes no object by itself. */
    readonly shownAs?: string | false,
  ) {}
}

/** The tree of the schema. A list has the fields of its items. */
export interface Declarations {
  readonly [field: string]: Declared | Declarations;
}

const harmless = (note?: string, shownAs?: string): Declared => new Declared('harmless', note, shownAs);
const restarts = (note?: string, shownAs?: string): Declared => new Declared('restarts', note, shownAs);
const warns = (note: string, shownAs?: string): Declared => new Declared('warns', note, shownAs);
const refused = (note: string, shownAs?: string): Declared => new Declared('refused', note, shownAs);
const unused = new Declared('harmless', 'It reaches no object.', false);

const each = (fields: string, declared: Declared): Declarations =>
  Object.fromEntries(fields.split(' ').map((field) => [field, declared]));

const heap = (shownAs?: string): Declared =>
  warns('The group restarts. It warns when the heap falls below half.', shownAs);
const tooLittle = (shownAs?: string): Declared =>
  warns('The group restarts. It warns below a quarter of a core.', shownAs);
const fixedDisk = refused('Kubernetes does not update claim templates.');

const group: Declarations = {
  replicas: refused('More is harmless. Fewer needs a drain first, and has to keep the quorum.'),
  hold: restarts('Setting it is harmless. Removing it restarts a group that has missed a change.'),
  restart: restarts(),
  resources: {
    requests: { cpu: restarts(), memory: heap() },
    limits: { cpu: tooLittle(), memory: heap() },
    heap: heap(),
    heapRatio: heap('heap'),
    cpus: tooLittle('cpu'),
    memory: heap(),
    disk: {
      ...each('size count storageClass labels annotations', fixedDisk),
      growTo: refused('Raising it is harmless. Disks cannot shrink.'),
    },
  },
  zone: refused('Most disks cannot leave their zone. A first zone warns.'),
  nodepool: restarts(),
  labels: restarts(),
  annotations: restarts(),
  settings: warns('The group restarts. A trust rule, or a setting that stops writes or recovery, warns.', 'setting'),
  javaOptions: warns('The group restarts. A port for a debugger or JMX warns.'),
  env: restarts(),
  podTemplate: refused('The group restarts. Access to the host warns, and another place for the data is refused.'),
};

const otherPlace = refused('The earlier snapshots stay behind in the old place.');
const schedule: Declarations = {
  cron: refused('It is refused when the backups would reach less far back, and warns when they become rare.'),
  keep: refused('Keeping less deletes snapshots.'),
  timeZone: harmless(),
  basePath: otherPlace,
};

const authority = (declared: Declared): Declarations => ({
  secretKeyRef: declared,
  configMapKeyRef: each('name key', declared),
});
const storeAuthority = authority(restarts('The nodes mount it. Removing it warns.', 'ca'));

const restore = warns('Another request runs a restore into the live cluster.');
const grants: Declarations = each(
  'privileges schema table view',
  warns('ALL or AL on the cluster warns.', 'grants|gains|loses'),
);
const newPassword = warns('Clients with the old password may be cut off.');
const cutOff = warns('Clients that connect as before are cut off.');
const certificate = warns('Clients get another certificate.');
const keystore = warns('The nodes restart, and clients get another certificate.');
const tokens = warns('Other tokens are accepted.');

const source = (declared: Declared, reference: Declared): Declarations => ({
  secretKeyRef: reference,
  externalSecret: { secretStoreRef: each('name kind', declared), remoteRef: each('key property version', declared) },
  sealedSecret: { encryptedData: harmless('It shows only as changed.') },
});

const renamed = refused('It makes another cluster, and removes this one.', 'remove');

export const FIELD_EFFECTS: Declarations = {
  apiVersion: unused,
  kind: unused,
  metadata: {
    name: renamed,
    namespace: renamed,
    environment: refused('The rendered folder moves. A first environment only warns, if the backups keep their path.'),
    labels: harmless(),
    annotations: harmless(),
  },
  spec: {
    cluster: {
      version: refused(
        'The nodes restart. A downgrade, a skipped minor version or a release that loses data is refused.',
      ),
      name: refused('A restarted node could not join the others.'),
      imageRegistry: warns('The nodes restart. It warns of a name that has nothing of CrateDB in it.'),
      imagePullSecrets: warns('The nodes restart. Removing the last one warns.'),
      domain: warns('The nodes restart, and look for each other under that domain.'),
      memoryMapping: warns('The nodes restart. `sysctl` adds a privileged container, which warns.'),
      stopGracePeriodSeconds: warns('The nodes restart. It warns below two minutes.'),
      stopPauseSeconds: warns('It warns when a balancer would not have time to drop a node.'),
      rebuildDelaySeconds: warns('It warns above two hours.'),
      restart: restarts(),
      zoneAwareness: warns('The nodes restart. Switching it off warns.'),
      settings: warns(
        'Those of crate.yml restart the nodes. A trust rule, or a setting that stops writes or recovery, warns.',
        'setting',
      ),
      jwt: each('issuer audience', warns('The nodes restart, and accept other tokens.')),
      restoreSnapshot: {
        ...each('snapshot type tables sections', restore),
        ca: storeAuthority,
        claimName: restarts('The nodes mount it.'),
        partitions: { table_ident: restore, columns: each('name value', restore) },
        ...each(
          'backupProvider basePath bucket accessKeyId secretAccessKey region endpointUrl accountName accountKey container',
          harmless(),
        ),
      },
      license: unused,
      exposure: warns('The old address goes, or the cluster becomes public.'),
      externalDNS: warns('A first name is harmless. Otherwise clients that use the old one are cut off.'),
      allowedCIDRs: warns('It warns when any address can connect.'),
      service: {
        annotations: warns('It warns when the balancer is replaced or becomes public.'),
        name: cutOff,
        discoveryName: refused('The nodes restart. It is refused while a group is held.'),
        type: warns('The old address goes, or the cluster becomes public.', 'exposure|type'),
        loadBalancerClass: refused('Kubernetes does not update it.'),
      },
      traefik: {
        entryPoints: each('http postgres', cutOff),
        ingressClass: cutOff,
        terminateTls: each('secretName certResolver', certificate),
      },
      gateway: {
        ...each('name namespace', cutOff),
        http: each('listener kind', cutOff),
        postgres: each('listener kind', cutOff),
        tcpRouteVersion: harmless(),
      },
      ssl: {
        certManager: {
          issuerRef: each('name kind group', certificate),
          dnsNames: warns('It warns when a name goes.'),
          ...each('duration renewBefore', harmless()),
        },
        ...each('keystore keystorePassword keystoreKeyPassword', keystore),
        allowPlaintext: warns('The nodes restart, and begin or cease to accept plaintext.'),
        nodeToNode: refused('It needs a suspended cluster.'),
      },
    },
    nodes: {
      master: group,
      data: {
        name: refused('It makes another group, and removes this one.', 'group'),
        drain: refused('Shards move. It is refused while the cluster is suspended.'),
        adopt: {
          statefulSet: refused('It makes another group, and removes this one.', 'StatefulSet'),
          claimTemplate: fixedDisk,
          ...each('dataPath blobsPath', refused('The nodes would not find their data.')),
        },
        ...group,
      },
    },
    platform: warns('OpenShift restarts the nodes. It warns when the load balancer is replaced.'),
    openshift: { scc: warns('The nodes restart, as another user.') },
    suspended: warns('All nodes stop, and the address goes.'),
    accept: warns('A new id that names nothing warns.'),
    rollout: refused(
      'Switching restarts nothing. `supervised` warns of its new right, and leaving it with several groups is refused.',
    ),
    rolloutWindow: each('cron duration timeZone', harmless()),
    createNamespace: harmless(),
    networkPolicy: warns(
      'Without it, any pod can reach port 4300. It also warns when a client goes, and when `clients` comes or goes.',
    ),
    ports: { ...each('http postgres', cutOff), prometheus: restarts(), jmx: unused, exporter: unused },
    sidecar: {
      enabled: warns('The nodes restart. Without it, nothing paces a restart.'),
      image: warns('The nodes restart. A moving tag warns.'),
      nodeImage: warns('The nodes restart. A moving tag warns.'),
      resources: { requests: each('cpu memory', restarts()), limits: each('cpu memory', restarts()) },
    },
    tasks: {
      periodic: warns('Without it, a rotated password waits for the next commit.'),
      cron: warns('It warns when the converge runs less than hourly.'),
      ...each('lifecycleCron timeZone nodeSelector tolerations', harmless()),
      imagePullSecrets: warns('Removing the last one warns.'),
      resources: { requests: each('cpu memory', harmless()), limits: each('cpu memory', harmless()) },
      podTemplate: warns('Access to the host warns.'),
    },
    secrets: { token: source(harmless(), restarts()), systemPassword: source(newPassword, newPassword) },
    users: {
      name: warns('The user of the old name is dropped.', 'user'),
      password: {
        ...source(newPassword, newPassword),
        sealedSecret: { encryptedData: newPassword },
        generate: new Declared('warns', 'It takes the place of another source, so the password may change.', false),
        rotate: warns('A new text makes another password, which running pods have to read. Removing it does nothing.'),
      },
      connectionSecret: {
        name: warns('The old Secret goes.', 'connectionSecret'),
        namespace: warns('The old Secret goes. A namespace that gets its first login warns too.', 'connectionSecret'),
        host: warns('Running pods have to read the Secret again.'),
      },
      jwt: each('issuer username audience', tokens),
      grants,
      roles: warns('ALL or AL on the cluster warns. A new user with roles and no grants is refused.'),
    },
    roles: {
      name: warns('ALL or AL on the cluster warns.', 'role'),
      grants,
      roles: warns('ALL or AL on the cluster warns.'),
    },
    backups: {
      ifLost: harmless(),
      skipBlobTables: harmless(),
      aws: {
        ...each('bucket endpointUrl', otherPlace),
        accessKeyId: warns('Removing it, or naming another key of the Secret, warns.'),
        secretAccessKey: harmless('Removing it, or naming another key of the Secret, warns.'),
        region: warns('The store may no longer be found.'),
        ca: storeAuthority,
        ...schedule,
      },
      azure_blob: {
        ...each('accountName container endpointUrl', otherPlace),
        accountKey: harmless(),
        region: unused,
        ca: storeAuthority,
        ...schedule,
      },
      gcs: {
        ...each('bucket endpointUrl', otherPlace),
        ...each(
          'projectId clientId clientEmail privateKeyId',
          warns('Leaving a Secret, or naming another of its keys, warns.'),
        ),
        privateKey: harmless(),
        ca: storeAuthority,
        ...schedule,
      },
      drill: {
        cron: warns('It warns when drills come less than half as often, and less than daily.'),
        timeZone: harmless(),
        queries: warns('Changing or removing one warns.'),
        tables: warns('Restoring fewer warns.'),
        resources: {
          requests: each('cpu memory', harmless()),
          limits: each('cpu memory', harmless()),
          heap: harmless(),
          disk: each('size storageClass', harmless()),
        },
        timeoutMinutes: harmless(),
        credentials: each(
          'accessKeyId secretAccessKey accountKey clientId clientEmail privateKeyId privateKey',
          harmless(),
        ),
        podTemplate: warns('Access to the host warns.'),
      },
      volume: {
        claimName: refused('The nodes restart, and the earlier snapshots stay behind.'),
        size: refused('More is harmless, if the class can expand. A claim cannot shrink.'),
        storageClass: refused('Kubernetes does not update it.'),
        ...schedule,
      },
    },
    migrations: {
      path: new Declared(
        'harmless',
        'It only says where the files are. What counts is their content, as for `files`.',
        false,
      ),
      files: refused(
        'A new last file is harmless, unless it can destroy data. Changing or removing a merged one is refused.',
      ),
      baseline: warns('It decides which files run on tables that have no ledger.'),
      resolve: each('id as', warns('A statement is skipped, or sent again.')),
    },
    schedules: {
      name: harmless('It counts as a new schedule.', 'schedule'),
      ...each('cron timeZone', harmless()),
      sql: refused('A statement that can destroy data is refused. One that replaces rows of the same key warns.'),
    },
    lifecycle: {
      table: refused('Another table gets the rule, and so its drop.'),
      column: refused('It is refused if the rule drops.'),
      dryRun: refused('Its end is refused if the rule drops.'),
      steps: {
        after: refused('A shorter age of the drop is refused.'),
        moveTo: warns('Shards move. Removing the last one warns, since they stay pinned.'),
        replicas: warns('It warns of 0.'),
        optimize: harmless(),
        drop: refused('A new one is refused.'),
        archive: refused('Its end is refused.'),
      },
    },
    monitoring: {
      ...each('podMonitor alerts', warns('Switching it off warns.')),
      ...each('namespace labels', warns('Prometheus may no longer reach or select the cluster.')),
      backupMaxAgeHours: warns('It warns when the alert would come days later.'),
      dashboard: harmless(),
    },
    extraObjects: refused(
      'Each value is shown. Another way to the nodes warns, and a change that Kubernetes rejects is refused.',
      'extra object',
    ),
    patches: {
      ...each(
        'kind name',
        harmless('The patch goes to other objects, and counts as a change of `patch` in each.', 'patches'),
      ),
      patch: refused('The patched objects are judged like all others. A patch of the pods restarts them.', 'patches'),
    },
    grandCentral: {
      jwkUrl: warns('The nodes restart, and accept other tokens.', 'jwt.issuer'),
      ...each('backendEnabled backendImage apiUrl exposure', unused),
    },
  },
};

/** Each declared field, by its path with dots. */
export function declaredFields(tree = FIELD_EFFECTS, prefix = ''): [path: string, declared: Declared][] {
  return Object.entries(tree).flatMap(([field, inner]): [string, Declared][] =>
    inner instanceof Declared ? [[prefix + field, inner]] : declaredFields(inner, `${prefix}${field}.`),
  );
}
