/** What `status` says of migrations and scheduled SQL. */
import { explain } from '../../sidecar/shared/reasons/words';
import type { Note } from './findings';
import type { Observation } from './observe';
import { wordsOf } from './records';

/** The state of the migrations is in the line of the last converge. */
export const scheduleLines = ({ config, records }: Observation): string[] =>
  (config?.schedules ?? []).map(({ name }) => {
    const last = records.schedules?.get(name);
    return `Schedule ${name}: ${last ? `${last.result} at ${last.at} - ${wordsOf(last)}` : 'has not run yet'}`;
  });

export function* sqlNotes({ config, records }: Observation): Iterable<Note> {
  for (const reason of records.converge?.steps.flatMap(({ reasons }) => reasons) ?? [])
    if (reason.code === 'owns-views')
      yield { id: 'not-dropped', caveat: 'a removed user still owns views', text: explain(reason) };
  for (const { name } of config?.schedules ?? []) {
    const last = records.schedules?.get(name);
    if (last?.result === 'failed')
      yield { id: 'schedule-failed', caveat: 'a schedule has failed', text: `${name}: ${wordsOf(last)}` };
  }
}
