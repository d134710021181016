/** What `status` says of migrations and scheduled SQL. */
import { isWithin } from '../../sidecar/shared/migrations';
import { isStop, type Stop } from '../../sidecar/shared/reasons/migrations';
import { explain } from '../../sidecar/shared/reasons/words';
import { lastRun, type Fact } from './facts';
import type { Note } from './findings';
import { currentConverge, type Observation } from './observe';
import { reasonsOf, wordsOf, type Report } from './records';

/** Why the migrations have stopped, if another run would stop there too. */
export const stopOf = (converge: Report | undefined): Stop | undefined =>
  converge?.steps.find(({ step, result }) => step === 'migrations' && result === 'failed')?.reasons.find(isStop);

const CORRECT =
  'Correct that statement in its file, leave those before it as they are, and render. That is refused with an id: add it to spec.accept, once for all environments. Then render again, and apply.';

/** The step that gets the migrations going. `retry` is how to run the Job again. */
export function wayOn(stop: Stop, retry: string): string {
  const decision = (as: string): string =>
    `add {id: ${'id' in stop ? stop.id : ''}, as: ${as}} to this cluster's migrations.resolve, render and apply`;
  const same = 'Running the Job again changes nothing.';
  switch (stop.code) {
    case 'statement-failed':
      return `${same} ${CORRECT} If the statement is right and you have removed the cause, ${decision('retry')}.`;
    case 'statement-unknown':
      return `${same} Look at the tables. If the statement has done its work, ${decision('done')}. Otherwise do so with "as: retry".`;
    case 'migration-changed':
    case 'migration-out-of-order':
      return `${same} If the tables are as ${stop.file} would leave them, ${decision('done')}. Otherwise take back the change to that file, accept that in spec.accept, and write it as a new last file.`;
    case 'baseline-needed':
      return `${same} Set this cluster's migrations.baseline, render and apply.`;
    default:
      return `${CORRECT} If the statement is right, correct the tables instead, then ${retry}`;
  }
}

export function targetFacts({ config }: Observation): Fact[] {
  const target = config?.migrations?.target;
  return target === undefined
    ? []
    : [{ subject: 'Migrations', text: `the target is version ${target}, and later files do not run here` }];
}

/** The state of the migrations is in the line of the last converge. */
export const scheduleFacts = ({ config, records, now }: Observation): Fact[] =>
  (config?.schedules ?? []).map(({ name }) => {
    const [subject, last] = [`Schedule ${name}`, records.schedules?.get(name)];
    return last ? lastRun(subject, last, now, ` - ${wordsOf(last)}`) : { subject, text: 'has not run yet' };
  });

export function* sqlNotes(seen: Observation): Iterable<Note> {
  const { config, records } = seen;
  const target = config?.migrations?.target;
  for (const { version } of reasonsOf(currentConverge(seen), 'migrated').filter(
    (each) => !isWithin(each.version, target),
  ))
    yield {
      id: 'target-passed',
      caveat: 'its tables are ahead of migrations.target',
      text: `The migrations up to version ${version} have run, and the target ${target} undoes none of them. Raise it to ${version}, so that plan guards those files again.`,
    };
  for (const reason of records.converge?.steps.flatMap(({ reasons }) => reasons) ?? [])
    if (reason.code === 'owns-views')
      yield { id: 'not-dropped', caveat: 'a removed user still owns views', text: explain(reason) };
  for (const { name } of config?.schedules ?? []) {
    const last = records.schedules?.get(name);
    if (last?.result === 'failed')
      yield { id: 'schedule-failed', caveat: 'a schedule has failed', text: `${name}: ${wordsOf(last)}` };
  }
}
