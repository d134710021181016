/** An operator who does what a failed converge tells them to, and nothing that it does not say. */
import { quoted } from '../../sidecar/sql';
import { minus, rowsOf, under, union } from './content';
import type { Request } from './file';
import { isWhole, type Model } from './model';
import type { Site } from './site';

interface Remedy {
  readonly name: string;
  readonly codes: readonly string[];
  /** The words that offer it. */
  readonly says: RegExp;
  readonly act: (site: Site, reason: any, model: Model) => unknown;
}

export function ask(site: Site, request?: Request) {
  site.cluster.file.request = request;
  site.cluster.request = request && 'open';
}

/** Rule 3: no message tells anyone to drop a table that still has good rows. */
async function dropTables({ node, cluster }: Site, { tables }: { tables: string[] }, model: Model) {
  const dropped = tables.flatMap((table) => under(cluster.live, table.replace('doc.', '')));
  const lost = minus(rowsOf(dropped), union(...model.copies.flatMap(({ gone, content }) => (gone ? [] : [content]))));
  if (lost.length > 0) model.fail('remedy-destroys', `dropping ${tables.join(', ')} as told lost ${lost.join(' ')}`);
  for (const table of tables) await node.sql(`DROP TABLE IF EXISTS ${quoted(...table.split('.'))}`);
  cluster.live = minus(cluster.live, dropped);
  cluster.broken = (await node.read('doc')).broken;
  if (tables.includes('cdk8s.ledger')) cluster.ran = [];
  cluster.request &&= 'open';
}

/** "Look at the database": the model knows whether the statement has run. One that has failed is passed over. */
function decide({ cluster }: Site, { code, id, place }: { code: string; id: string; place: string }) {
  const index = Number(/V(\d+)__/.exec(place)![1]) - 1;
  const isDone = code === 'statement-failed' || cluster.ran.includes(index);
  cluster.file.resolve.push({ id, as: isDone ? 'done' : 'retry' });
  if (isDone) cluster.waived = [...cluster.waived, index];
  cluster.stopped = false;
}

function nameAnother(site: Site, _: unknown, model: Model) {
  const { request } = site.cluster.file;
  const other = model.stored(site.cluster).find((copy) => isWhole(copy) && copy.name !== request?.snapshot);
  ask(site, { ...request, snapshot: other?.name ?? 'latest' });
}

const HELD = ['backups-found', 'request-unfit'];

const REMEDIES: readonly Remedy[] = [
  {
    name: 'restore latest',
    codes: HELD,
    says: /restoreSnapshot: \{snapshot: latest\}/,
    act: (site) => ask(site, { snapshot: 'latest' }),
  },
  {
    name: 'start afresh',
    codes: ['backups-found'],
    says: /another basePath/,
    act: ({ cluster }) => (cluster.file.basePath = cluster.name),
  },
  {
    name: 'name one of two',
    codes: ['histories-overlap'],
    says: /name of the one/,
    act: (site, { snapshots }) => ask(site, { ...site.cluster.file.request, snapshot: snapshots.at(-1) }),
  },
  {
    name: 'name the readable one',
    codes: ['latest-unknown'],
    says: /name \S+ in place of/,
    act: (site, { readable }) => ask(site, { ...site.cluster.file.request, snapshot: readable }),
  },
  {
    name: 'drop the tables',
    codes: ['restore-tables-exist', 'restore-incomplete'],
    says: /Drop (them|the restored tables)/,
    act: dropTables,
  },
  { name: 'name another', codes: ['restore-incomplete'], says: /name another snapshot/, act: nameAnother },
  {
    name: 'remove the request',
    codes: ['restore-tables-exist'],
    says: /remove restoreSnapshot/,
    act: (site) => ask(site),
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
    return reason && says.test(message) ? { name, take: () => act(site, reason, model) } : [];
  });
