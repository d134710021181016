/** The steps that make a new cluster usable. */
import { CLUSTER_ID_KEY, TOPOLOGY } from '../../shared/contract';
import { log } from '../../shared/log';
import { CODES, unless } from '../../shared/sql';
import { Attempts } from '../../shared/step-error';
import type { Context, Session } from '../runtime/context';
import { generate } from './generate';
import { Passwords } from './passwords';

/** Fills each generated Secret that is empty. */
export async function fillSecrets(context: Context): Promise<void> {
  const { sql, systemPassword } = context.config;
  const attempts = new Attempts();
  for (const secret of [...(sql.via === 'sidecar' ? [sql.token] : []), systemPassword])
    if (secret.generated) await attempts.run(() => generate(context, secret));
  attempts.finish();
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

export async function convergeSystemUser(session: Session): Promise<void> {
  const { config, kube, sql } = session;
  // A cluster with this user no longer counts as blank, so it is not created before it can have a password.
  await kube.secret(config.systemPassword);
  await sql('CREATE USER "system"').catch(unless(CODES.roleExists));
  const attempts = new Attempts();
  await attempts.run(() => sql('GRANT ALL PRIVILEGES TO "system"'));
  await attempts.run(async () => (await Passwords.read(session)).set('system', config.systemPassword));
  attempts.finish();
}
