/** Keeps the model's list of snapshots in step with the store, and puts "restorable" to the test. */
import { difference, minus, rowsOf, under, union } from './content';
import { isBackup, type Copy, type Model } from './model';
import type { Site, Task } from './site';
import type { Store } from './store';

const KINDS = { backup: 'scheduled', byHand: 'manual', converge: 'safety', lifecycle: 'safety' } as const;

/** Call it after a run, and before that is judged. It gives the snapshots that the run has taken. */
export async function takeStock(model: Model, store: Store, site: Site, task: Task, closed?: string) {
  const { cluster } = site;
  const { ran, file, live } = cluster;
  const stored = await store.list();
  const taken: Copy[] = [];
  for (const each of stored.filter(({ id }) => !model.copies.some((copy) => copy.id === id))) {
    const kind = each.name.startsWith('archive-') ? 'archive' : KINDS[task];
    const content = closed ? minus(live, under(live, closed)) : live;
    const copy: Copy = { ...each, kind, cluster, ran, content, basePath: file.basePath, time: site.timeOf(each.name) };
    if (isBackup(copy)) {
      copy.buries = model.mustHold(cluster);
      copy.incomplete = closed !== undefined || cluster.broken;
    }
    // The model knows what a healthy cluster's backup has to hold, and learns the rest.
    if (!isBackup(copy) || cluster.tainted || cluster.broken) {
      const restored = await store.restore(each);
      copy.damaged = restored.broken;
      if (!copy.damaged || !isBackup(copy)) copy.content = restored.content;
      if (copy.damaged && !cluster.tainted) model.fail('unrestorable', `${copy.name} has a shard that fails`);
      else if (copy.damaged) model.events.push(`shares files that the store has lost: ${kind}`);
    }
    model.add(copy);
    taken.push(copy);
    model.events.push(`snapshot taken: ${kind}`);
  }
  const ids = stored.map(({ id }) => id);
  for (const { kind } of model.sawStore(cluster, ids)) model.events.push(`snapshot deleted: ${kind}`);
  return taken;
}

/** Really restores each snapshot that the rules keep, or that holds a row which is owed. */
export async function prove(model: Model, store: Store) {
  const owed = union(...model.owed().map(({ rows }) => rows));
  for (const copy of model.copies.filter(({ gone, damaged }) => !gone && !damaged)) {
    if (!model.reasonToKeep(copy) && !copy.content.some((row) => owed.includes(row))) continue;
    const { content, broken } = await store.restore(copy);
    const wrong = difference(rowsOf(copy.content), rowsOf(content)) ?? (broken && 'has a shard that fails');
    if (wrong) model.fail('unrestorable', `the restore of ${copy.name} ${wrong}`);
    model.events.push(`proved by a restore: ${copy.kind}`);
  }
}
