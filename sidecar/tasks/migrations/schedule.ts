/** The task that runs the SQL of one schedule, once. */
import { hasChecksum } from '../../shared/checksum';
import type { TaskRecord } from '../../shared/contract';
import { JOB_VARIABLE, SCHEDULE_RECORD, type Schedule } from '../../shared/migrations';
import { shortHash } from '../../shared/naming';
import { Failed, Stuck, Waiting } from '../../shared/step-error';
import { flagKey } from '../../shared/tasks';
import { pendingRestore } from '../restore/recovery';
import { connect } from '../runtime/connect';
import type { Context, Remarks, Session } from '../runtime/context';
import type { Task } from '../runtime/run';
import { LEDGER, type Entry } from './ledger';
import { migrationProgress } from './progress';
import { attemptAt, runScript, unconfirmed, type Move } from './runner';

/** A schedule is written for the tables as the last migration leaves them. */
async function awaitTables(session: Session): Promise<void> {
  if (await pendingRestore(session)) throw new Waiting({ code: 'sql-after-restore' });
  const progress = await migrationProgress(session);
  if (progress !== 'applied') throw new (progress === 'stopped' ? Failed : Waiting)({ code: 'migrations-first' });
}

function nextOf({ name, statements }: Schedule, series: string, entries: readonly Entry[]): Move | undefined {
  for (const [i, statement] of statements.entries()) {
    const last = entries.findLast(({ step }) => step === i + 1);
    if (!last || last.state === 'void') return attemptAt(series, i + 1, name, statement, last);
    if (!hasChecksum(statement, last.checksum)) throw new Failed({ code: 'config-changed' });
    if (last.state === 'failed')
      throw new Failed({ code: 'statement-failed', place: last.place, detail: last.error ?? '' });
  }
  return undefined;
}

async function runOnce(session: Session, schedule: Schedule, job: string): Promise<Remarks> {
  await awaitTables(session);
  const series = `schedule.${schedule.name}.${shortHash(job)}`;
  const entries = await runScript(session, {
    work: 'schedule',
    series,
    statements: schedule.statements,
    next: (known) => nextOf(schedule, series, known),
    unknown({ place }) {
      throw new Stuck({ code: 'statement-unknown', place });
    },
  });
  await session.sql(`DELETE FROM ${LEDGER} WHERE series NOT LIKE 'V%' AND started < now() - '7 days'::INTERVAL`);
  const rows = entries.reduce((sum, { writes, row_count }) => sum + (writes ? Math.max(row_count ?? 0, 0) : 0), 0);
  return [{ code: 'schedule-ran', rows }, ...unconfirmed(entries)];
}

/** Each schedule has a record of its own. They share the flag for the alert, which stays while any of them has failed. */
async function publish({ kube, config }: Context, name: string, record: TaskRecord): Promise<void> {
  const own = { [SCHEDULE_RECORD + name]: JSON.stringify(record) };
  const all = { ...(await kube.get('ConfigMap', config.stateConfigMap)).metadata.annotations, ...own };
  const failed = config.schedules?.some(
    (each) => (JSON.parse(all[SCHEDULE_RECORD + each.name] ?? '{}') as Partial<TaskRecord>).result === 'failed',
  );
  await kube.patch('ConfigMap', config.stateConfigMap, {
    metadata: { annotations: own },
    data: record.result === 'waiting' ? undefined : { [flagKey('schedule', 'failed')]: failed ? 'true' : null },
  });
}

/** `job` is the same for every pod of one Job, so a pod that replaces another goes on where that one stopped. */
export function scheduleTask(configMap: string, name: string, job: string): Task {
  // Kept here, so that a step which has ended is not taken up again.
  let ran: Remarks;
  return {
    name: 'schedule',
    configMap,
    publish: (context, record) => publish(context, name, record),
    async pass(context, steps) {
      const schedule = context.config.schedules?.find((each) => each.name === name);
      if (!schedule) throw new Failed({ code: 'schedule-removed' });
      const session = await connect(context);
      await steps.run('sql', async () => (ran ??= await runOnce(session, schedule, job)));
    },
  };
}

/** A Job that is started by hand can have the name of an earlier one. Jobs of release 0.2.0 are told only their name. */
export function jobOf(env: NodeJS.ProcessEnv): string {
  const job = env.JOB_UID || env[JOB_VARIABLE];
  if (!job) throw new Error(`${JOB_VARIABLE} is not set. Start a schedule from its CronJob.`);
  return job;
}
