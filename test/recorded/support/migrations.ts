/** What the stories of migrations and schedules share. */
import type { TaskRecord } from '../../../sidecar/shared/contract';
import type { Story } from './story';

export const table = (name: string, columns = 'id INT') => `CREATE TABLE ${name} (${columns}) CLUSTERED INTO 1 SHARDS;`;

/** `spec.migrations`, with a file for each text, numbered from 1. */
export const files = (...texts: string[]) => ({
  files: Object.fromEntries(texts.map((text, i) => [`V${i + 1}__step.sql`, text])),
});

export async function rows(db: Story, name: string, column = 'id') {
  await db.sql(`REFRESH TABLE ${name}`);
  return db.column(`SELECT ${column} FROM ${name} ORDER BY 1`);
}

/** Each attempt, as its id, its state and its row count. */
export const ledger = (db: Story) => rows(db, 'cdk8s.ledger', "concat_ws(' ', id, state, row_count::TEXT)");

/** The first reason of the step that runs SQL. */
export const reasonOf = ({ steps = [] }: TaskRecord): any =>
  steps.find(({ step }) => step === 'migrations' || step === 'sql')?.reasons[0];

export const isCount = (stmt: string) => /^(EXPLAIN|\/\* cdk8s:turn (re)?count-)/.test(stmt);

/** How often the tasks have sent a statement that holds this text, apart from counting its rows. */
export const timesSent = (db: Story, text: string) =>
  db.sent.filter((stmt) => stmt.includes(text) && !isCount(stmt)).length;

/** For `before`: kills the run at the statement that follows the first one with this text. */
export function killAfter(text: string) {
  let seen = false;
  return (stmt: string) => seen || ((seen = stmt.includes(text)), false);
}
