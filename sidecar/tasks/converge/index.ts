import { resumeRebuild } from '../../shared/away';
import type { StepName } from '../../shared/reasons';
import { unblockAbandoned } from '../lifecycle/blocks';
import { migrate } from '../migrations';
import { restoreOnce } from '../restore';
import { giveUp } from '../restore/failure';
import { carryOver, openRestore, markRequestSpent } from '../restore/progress';
import { automaticRestore, judgeStore, recoveryState, release } from '../restore/recovery';
import { connect } from '../runtime/connect';
import type { Context, Session } from '../runtime/context';
import { startAgain } from '../runtime/late-code';
import type { Pass } from '../runtime/run';
import type { Steps } from '../runtime/steps';
import { maintainStore } from '../store/upkeep';
import { convergeSystemUser, endBootstrapping, fillSecrets } from './bootstrap';
import { growDisks } from './disks';
import { convergeDrain, isDescribed } from './drain';
import { convergePrincipals } from './principals';
import { convergeSettings } from './settings';
import { testTransport } from './transport';

/** A restore replaces the users, the settings and the state roles that these steps look after. */
const AFTER_RESTORE = ['system', 'users', 'settings', 'drain', 'migrations'] as const;

const hasAutoGrow = ({ config }: Context): boolean => config.groups.some(({ autoGrow }) => autoGrow);

const growth = (): Promise<typeof import('../growth/index.js')> => import('../growth/index.js').catch(startAgain);

const reportOf = (steps: Steps, name: StepName): string =>
  JSON.stringify(steps.reports.find(({ step }) => step === name));

/** Awareness follows the stages of a drain: new nodes join, whose zones and hosts it has to count, and old ones leave. */
async function drain(session: Session, steps: Steps): Promise<void> {
  const before = reportOf(steps, 'drain');
  const result = await steps.run('drain', () => convergeDrain(session));
  const hasMovedOn = before ? reportOf(steps, 'drain') !== before : result !== 'done';
  if (session.config.awareness && hasMovedOn) await steps.repeat('settings', () => convergeSettings(session));
}

async function maintain(session: Session, steps: Steps): Promise<void> {
  await steps.run('system', () => convergeSystemUser(session));
  await steps.run('users', () => convergePrincipals(session));
  await steps.run('settings', () => convergeSettings(session));
  await drain(session, steps);
  await steps.run('blocks', () => unblockAbandoned(session));
}

/** They come after the users, so that no revoke waits for them. The users, awareness and the drain then follow the new tables. */
async function migrateTables(session: Session, steps: Steps, isRestoring: boolean): Promise<void> {
  const { migrations } = session.config;
  if (!migrations) return;
  if (isRestoring) return steps.hold(['migrations'], { code: 'sql-after-restore' });
  const before = reportOf(steps, 'migrations');
  const result = await steps.run('migrations', () => migrate(session, migrations));
  if (reportOf(steps, 'migrations') === before) return;
  steps.forget(['users', 'drain']);
  await steps.run('users', () => convergePrincipals(session, result === 'failed'));
  if (session.config.awareness) await steps.repeat('settings', () => convergeSettings(session));
  await steps.run('drain', () => convergeDrain(session));
}

/** Returns whether the restore, if there is one, has succeeded, or is closed and so holds nothing back. */
async function restore(session: Session, steps: Steps, isBlank: boolean): Promise<boolean> {
  const before = reportOf(steps, 'restore');
  const result = await steps.run('restore', async () =>
    isBlank && hasAutoGrow(session)
      ? (await growth()).restoreWithRoom(session, { restoreOnce, giveUp })
      : restoreOnce(session),
  );
  if (reportOf(steps, 'restore') !== before) steps.forget(AFTER_RESTORE);
  if (result !== 'failed') return result === 'done';
  return giveUp(session, steps.reports.find(({ step }) => step === 'restore')!.reasons);
}

/** Takes a blank cluster as far as its store and its file allow, and says where it then stands. */
async function recover(session: Session, steps: Steps): ReturnType<typeof recoveryState> {
  if ((await recoveryState(session)) === 'free') return 'free';
  if ((await steps.run('store', () => judgeStore(session))) !== 'done') return 'held';
  const [state, { config }] = [await recoveryState(session), session];
  if (state === 'free' || state === 'held') return state;
  const source = state === 'automatic' && config.backup ? automaticRestore(config.backup) : config.restore;
  if (!(await restore({ ...session, config: { ...config, restore: source } }, steps, true))) return state;
  await steps.run('recovery', async () => {
    // A request that is left in the file must not follow the automatic restore.
    await markRequestSpent(session);
    return release(session);
  });
  return recoveryState(session);
}

/** An application that got into the blank cluster would start afresh, in tables that block the restore. */
function holdBack({ config }: Session, steps: Steps, code: 'store-first' | 'restore-first'): void {
  steps.forget(AFTER_RESTORE);
  if (steps.result === 'failed') steps.hold(config.migrations ? ['users', 'migrations'] : ['users'], { code });
}

export const converge: Pass = async (context, steps) => {
  const { certificate } = context.config;
  // None of these needs the database, which may be down for want of them.
  await steps.repeat('secrets', () => fillSecrets(context));
  if (certificate)
    await steps.repeat('certificate', async () =>
      (await import('../certificate/index.js').catch(startAgain)).convergeCertificate(context, certificate),
    );
  await steps.run('disks', () => growDisks(context));
  if (hasAutoGrow(context)) await steps.run('growth', async () => (await growth()).growAhead(context));

  const session = await connect(context);
  await steps.run('bootstrap', () => endBootstrapping(session));
  // The sidecars do this too, unless they have been switched off since. They cannot know that a node has left the file.
  await steps.repeat('absences', () => resumeRebuild(session.sql, (node) => !isDescribed(session.config, node)));

  const state = await recover(session, steps);
  if (state !== 'free') return holdBack(session, steps, state === 'held' ? 'store-first' : 'restore-first');

  await carryOver(session);
  const pending = await openRestore(session);
  // A store can be silent for minutes, and the revokes of a live cluster must not wait for that.
  if (pending === 'live') await maintain(session, steps);
  const restored = await restore(session, steps, pending === 'blank');
  if (pending === 'blank' && !restored) return holdBack(session, steps, 'restore-first');
  await maintain(session, steps);
  await migrateTables(session, steps, pending !== undefined && !restored);
  await steps.run('store', () => maintainStore(session));
  await steps.run('transport', () => testTransport(session));
};
