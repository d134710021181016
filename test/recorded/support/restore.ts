/** Lets the restore engine and the `restore` command talk to a story's CrateDB, and loses shards in it. */
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Call } from '../../../lib/on-call/call';
import { restore, type RestoreRequest } from '../../../lib/on-call/restore';
import { sqlOver } from '../../../sidecar/shared/sql';
import { fakeCall, withPods } from '../../support/on-call';
import { render } from '../../support/render';
import type { Story } from './story';

function post(db: Story, body: string) {
  const { stmt, args = [] } = JSON.parse(body);
  return db['tape'].ask({ stmt, args: args.length > 0 ? args : undefined }, 120);
}

export const sqlOf = (db: Story) => sqlOver((body) => post(db, body));

/** The command, on a cluster that was rendered from `spec` and has `nodes` nodes by its manifests. `changes` alter its call. */
export function restoreCommand(db: Story, spec: object, nodes = 1, changes?: (call: Call) => Partial<Call>) {
  const objects = withPods(render(spec));
  objects.find(({ kind }) => kind === 'StatefulSet').spec.replicas = nodes;
  const { call: fake } = fakeCall(spec, objects);
  const call: Call = {
    ...fake,
    exec: (_pod, _command, { input }) => post(db, input!.split('\n').at(-1)!),
    pause: (milliseconds) => fake.pause(milliseconds).then(() => db['pause'](1000)),
  };
  return (request: RestoreRequest): Promise<{ text: string; data: any }> =>
    restore({ ...call, ...changes?.(call) }, request);
}

/** Destroys the files of shard 0 of a table or partition, which `clause` names as ALTER TABLE would. */
export async function loseShard(db: Story, table: string, partition?: { clause: string; where: string }) {
  const ident = partition
    ? `(SELECT partition_ident FROM information_schema.table_partitions WHERE table_name = '${table}' AND ${partition.where})`
    : "''";
  const shard = `table_name = '${table}' AND coalesce(partition_ident, '') = ${ident}`;
  const [path] = await db.column(`SELECT path FROM sys.shards WHERE ${shard} AND id = 0 AND "primary"`);
  const name = partition ? `${table} PARTITION (${partition.clause})` : table;
  await db.sql(`ALTER TABLE ${name} CLOSE`);
  await db.inStores((stores) => {
    const folder = join(path.replace('/scratch', join(stores, '..')), 'index');
    for (const file of readdirSync(folder)) if (file.startsWith('segments')) rmSync(join(folder, file));
  });
  await db.sql(`ALTER TABLE ${name} OPEN`);
  await db.until(
    `SELECT count(*) = 1 AND max(explanation) LIKE '%corrupt%' FROM sys.allocations WHERE ${shard} AND "primary" AND current_state <> 'STARTED'`,
  );
}
