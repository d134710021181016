/** The tables that `restore --missing` skips. `status` must not suggest it for them. */
import { LEDGER_SCHEMA } from '../migrations';
import { COPY_PREFIX, type TableName } from './relations';

/** A table that was replaced, and kept for the newer rows on its other shards. */
export const DAMAGED_PREFIX = 'cdk8s_damaged_';

/** Why a table is skipped although it lacks a shard. The ledger is replaced only if it is `named`. */
export function whySkipped({ schema, table }: TableName, named: boolean): string | undefined {
  if (schema === 'blob') return 'no snapshot holds blob tables';
  if (table.startsWith(COPY_PREFIX)) return 'it is the unfinished copy of a restore';
  if (table.startsWith(DAMAGED_PREFIX)) return 'it has been replaced already, and is kept for its newer rows';
  if (schema !== LEDGER_SCHEMA || named) return undefined;
  return 'an older ledger would make the migrations since its snapshot run again. If there were none, name it with --table';
}
