/** The application that writes rows, and the person who drops them by mistake. Every row has an id of its own. */
import { minus, under } from './content';
import { createTable, DAY, insertRows, START } from './file';
import type { Model } from './model';
import type { Site } from './site';
import type { Age, Target } from './steps';

export class Application {
  private lastId = 0;
  /** The day of the last row that was written as `today`, so that a later drop or restore finds its partition. */
  private today = START;

  constructor(private readonly model: Model) {}

  pathOf({ table, age }: Target) {
    return age ? `${table}/${this.dayOf(age)}` : table;
  }

  newRow({ table, age = 'today' }: Target) {
    if (table === 'events' && age === 'today') this.today = this.model.now;
    return `${this.pathOf(table === 'events' ? { table, age } : { table })}/${++this.lastId}`;
  }

  /** Two rows, of which a migration may delete one. It creates its table again if that has gone. */
  async write({ node, cluster }: Site, target: Target) {
    const rows = [this.newRow(target), this.newRow(target)];
    if (!cluster.live.includes(target.table)) {
      await node.sql(createTable(target.table));
      cluster.live = [...cluster.live, target.table];
      cluster.firstPass ||= target.table === 'events';
    }
    // A killed pass may have left its block on the partition.
    const written = await node.sql(`${insertRows(...rows)} RETURNING id`).catch(() => []);
    if (written.length === 0) this.model.events.push('write: refused');
    else cluster.live = [...cluster.live, ...rows].sort();
  }

  async drop({ node, cluster }: Site, { table, age }: Target) {
    const stmt = age ? `DELETE FROM doc.events WHERE day = '${this.dayOf(age)}'` : `DROP TABLE doc.${table}`;
    const isDropped = cluster.live.includes(table) && (await node.sql(stmt).catch(() => false));
    if (isDropped) cluster.live = minus(cluster.live, under(cluster.live, this.pathOf({ table, age })));
  }

  private dayOf(age: Age) {
    const times = { today: this.today, old: START - 40 * DAY, older: START - 41 * DAY, epoch: 19 * DAY };
    return new Date(times[age]).toISOString().slice(0, 10);
  }
}
