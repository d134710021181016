/** What comes of a change on a cluster that has rows. Nothing here uses the logic of `rehearse`. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { TaskRecord } from '../../../sidecar/shared/contract';
import { messageOf } from '../../../sidecar/shared/log';
import { quoted } from '../../../sidecar/shared/sql';
import { Story } from '../../recorded/support/story';
import type { Question } from '../../recorded/support/tape';
import { HOUR } from '../file';
import type { Node } from '../nodes';
import type { Change } from '.';

/** A task that has said the same so often is taken not to get further. */
const MOST_IDLE_PASSES = 4;

let runs = 0;

function storyOn({ cluster }: Node) {
  const ask = ({ as, stmt, args = [] }: Question, seconds: number) => {
    // Hashing passwords would take a third of the run.
    if (stmt.endsWith('(password = ?)')) args = [null];
    if (as) return cluster.postAs(JSON.stringify({ as, report: { stmt, args } }), seconds);
    return cluster.post(JSON.stringify({ stmt, args }), seconds);
  };
  const db = new Story({ ask, check: () => undefined, close: () => undefined });
  // The node's log of statements outlasts a wipe, and a statement is known there by its time.
  db.now = Date.now() + ++runs * HOUR;
  return db;
}

function untilIdle(node: Node) {
  let [idle, told] = [0, ''];
  const between = async (record?: TaskRecord) => {
    await sleep(100);
    await node.settle();
    [idle, told] = [record?.message === told ? idle + 1 : 0, record?.message ?? ''];
    return idle >= MOST_IDLE_PASSES;
  };
  return { between };
}

/** The first thing that goes wrong: in converge, a view, a query of the drill, a schedule or the lifecycle pass. */
export async function failureOf(node: Node, { before, application, after }: Change): Promise<string | undefined> {
  await node.cluster.reset();
  const db = storyOn(node);
  const failure = ({ result, message }: TaskRecord) => (result === 'done' ? undefined : `${result}: ${message}`);
  const named = async (table: string, where: string) =>
    (await node.sql<any>(`SELECT table_schema, table_name FROM information_schema.${table} WHERE ${where}`)).map(
      (row) => quoted(row.table_schema, row.table_name),
    );

  for (const { name } of [before.users ?? [], after.users ?? []].flat())
    db.kube.put('Secret', `crate-user-${name}-db`, {});
  db.commit(before);
  const broken = failure(await db.converge(untilIdle(node)));
  if (broken) throw new Error(`The base does not converge: ${broken}`);
  await db.sql(...application);
  await db.sql(`REFRESH TABLE ${(await named('tables', 'number_of_shards > 0')).join(', ')}`);

  db.commit(after);
  let found = failure(await db.converge(untilIdle(node)));
  const views = (await named('views', 'true')).map((view) => `SELECT * FROM ${view}`);
  for (const query of [...views, ...(after.backups?.drill.queries ?? [])])
    found ??= await node.sql(query).then(() => undefined, messageOf);
  for (const { name } of after.schedules ?? []) {
    // The second run meets what the first has written.
    for (const job of ['first', 'second']) found ??= failure(await db.schedule(name, job, untilIdle(node)));
  }
  if (after.lifecycle) found ??= failure(await db.lifecycle(untilIdle(node)));
  return found;
}
