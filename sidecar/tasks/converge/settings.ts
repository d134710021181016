import { AWARENESS } from '../../shared/allocation';
import { quoted, unless } from '../../shared/sql';
import { StateRoles } from '../../shared/state-roles';
import type { Session } from '../runtime/context';
import { convergeAwareness } from './awareness';

/** Sets the run-time settings of the file, and resets those that it once had. Others stay as they are. */
export async function convergeSettings({ sql, config }: Session): Promise<void> {
  const owned = await StateRoles.read(sql, 'setting');
  await convergeAwareness({ sql, config }, owned);
  const isWanted = (name: string): boolean =>
    Object.hasOwn(config.settings, name) || (name === AWARENESS && config.awareness !== undefined);
  // RESET matches by prefix, so it goes first.
  for (const name of owned.names.filter((each) => !isWanted(each))) {
    // CrateDB refuses to reset a name that it could never set.
    await sql(`RESET GLOBAL ${quoted(name)}`).catch(unless(4000));
    await owned.remove(name);
  }
  const entries = Object.entries(config.settings);
  if (entries.length === 0) return;
  for (const [name] of entries) await owned.add(name);
  // One statement, because settings such as the disk watermarks are checked against each other.
  const assignments = entries.map(([name]) => `${quoted(name)} = ?`).join(', ');
  // A transient value would hide the persistent one.
  for (const layer of ['PERSISTENT', 'TRANSIENT'])
    await sql(
      `SET GLOBAL ${layer} ${assignments}`,
      entries.map(([, value]) => value),
    );
}
