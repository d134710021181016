import { tableOf, type LifecycleRule } from '../../shared/lifecycle/contract';
import { Waiting } from '../../shared/setback';
import type { Context } from '../runtime/context';

const SLICE_MS = 30_000;

/**
 * The items, until half a minute has passed. The next pass goes on from there, so that a long backlog leaves room for
 * backups and other tables, and a commit that takes a rule back stops it.
 */
export function* slice<Item>({ clock }: Context, rule: LifecycleRule, items: readonly Item[]): Iterable<Item> {
  const end = clock.now() + SLICE_MS;
  for (const item of items) {
    if (clock.now() > end) throw new Waiting({ code: 'more-due', table: tableOf(rule) });
    yield item;
  }
}
