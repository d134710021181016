/** The Secrets that tell applications how to connect, and the tasks' right to fill those of other namespaces. */
import type { Connection } from '../../../sidecar/shared/contract';
import { error, shown, warning, type Problem } from '../../base/problem';
import { names, outerMetadata, serviceHost } from '../../kube/names';
import type { KubeObject } from '../../kube/object';
import type { Cluster, Login } from '../../spec/cluster';
import { allow, boundRole } from '../pod/account';
import { certifiedNames, keystoreSecret } from './certificate';
import { credential, emptySecret, userCredential } from './credentials';

/** The Service's full name, unless the certificate has only a shorter one, which every namespace resolves too. */
function defaultHost(cluster: Cluster): string {
  const service = names.service(cluster);
  const [short, full] = [`${service}.${cluster.namespace}`, serviceHost(cluster, service)];
  const certified = certifiedNames(cluster);
  return [full, `${short}.svc`, short].find((host) => certified.includes(host)) ?? full;
}

/** Where an application mounts the `ca.crt` of its connection Secret, unless the file says otherwise. */
export const defaultCaFile = (secret: string): string => `/etc/cratedb/${secret}/ca.crt`;

export function connectionOf(cluster: Cluster, { connection }: Login): Connection | undefined {
  if (!connection) return undefined;
  const { http, postgres } = cluster.ports;
  const { namespace, name, host = defaultHost(cluster) } = connection;
  const { caFile = certifiedNames(cluster).includes(host) ? defaultCaFile(name) : 'none' } = connection;
  return {
    namespace,
    name,
    owner: { namespace: cluster.namespace, name: cluster.name },
    host,
    ports: { http, postgres },
    tls: cluster.ssl && {
      ca: { name: keystoreSecret(cluster).name, key: 'ca.crt' },
      caFile: caFile === 'none' ? undefined : caFile,
    },
  };
}

/** The Secrets come from Git, and empty, because the right to create one cannot be limited to a name. */
export function connectionObjects(cluster: Cluster): KubeObject[] {
  const all = cluster.logins.flatMap(({ connection }) => connection ?? []);
  const elsewhere = [...new Set(all.map(({ namespace }) => namespace))].filter((each) => each !== cluster.namespace);
  return [
    ...all.map(({ name, namespace }) => emptySecret(outerMetadata(cluster, name, namespace))),
    ...elsewhere.flatMap((namespace) => {
      const secrets = all.filter((each) => each.namespace === namespace).map(({ name }) => name);
      const meta = outerMetadata(cluster, names.tasksElsewhere(cluster), namespace);
      return boundRole(cluster, meta, allow(['get', 'patch'], 'secrets', secrets), [names.tasks(cluster)]);
    }),
  ];
}

/** The names of the Secrets that a cluster, this one or another, keeps its own credentials in. */
const CREDENTIAL_NAME = /^(crate-(control|tls|user)|user-system)-/;

/** The Secrets that the file reads, which converge must not write over. */
function secretsInUse(cluster: Cluster): Set<string> {
  const { ssl, groups, storeAuthorities, backup, restore } = cluster;
  const values = [
    ...[ssl?.keystore, ssl?.keystorePassword, ssl?.keystoreKeyPassword, ...storeAuthorities],
    ...groups.flatMap(({ env }) => Object.values(env)),
  ];
  const keys = [
    ...[credential(cluster, 'token'), credential(cluster, 'systemPassword')],
    ...cluster.logins.map((login) => userCredential(cluster, login)),
    ...[backup, restore].flatMap((task) => Object.values(task?.store.options ?? {})),
    ...values.map((value) => (typeof value === 'object' ? value.secretKeyRef : undefined)),
  ];
  const named = keys.flatMap((key) => (typeof key === 'object' ? key.name : []));
  return new Set([...named, ...cluster.pullSecrets, ...cluster.tasks.pullSecrets]);
}

export function* checkConnections(cluster: Cluster): Iterable<Problem> {
  const owners = new Map<string, string>();
  let inUse: Set<string> | undefined;
  for (const login of cluster.logins) {
    const connection = connectionOf(cluster, login);
    if (!connection) continue;
    const { namespace, name, host } = connection;
    const path = [...login.path, 'connectionSecret', 'name'];
    const other = owners.get(`${namespace}/${name}`);
    owners.set(`${namespace}/${name}`, login.user);
    if (namespace !== cluster.namespace && !name.startsWith('crate-'))
      yield error(
        path,
        `${shown(name)} could be someone else's Secret in the namespace ${namespace}, which the tasks would then read and overwrite. Write crate-${name}.`,
      );
    else if (CREDENTIAL_NAME.test(name))
      yield error(
        path,
        `${shown(name)} is named like the Secrets that hold a cluster's credentials. Choose another name.`,
      );
    else if (other) yield error(path, `is also the connection Secret of ${shown(other)}. Give each user its own.`);
    else if (namespace === cluster.namespace && (inUse ??= secretsInUse(cluster)).has(name))
      yield error(
        path,
        `${shown(name)} is a Secret that this file reads, and would be overwritten. Choose another name.`,
      );
    if (cluster.ssl?.certManager && !certifiedNames(cluster).includes(host))
      yield warning(
        [...login.path, 'connectionSecret'],
        `gives the host ${host}, which is not in the certificate, so clients that check the name are refused. Add it to ssl.certManager.dnsNames, or set host here to ${certifiedNames(cluster)[0]}.`,
      );
  }
}
