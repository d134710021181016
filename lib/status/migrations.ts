/** What `status` says of migrations and scheduled SQL. */
import type { TaskRecord } from '../../sidecar/shared/contract';
import { SCHEDULE_RECORD } from '../../sidecar/shared/migrations';
import { explain } from '../../sidecar/shared/reasons/words';
import type { ConfigMap } from '../kube/reader';
import type { Note } from './notes';
import type { Observation } from './observe';

/** The last run of each schedule, by its name. */
export function scheduleRecords(state: ConfigMap | undefined): ReadonlyMap<string, TaskRecord> {
  return new Map(
    Object.entries(state?.metadata.annotations ?? {})
      .filter(([key]) => key.startsWith(SCHEDULE_RECORD))
      .map(([key, json]) => [key.slice(SCHEDULE_RECORD.length), JSON.parse(json) as TaskRecord]),
  );
}

const wordsOf = ({ steps = [] }: TaskRecord): string => steps.flatMap(({ reasons }) => reasons.map(explain)).join('; ');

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
