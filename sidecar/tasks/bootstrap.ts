/** The steps that make a new cluster usable. */
import { randomBytes } from 'node:crypto';
import { CLUSTER_ID_KEY, TOPOLOGY } from '../contract';
import { log } from '../log';
import { CODES, unless } from '../sql';
import type { Context, Session } from './step';

/** Fills each generated Secret that is empty. Of two runs at once, the API lets one win. */
export async function fillSecrets({ config, kube }: Context): Promise<void> {
  for (const { name, key, generated } of [
    ...(config.sql.via === 'sidecar' ? [config.sql.token] : []),
    config.systemPassword,
  ]) {
    if (!generated) continue;
    const { metadata, data } = await kube.get('Secret', name);
    if (data?.[key]) continue;
    const value = Buffer.from(randomBytes(24).toString('hex')).toString('base64');
    await kube.patch('Secret', name, {
      metadata: { resourceVersion: metadata.resourceVersion },
      data: { [key]: value },
    });
    log.info(`Filled the Secret ${name}.`);
  }
}

/** From now on a node with a blank disk can only join, never found a second cluster. */
export async function endBootstrapping({ config, kube, clusterId }: Session): Promise<void> {
  const { data } = await kube.get('ConfigMap', config.stateConfigMap);
  if (data?.[CLUSTER_ID_KEY] === clusterId && data[TOPOLOGY.initialMasters] === '') return;
  await kube.patch('ConfigMap', config.stateConfigMap, {
    data: { [TOPOLOGY.initialMasters]: '', [CLUSTER_ID_KEY]: clusterId },
  });
  log.info(`The cluster ${clusterId} has formed, and bootstrapping is off.`);
}

/** CrateDB does not show a password, so it is set on every run. */
export async function convergeSystemUser({ config, kube, sql }: Session): Promise<void> {
  const password = await kube.secret(config.systemPassword);
  await sql('CREATE USER "system"').catch(unless(CODES.roleExists));
  await sql('GRANT ALL PRIVILEGES TO "system"');
  await sql('ALTER USER "system" SET (password = ?)', [password]);
}
