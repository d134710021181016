/**
 * Judges a statement that wrote fewer rows than were counted before it. CrateDB has no transactions, so the rows may
 * as well have gone meanwhile. Each write takes a sequence number in its shard, which tells how many can have.
 */

/** The shards of the tables that a statement reads, around a refresh. */
export interface Activity {
  /** All writes so far, before and after the refresh. `rows` is from some moment between the two. */
  readonly least: number;
  readonly most: number;
  readonly rows: number;
}

export interface RowCounts {
  readonly counted: number;
  readonly written: number;
  readonly before: Activity;
  readonly after: Activity;
  /** Whether the statement reads the table that it writes, so that rows which it has written may no longer be counted. */
  readonly readsItself: boolean;
  /** Whether it reads one table that it does not insert into, so that a new row there takes none from the count. */
  readonly isSimple: boolean;
  /** Whether the time of day can have changed the count. */
  readonly drifts: boolean;
}

/** True only if nothing else explains the missing rows. It counts again where that can decide. */
export async function hasSkipped(counts: RowCounts, recount: () => Promise<number | undefined>): Promise<boolean> {
  const { counted, written, before, after, readsItself, isSimple, drifts } = counts;
  const missing = counted - written;
  const own = readsItself ? written : 0;
  const others = after.most - before.least - own;
  if (others === 0 && !drifts) return true;
  // Writes go out of the sum when their partition is dropped.
  if (others < 0 || (others > 0 && drifts)) return false;

  const again = await recount();
  if (again === undefined) return false;
  const agrees = again >= counted || (readsItself && again === missing);
  if (drifts) return agrees;
  if (!isSimple) return missing > others && agrees;
  // Only updates and deletes take rows away. Their number lies between these two.
  const added = after.rows - before.rows;
  const [fewest, most] = [after.least - before.most - own - added, others - added];
  if (missing > most) return agrees || (readsItself && again >= missing);
  // Under a stream of inserts the two are far apart, but the count of a roll-up's groups stays the same.
  return fewest <= 0 && agrees && again <= counted;
}
