/** Lets the restore engine and the `restore` command talk to a story's CrateDB. */
import { sqlOver } from '../../../sidecar/sql';
import type { Story } from './story';

function post(db: Story, body: string) {
  const { stmt, args } = JSON.parse(body);
  return db['tape'].ask({ stmt, args: args.length > 0 ? args : undefined }, 120);
}

export const sqlOf = (db: Story) => sqlOver((body) => post(db, body));
