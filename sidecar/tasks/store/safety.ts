/** The snapshot that a task takes of the tables whose rows it is about to destroy. */
import { quoted } from '../../shared/sql';
import { Stuck } from '../../shared/step-error';
import type { Clock, Session } from '../runtime/context';
import { inventory, nameOf, readableOf } from './contents';
import { SnapshotTaker } from './taking';

/** By run, which its clock stands for, and by label. A finished snapshot of an earlier run lacks the rows since. */
const underWay = new WeakMap<Clock, Map<string, SnapshotTaker>>();

/**
 * Call it with the lease, and with the same label in every pass. It returns the snapshot's name, or nothing if the
 * cluster has no backups or the tables have no rows. It throws Waiting while the snapshot is being taken.
 * With `partly`, it leaves out closed and red partitions, and the caller has to look at what the snapshot holds.
 */
export async function safetySnapshot(
  session: Session,
  purpose: string,
  paths: readonly (readonly string[])[],
  { partly = false } = {},
): Promise<string | undefined> {
  const { sql, clock, config } = session;
  if (!config.backup) return undefined;
  const found = await inventory(sql);
  const tables = found.tables.filter((table) => paths.some((path) => path.join('.') === nameOf(table)));
  const { contents, lacking } = await readableOf(sql, found, tables);
  if (lacking.length > 0 && !(partly && contents)) throw new Stuck({ code: 'tables-unreadable', tables: lacking });
  if (!contents) return undefined;
  if (lacking.length === 0 && !tables.some((table) => found.filled.includes(nameOf(table)))) {
    await sql(`REFRESH TABLE ${tables.map(({ schema, name }) => quoted(schema, name)).join(', ')}`);
    const { filled } = await inventory(sql);
    if (!tables.some((table) => filled.includes(nameOf(table)))) return undefined;
  }

  const label = purpose
    .toLowerCase()
    .replace(/[^\w-]/g, '_')
    .slice(0, 100);
  const takings = underWay.get(clock) ?? new Map<string, SnapshotTaker>();
  const taking = takings.get(label) ?? new SnapshotTaker();
  underWay.set(clock, takings.set(label, taking));
  const { name } = await taking.take(session, config.backup.store, {
    kind: 'safety',
    label,
    underLease: (action) => action(),
    contents: () => Promise.resolve({ ...contents, lacks: lacking.length > 0 ? 'tables' : undefined }),
    adopts: (other) => other === label,
  });
  takings.delete(label);
  return name;
}
