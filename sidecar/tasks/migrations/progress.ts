/** Whether the tables are as the last migration leaves them, for the work that depends on that. */
import type { Session } from '../runtime/context';
import { readLedger } from './ledger';
import { MIGRATION_SERIES, nextMigration } from './order';

/** `stopped` means that a person has to decide. A cluster without migrations has applied them all. */
export async function migrationProgress({ sql, config }: Session): Promise<'applied' | 'pending' | 'stopped'> {
  if (!config.migrations) return 'applied';
  const entries = await readLedger(sql, MIGRATION_SERIES);
  try {
    return nextMigration(config.migrations, entries) ? 'pending' : 'applied';
  } catch {
    return 'stopped';
  }
}
