/** CrateDB's voting configuration, which SQL does not show. The elected master logs it at each change of the cluster's state. */
import { until } from '../../support/process';
import type { Database } from '../support/database';
import { masterPod } from '../support/observe';

const LOGGER = '"logger.org.elasticsearch.cluster.coordination.Reconfigurator"';

/** The names of the nodes that have a vote. One that is not in the cluster shows as its id. */
export async function voters(db: Database): Promise<string[]> {
  const pod = await masterPod(db);
  const logged = async () => [
    ...(await db.kubectl('logs', pod)).matchAll(/reconfiguring VotingConfiguration\{(.*?)\}/g),
  ];
  const { length } = await logged();
  await db.sql(`SET GLOBAL TRANSIENT ${LOGGER} = 'TRACE'`);
  const ids = await until('the voting configuration', async () => (await logged()).slice(length).at(-1)?.[1], 30);
  await db.sql(`SET GLOBAL TRANSIENT ${LOGGER} = 'INFO'`);
  const names = Object.fromEntries(await db.sql('SELECT id, name FROM sys.nodes'));
  return ids
    .split(',')
    .map((id): string => names[id] ?? id)
    .sort();
}

export const three = (prefix: string) => [0, 1, 2].map((ordinal) => `${prefix}-${ordinal}`);

/** Waits until a task's record has these words. */
export const reports = (db: Database, task: 'converge' | 'rollout', words: RegExp) =>
  until(`${task} to report ${words}`, async () => words.test((await db.record(`last-${task}`)).message), 420);
