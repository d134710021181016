/** What the lifecycle task has done, and what was due when it last looked. */
import type { TaskRecord } from '../../sidecar/shared/contract';
import { tableOf, type TableProgress } from '../../sidecar/shared/lifecycle/contract';
import { doneInWords, standingInWords } from '../../sidecar/shared/reasons/lifecycle';
import { explainSteps } from '../../sidecar/shared/reasons/words';
import { dashed, lastRun, remembered, type Fact } from './facts';
import type { Note } from './findings';
import type { Observation } from './observe';

const unfinished = ({ steps = [] }: TaskRecord): string =>
  explainSteps(steps.filter(({ result }) => result !== 'done')).join('; ');

/** The entries of the tables that still have a rule. Whether a table exists is CrateDB's to say, since an entry is as old as the last pass. */
function progressOf({ config, records, database, now }: Observation): (readonly [string, TableProgress | undefined])[] {
  return (config?.lifecycle ?? []).map(tableOf).map((name) => {
    const entry = records.lifecycle?.tables.find(({ table }) => table === name);
    if (!entry || typeof database === 'string') return [name, entry];
    if (!database.tables.includes(name)) return [name, { table: name, at: new Date(now).toJSON(), due: {} }];
    return [name, entry.partitions === undefined ? undefined : entry];
  });
}

function tableFact(name: string, progress: TableProgress | undefined, now: number): Fact {
  const subject = `Table ${name}`;
  if (!progress) return { subject, text: 'not surveyed yet' };
  const { at, last } = progress;
  const change = last
    ? remembered(subject, last.at, now, (when) => `; last change at ${when}: ${doneInWords(last.done)}`).text
    : '';
  return remembered(subject, at, now, (when) => `${standingInWords(progress)} (as of ${when})${change}`);
}

export function lifecycleFacts(seen: Observation): Fact[] {
  const { config, records, now } = seen;
  if (!config?.lifecycle) return [];
  const [subject, pass] = ['Last lifecycle pass', records.lifecycle?.pass];
  const earlier = pass?.revision === config.revision ? '' : ', for an earlier commit';
  return [
    pass ? lastRun(subject, pass, now, earlier + dashed(unfinished(pass))) : { subject, text: 'none' },
    ...progressOf(seen).map(([name, progress]) => tableFact(name, progress, now)),
  ];
}

export function* lifecycleNotes(seen: Observation): Iterable<Note> {
  const pass = seen.records.lifecycle?.pass;
  if (seen.config?.lifecycle && pass?.result === 'failed')
    yield { id: 'lifecycle-failed', caveat: 'the last lifecycle pass failed', text: unfinished(pass) };
  const reasons = pass?.steps?.flatMap((step) => step.reasons) ?? [];
  const gone = reasons.flatMap((reason) => (reason.code === 'rule-table-gone' ? reason.table : []));
  for (const [name, progress] of progressOf(seen)) {
    if (progress && progress.partitions === undefined && !gone.includes(name))
      yield {
        id: 'lifecycle-idle',
        caveat: 'a lifecycle rule has no table',
        text: `${name} does not exist, so its rule does nothing. If that is not meant, check the name, whose capitals count.`,
      };
    if (progress?.misdated)
      yield {
        id: 'lifecycle-idle',
        caveat: 'a table has rows from before 1971',
        text: `${progress.misdated} partition(s) of ${name} begin before 1971, as when a client sends seconds in place of milliseconds, so they are not dropped. Insert their rows again with the right time and delete them, or give the rule archive: true.`,
      };
    if (progress?.undated)
      yield {
        id: 'lifecycle-idle',
        caveat: 'a table has partitions without a date',
        text: `${progress.undated.partitions} partition(s) of ${name} have a value such as ${JSON.stringify(progress.undated.example)}, which is no date from 1971 on, so they are neither moved nor dropped. Insert their rows again with a date, or delete them.`,
      };
    if (progress?.unread)
      yield {
        id: 'lifecycle-idle',
        caveat: 'a lifecycle rule waits for a schedule',
        text: `${progress.unread.partitions} partition(s) of ${name} are not dropped until the schedule ${progress.unread.schedules.join(' and ')}, which reads them, has next succeeded.`,
      };
    if (progress?.closed)
      yield {
        id: 'lifecycle-idle',
        text: `${progress.closed} closed partition(s) of ${name} are neither moved nor dropped. Open them with ALTER TABLE … PARTITION (…) OPEN.`,
      };
  }
}
