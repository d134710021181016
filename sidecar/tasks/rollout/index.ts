/**
 * The rollout task: replaces the outdated pods of a supervised cluster, one at a time. Each pass looks at the pods and
 * the cluster afresh, and evicts at most one pod. Between two runs, the lease and the disruption budget keep order.
 */
import { log, messageOf } from '../../shared/log';
import type { Reason } from '../../shared/reasons';
import { explain } from '../../shared/reasons/words';
import { SqlError } from '../../shared/sql';
import { Failed, PATIENT_TRIES, StepError, Waiting } from '../../shared/step-error';
import { isEarlier, lineOf } from '../../shared/version';
import { connect } from '../runtime/connect';
import type { Context, Session } from '../runtime/context';
import { withLease } from '../runtime/lease';
import { publish, recordOf } from '../runtime/records';
import type { Pass } from '../runtime/run';
import type { Steps } from '../runtime/steps';
import { askNodes, downNodes, redTables, unreplicatedTables, whyKeep, isOpen, nextOpening } from './checks';
import { glanceAt, survey, type Member, type Survey } from './members';
import { brokenPod, isDue, nextPod, whyKeepVote, type Node } from './order';
import { isUnderWay, setUnderWay, syncState, type State } from './state';
import { Upgrade } from './upgrade';

/** A pod that is being replaced is watched this closely, so that the next one follows at once. */
const GLANCE_MS = 250;
const LONGEST_WATCH_MS = 15_000;
/** The default grace period. A load balancer's pause and the stop check together can take well over a minute. */
const LONGEST_STOP_MS = 600_000;

async function watch({ clock }: Context, limit: number, isOver: () => Promise<boolean>): Promise<boolean> {
  for (const end = clock.now() + limit; clock.now() < end; await clock.sleep(GLANCE_MS))
    if (await isOver()) return true;
  return false;
}

/**
 * A node can stop in the middle of a question, which is no reason to give the rollout up. But if CrateDB is there and
 * answers the same question with an error for ten minutes, more waiting will not cure that.
 */
function unanswered(cause: unknown): never {
  if (cause instanceof SqlError) throw new StepError({ code: 'sql-refused', detail: cause.message }, PATIENT_TRIES);
  throw cause instanceof StepError ? cause : new Waiting({ code: 'cluster-unreachable', detail: messageOf(cause) });
}

function throwIfRefused({ refusal }: State): void {
  if (refusal)
    throw new Failed({ code: 'upgrade-refused', from: refusal.from, to: refusal.to, reason: refusal.reason });
}

/** Throws Waiting outside the maintenance window. */
async function checkWindow(context: Context, down: readonly string[]): Promise<void> {
  const { config, clock } = context;
  const window = config.rollout?.window;
  if (!window || isOpen(window, clock.now())) return;
  // A pod that was replaced in the last window and has not come back is a stall.
  if (down.length > 0 && (await isUnderWay(context))) throw new Waiting({ code: 'rollout-nodes-down', nodes: down });
  throw new Waiting({ code: 'rollout-window', window, opens: nextOpening(window, clock.now()) });
}

/** The pod that may stop now, or else Waiting with the reason. */
async function clearedPod(session: Session, seen: Survey, nodes: readonly Node[]): Promise<Member> {
  const { config, sql } = session;
  const next = nextPod(seen.members, nodes, config.version);
  if (!next) throw new Waiting({ code: 'config-changed' });
  await checkWindow(session, downNodes(seen.members, nodes));
  const reason = await whyKeep(sql, seen, nodes, next).catch(unanswered);
  if (reason) throw new Waiting(reason);
  return next;
}

/**
 * If a commit has changed how the tasks reach the nodes, none can be asked until one is replaced. That one goes by
 * readiness alone, as under Kubernetes. It must not begin an upgrade, since nothing has been checked for that.
 */
async function firstReachable(context: Context, { members }: Survey, state: State): Promise<Member | undefined> {
  const { revision, version } = context.config;
  const next = nextPod(members, [], version);
  if (!next || isEarlier(version, next.line ?? version)) return undefined;
  if (members.some(({ reachable, outdated, phase }) => reachable && (outdated || phase === 'ready'))) return undefined;
  if (next.line && !state.approved) {
    const refusal = { revision, from: next.line, to: version, reason: explain({ code: 'upgrade-unchecked' }) };
    throwIfRefused(await syncState(context, isEarlier(next.line, version) ? { refusal } : { approved: true }));
  }
  const down = members.filter(({ phase }) => phase !== 'ready').map(({ node }) => node);
  await checkWindow(context, down);
  if (down.length > 0) throw new Waiting({ code: 'rollout-nodes-down', nodes: down });
  const vote = whyKeepVote(members, next);
  if (vote) throw new Waiting(vote);
  return next;
}

/** The approval does not wait for the pods that wait for it. It waits for another node only if a table needs that. */
async function awaitPrimaries(session: Session, { members }: Survey, nodes: readonly Node[]): Promise<void> {
  const others = members.filter(({ line }) => line !== lineOf(session.config.version));
  const down = downNodes(others, nodes);
  const isStopping = members.some(({ phase }) => phase === 'stopping');
  if (down.length > 0 && (isStopping || (await redTables(session.sql).catch(unanswered)).length > 0))
    throw new Waiting({ code: 'rollout-nodes-down', nodes: down });
}

class Rollout {
  readonly revision: string;
  private readonly upgrade: Upgrade;
  private replacing?: Extract<Reason, { code: 'rollout-replacing' }>;

  constructor({ config, clock }: Context, nonce?: string) {
    this.revision = config.revision;
    this.upgrade = new Upgrade(clock, nonce);
  }

  async pass(context: Context, steps: Steps): Promise<void> {
    const { version } = context.config;
    const last = this.replacing;
    if (last && (await watch(context, LONGEST_WATCH_MS, async () => (await glanceAt(context, last.pod)).ready)))
      this.replacing = undefined;

    const seen = await survey(context);
    const { members } = seen;
    let state = await syncState(context);
    throwIfRefused(state);
    const isBehind = members.some((each) => isDue(each) || (each.line && isEarlier(version, each.line)));
    if (state.approved && !isBehind) return this.finish(members, state);

    const asked = await connect(context)
      .then(async (session) => ({ session, nodes: await askNodes(session.sql).catch(unanswered) }))
      .catch((cause: unknown) => ({ cause, nodes: [] }));
    const { nodes } = asked;
    const newer = nodes.filter((node) => isEarlier(version, node.version)).map(({ name }) => name);
    if (newer.length > 0) throw new Failed({ code: 'rollout-downgrade', nodes: newer, to: version });
    // The cluster may be down for want of just this pod.
    const broken = brokenPod(members, nodes, version, context.clock.now());
    if (broken) throw new Waiting(await this.evict(context, members, broken, true));
    if (!('session' in asked)) {
      const first = await firstReachable(context, seen, state);
      throw first ? new Waiting(await this.evict(context, members, first)) : asked.cause;
    }
    const { session } = asked;

    // With a node on this version, there is no upgrade, or none that could still be stopped.
    if (nodes.some((node) => !isEarlier(node.version, version))) state = await syncState(context, { approved: true });
    const isAwaited = !state.approved && members.some(({ line }) => line === lineOf(version));
    if (!isAwaited && !members.some(isDue)) return this.finish(members, state);

    if (!steps.reports.some(({ step }) => step === 'replicas')) {
      const tables = await unreplicatedTables(session.sql).catch(unanswered);
      await steps.run('replicas', async () => (tables.length > 0 ? [{ code: 'rollout-unreplicated', tables }] : []));
    }
    await (isAwaited ? awaitPrimaries(session, seen, nodes) : clearedPod(session, seen, nodes));
    if (!state.approved) {
      if (!state.underWay) await setUnderWay(context, true);
      throwIfRefused(await this.upgrade.decide(session, nodes));
      if (isAwaited) throw new Waiting({ code: 'rollout-nodes-down', nodes: downNodes(members, nodes) });
    }
    throw new Waiting(await withLease(session, 'rollout', (renew) => this.replaceNext(session, renew)));
  }

  /** The lease may have been long in coming, so all is asked again. It is kept until the node has left. */
  private async replaceNext(session: Session, renew: () => Promise<void>): Promise<Reason> {
    const seen = await survey(session);
    const next = await clearedPod(session, seen, await askNodes(session.sql).catch(unanswered));
    await renew();
    const reason = await this.evict(session, seen.members, next);
    await publish(
      session,
      'rollout',
      recordOf(session, 'waiting', [{ step: 'rollout', result: 'waiting', reasons: [reason] }]),
    );
    await watch(session, LONGEST_STOP_MS, async () => (await glanceAt(session, next.pod)).uid !== next.uid);
    return reason;
  }

  private async evict(context: Context, members: readonly Member[], member: Member, broken?: true): Promise<Reason> {
    const { pod, uid } = member;
    // First, so that a run which is killed now still waits for the pod to return.
    if (!(await isUnderWay(context))) await setUnderWay(context, true);
    if (!(await context.kube.evict(pod, uid!))) throw new Waiting({ code: 'rollout-budget', pod });
    const left = members.filter((other) => isDue(other) && other !== member).length;
    this.replacing = { code: 'rollout-replacing', pod, left, broken };
    log.info(`Evicted: ${explain(this.replacing)}.`);
    await setUnderWay(context, true);
    return this.replacing;
  }

  /** A rollout ends when its last pod is ready. A run that finds no rollout does not wait for a node that is down. */
  private finish(members: readonly Member[], { underWay }: State): void {
    const down = members.filter(({ held, phase }) => !held && phase !== 'ready').map(({ node }) => node);
    if (underWay && down.length > 0) throw new Waiting({ code: 'rollout-nodes-down', nodes: down });
  }
}

/** `nonce` ends the name of the snapshot before an upgrade. */
export function rolloutTask(nonce?: string): Pass {
  let rollout: Rollout | undefined;
  return async (context, steps) => {
    const { revision, rollout: supervised } = context.config;
    if (rollout?.revision !== revision) rollout = new Rollout(context, nonce);
    let isMoving = true;
    try {
      if (supervised) await rollout.pass(context, steps);
      isMoving = false;
    } catch (cause) {
      isMoving = !(cause instanceof Failed || (cause instanceof Waiting && cause.reason.code === 'rollout-window'));
      throw cause;
    } finally {
      if (isMoving !== (await isUnderWay(context))) await setUnderWay(context, isMoving);
    }
  };
}
