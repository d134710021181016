/** An operator who does what a failed task tells them to, and nothing that it does not say. */
import { quoted } from '../../sidecar/shared/sql';
import { minus, rowsOf, union } from './content';
import type { Request } from './file';
import { isWhole, type Model } from './model';
import type { Site } from './site';

interface Situation {
  readonly site: Site;
  readonly model: Model;
  readonly reason: any;
  /** Applies the file and runs converge, for a remedy of two commits. */
  readonly commit: () => Promise<void>;
}

interface Remedy {
  readonly name: string;
  readonly codes: readonly string[];
  /** The words that offer it. */
  readonly says: RegExp;
  readonly act: (situation: Situation) => unknown;
}

export function ask(site: Site, request?: Request) {
  site.cluster.file.request = request;
  site.cluster.request = request && 'open';
}

/** Takes the tables out of the way, and lets the request run again. */
async function clear({ node, cluster }: Site, tables: string[], statement: (table: string) => string) {
  for (const table of tables) await node.sql(statement(quoted(...table.split('.'))));
  const before = cluster.live;
  ({ content: cluster.live, broken: cluster.broken } = await node.read('doc'));
  if (tables.includes('cdk8s.ledger')) cluster.ran = [];
  cluster.request &&= 'open';
  return rowsOf(minus(before, cluster.live));
}

/** Rule 3: no message tells anyone to drop a table that still has good rows. */
async function dropTables({ site, reason: { tables }, model }: Situation) {
  const dropped = await clear(site, tables, (table) => `DROP TABLE IF EXISTS ${table}`);
  const lost = minus(dropped, union(...model.copies.flatMap(({ gone, content }) => (gone ? [] : [content]))));
  if (lost.length > 0) model.fail('remedy-destroys', `dropping ${tables.join(', ')} as told lost ${lost.join(' ')}`);
}

async function renameTables(situation: Situation) {
  if ((await situation.site.node.read('doc')).broken)
    return situation.model.fail('remedy-backfires', "a failed restore's own tables are to be renamed, which hangs");
  let count = 0;
  const name = () => `aside_${situation.model.now}_${++count}`;
  await clear(situation.site, situation.reason.tables, (table) => `ALTER TABLE ${table} RENAME TO ${name()}`);
}

/** "Apply the file once without restoreSnapshot and then with it." */
async function askAgain({ site, commit }: Situation) {
  const { request } = site.cluster.file;
  ask(site);
  await commit();
  ask(site, request);
}

/** "Look at the database": the model knows whether the statement has run. One that has failed is passed over. */
function decide({ site: { cluster }, model, reason: { code, id, place } }: Situation) {
  const index = Number(/V(\d+)__/.exec(place)![1]) - 1;
  const isDone = code === 'statement-failed' || cluster.ran.includes(index);
  cluster.file.resolve.push({ id, as: isDone ? 'done' : 'retry' });
  if (code === 'statement-failed') model.waived.add(cluster.file.migrations[index]!.row);
}

function nameAnother({ site, model }: Situation) {
  const { request } = site.cluster.file;
  const other = model.stored(site.cluster).find((copy) => isWhole(copy) && copy.name !== request?.snapshot);
  ask(site, { ...request, snapshot: other?.name ?? 'latest' });
}

function moveStore({ site: { cluster }, model }: Situation) {
  cluster.file.basePath = `since-${model.now}`;
  cluster.tainted = false;
}

const HELD = ['backups-found', 'request-unfit'];

const REMEDIES: readonly Remedy[] = [
  {
    name: 'restore latest',
    codes: HELD,
    says: /restoreSnapshot: \{snapshot: latest\}/,
    act: ({ site }) => ask(site, { snapshot: 'latest' }),
  },
  { name: 'start afresh', codes: ['backups-found'], says: /another basePath/, act: moveStore },
  { name: 'leave the damaged folder', codes: ['archive-damaged'], says: /another basePath/, act: moveStore },
  {
    name: 'name one of two',
    codes: ['histories-overlap'],
    says: /name of the one/,
    act: ({ site, reason: { snapshots } }) => ask(site, { ...site.cluster.file.request, snapshot: snapshots.at(-1) }),
  },
  {
    name: 'name the readable one',
    codes: ['latest-unknown'],
    says: /name \S+ in place of/,
    act: ({ site, reason: { readable } }) => ask(site, { ...site.cluster.file.request, snapshot: readable }),
  },
  {
    name: 'drop the tables',
    codes: ['restore-tables-exist', 'restore-incomplete'],
    says: /Drop (them|the restored tables)/,
    act: dropTables,
  },
  { name: 'rename the tables', codes: ['restore-tables-exist'], says: /RENAME TO/, act: renameTables },
  { name: 'ask again', codes: ['restore-closed'], says: /once without restoreSnapshot/, act: askAgain },
  { name: 'name another', codes: ['restore-incomplete'], says: /name another snapshot/, act: nameAnother },
  {
    name: 'remove the request',
    codes: ['restore-tables-exist'],
    says: /remove restoreSnapshot/,
    act: ({ site }) => ask(site),
  },
  {
    name: 'resolve the statement',
    codes: ['statement-failed', 'statement-unknown'],
    says: /to migrations\.resolve/,
    act: decide,
  },
];

/** The remedies that the site's last record offers. */
export const offered = (site: Site, model: Model, message: string) =>
  REMEDIES.flatMap(({ name, codes, says, act }) => {
    const reason = site.reasons.find(({ code }) => codes.includes(code));
    return reason && says.test(message)
      ? { name, take: (commit: Situation['commit']) => act({ site, model, reason, commit }) }
      : [];
  });
