/** Restores a snapshot, once for each request. */
import { RECORDS, type RestoreConfig } from '../../shared/contract';
import { log } from '../../shared/log';
import { clusterTag } from '../../shared/naming';
import { checkArrived, copyOf, newPrefix } from '../../shared/restore/copies';
import { covers, type Listed } from '../../shared/restore/partitions';
import { existingAmong, plainName, relations } from '../../shared/restore/relations';
import { Watch } from '../../shared/restore/watch';
import { SqlError } from '../../shared/sql';
import { StateRoles } from '../../shared/state-roles';
import { Failed, Waiting } from '../../shared/step-error';
import type { Clock, Remarks, Session } from '../runtime/context';
import { withLease } from '../runtime/lease';
import { annotationOf } from '../runtime/records';
import { storeSql } from '../store/listing';
import { readStore } from '../store/read';
import { unregisterAll } from '../store/repository';
import { adopt } from './adopt';
import { isBlankFor } from './failure';
import { planFor, type Plan } from './plan';
import { CLOSED, idOf, isRestored, save, type Progress } from './progress';
import { begin, finish, supplyFunctions } from './sections';
import { checkOrigin, checkRoom, clear, hashes, place, settleBlocks } from './tables';

/** After this long, a run that claimed the restore and never started it counts as dead. */
const CLAIM_MS = 60_000;

/** CrateDB reads the store before it answers a RESTORE. */
const START_SECONDS = 300;

/** By run, which its clock stands for. Each listing reads the whole store, so a run makes its plan once. */
const known = new WeakMap<Clock, { readonly key: string; readonly plan: Plan; readonly watch: Watch }>();

const keyOf = ({ id, at }: Progress): string => `${id} ${at}`;

async function makePlan(session: Session, { store, request }: RestoreConfig, snapshot: string): Promise<Plan> {
  const stored = await readStore(session, store, 'restore');
  return planFor(
    session.sql,
    storeSql(session, store),
    { ...request, snapshot },
    stored,
    clusterTag(session.clusterId),
  );
}

function checkPlan({ config }: Session, { request }: RestoreConfig, { snapshot, global, parts }: Plan): void {
  if (!global && (request.type === 'metadata' || request.sections.some((section) => section !== 'tables')))
    throw new Failed({ code: 'restore-tables-only', snapshot: snapshot.name });
  const ruled = (config.lifecycle ?? []).find(
    ({ table, steps }) => steps.some(({ drop }) => drop) && parts.some((part) => plainName(part) === table.join('.')),
  );
  if (ruled && snapshot.kind === 'archive')
    throw new Failed({ code: 'restore-archive-ruled', table: ruled.table.join('.') });
}

/** Two runs at once would copy rows twice, or take each other's work for a failure. `last` is what this one has read. */
const underLease = <Outcome>(
  session: Session,
  last: Progress | undefined,
  action: () => Promise<Outcome>,
): Promise<Outcome> =>
  withLease(session, 'restore', async () => {
    const { value } = await annotationOf<Progress>(session, RECORDS.restore);
    if (JSON.stringify(value) !== JSON.stringify(last)) throw new Waiting({ code: 'restore-claimed' });
    return action();
  });

async function start(session: Session, config: RestoreConfig, id: string, plan: Plan, last?: Progress): Promise<never> {
  const { sql, clock } = session;
  // A claim that has not been adopted has made nothing.
  if (last && !(last.id === id && last.phase === 'claimed' && !last.prefix)) await clear(session, last);
  await checkRoom(session, plan.parts);
  const blank = await isBlankFor(session, id);
  // Where nobody can log in, the tables get their own names at once.
  const isClosed = blank && (await sql('SELECT name FROM sys.users WHERE NOT superuser LIMIT 1')).length === 0;
  const isDirect = isClosed && (await existingAmong(sql, plan.parts)).length === 0;
  const claim: Progress = {
    id,
    phase: 'claimed',
    snapshot: plan.snapshot.name,
    at: clock.now(),
    earlier: [...new Set([...(last?.earlier ?? []), ...(await StateRoles.read(sql, 'restored')).names])],
    blank,
    prefix: isDirect ? undefined : await newPrefix(sql),
  };
  const own = isDirect ? { made: hashes(plan.parts), had: hashes(await relations(sql)) } : {};
  await save(session, { ...claim, ...own });
  const remarks = await begin(session.sqlWithin(START_SECONDS), config, plan, claim).catch(async (cause: unknown) => {
    if (cause instanceof SqlError || cause instanceof Failed) await save(session, { ...claim, phase: 'failed' });
    throw cause;
  });
  await save(session, { ...claim, ...own, phase: 'started', remarks });
  known.set(clock, { key: keyOf(claim), plan, watch: new Watch() });
  log.info(`Restoring the snapshot ${claim.snapshot}.`);
  // At once, since a table that lacks its function also breaks queries of `sys.shards`.
  await supplyFunctions(session, config, plan, claim.prefix);
  throw new Waiting({ code: 'restore-running', snapshot: claim.snapshot });
}

async function carryOn(session: Session, config: RestoreConfig, begun: Progress): Promise<Remarks> {
  const { sql, clock } = session;
  const { id, prefix, snapshot } = begun;
  if (known.get(clock)?.key !== keyOf(begun))
    known.set(clock, { key: keyOf(begun), plan: await makePlan(session, config, snapshot), watch: new Watch() });
  const { plan, watch } = known.get(clock)!;
  const whole = async (under?: string): Promise<void> => {
    const names = new Set(plan.parts.map((part) => plainName(copyOf(part, under))));
    const partitions = plan.parts.filter(({ partition }) => partition).map((part) => copyOf(part, under));
    const ours = (each: Listed): boolean =>
      partitions.length > 0 ? partitions.some((part) => covers(part, each)) : names.has(plainName(each));
    if (!(await watch.look(sql, ours, clock.now())).whole) throw new Waiting({ code: 'restore-running', snapshot });
  };

  const check = async (): Promise<Progress> => {
    await supplyFunctions(session, config, plan, prefix);
    await checkArrived(sql, plan.parts, plan.partitions, (name) => copyOf(name, prefix));
    if (!prefix) await checkOrigin(sql, plan.parts);
    const blocked = await settleBlocks(sql, plan, prefix);
    const remarks = [...(begun.remarks ?? []), ...(config.request.type === 'partitions' ? [] : blocked)];
    // From here on clients may reach the tables, so none is ever cleared away.
    const placing: Progress = { ...begun, phase: 'placing', remarks, made: undefined, had: undefined };
    await save(session, placing);
    return placing;
  };

  if (begun.phase === 'started') await whole(prefix);
  return underLease(session, begun, async () => {
    const progress = begun.phase === 'started' ? await check() : begun;
    if (prefix) {
      await place(session, plan, prefix);
      // A rename reopens the shards.
      await whole();
    }
    const remarks = [...(progress.remarks ?? []), ...(await finish(session, config, plan, progress))];
    const stateRoles = await StateRoles.read(sql, 'restored');
    for (const stateRole of [...progress.earlier, id]) await stateRoles.add(stateRole);
    await save(session, { ...progress, phase: 'done' });
    return [{ code: 'restored', snapshot }, ...remarks];
  });
}

async function advance(session: Session, config: RestoreConfig, id: string): Promise<Remarks> {
  const { value: last } = await annotationOf<Progress>(session, RECORDS.restore);
  if (last?.id === id && last.phase === 'done') return;
  if (last?.id === id && (last.phase === 'started' || last.phase === 'placing')) return carryOn(session, config, last);
  if (last?.id === id && last.phase === 'claimed') {
    if (session.clock.now() - last.at < CLAIM_MS) throw new Waiting({ code: 'restore-claimed' });
    if (!last.prefix) {
      const claimed = await makePlan(session, config, last.snapshot);
      await underLease(session, last, () => adopt(session, config, claimed, last));
    }
  }
  const plan = await makePlan(session, config, config.request.snapshot);
  checkPlan(session, config, plan);
  return underLease(session, last, () => start(session, config, id, plan, last?.phase === 'done' ? undefined : last));
}

export async function restoreOnce(session: Session): Promise<Remarks> {
  const { sql, config } = session;
  const { restore } = config;
  const id = restore && idOf(session, restore.request);
  const closed = await StateRoles.read(sql, CLOSED);
  // A request that has left the file may be made again.
  for (const other of closed.names.filter((name) => name !== id)) await closed.remove(other);
  const isSpent = restore && (await isRestored(session, restore.request));
  const isOpen = restore && id && !isSpent && !closed.names.includes(id);
  let remarks: Remarks = isSpent ? [{ code: 'restore-spent', snapshot: restore.request.snapshot }] : [];
  const { value: last } = await annotationOf<Progress>(session, RECORDS.restore);
  if (isOpen) remarks = await advance(session, restore, id);
  else if (last && last.phase !== 'done') {
    // The cluster goes on without that restore, so tables that have their own names are no longer its to drop.
    if (last.prefix) await clear(session, last);
    if (last.id !== id) await save(session, null);
  }
  await unregisterAll(sql, 'restore');
  if (restore && !isOpen && !isSpent)
    throw new Failed({
      code: 'restore-closed',
      snapshot: restore.request.snapshot,
      detail: last?.id === id ? (last?.detail ?? '') : '',
    });
  return remarks;
}
