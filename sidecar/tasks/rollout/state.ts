/** What the rollout keeps in the state ConfigMap. All else it reads afresh from the pods, so any run can carry on. */
import { APPROVED_KEY, PROGRESS_KEY, REFUSAL_RECORD, type Refusal } from '../../shared/rollout/contract';
import { isEarlier, lineOf } from '../../shared/version';
import type { Context } from '../runtime/context';
import { retryOnConflict } from '../runtime/records';

export interface State {
  /** Whether pods may take their disks to the configured version. */
  readonly approved: boolean;
  /** Of this revision. */
  readonly refusal?: Refusal;
  readonly underWay: boolean;
}

type Verdict = { readonly approved: true } | { readonly refusal: Refusal };

/**
 * Reads the state, less what an earlier commit left: its refusal, and its approval of a version that was reverted. A
 * verdict is stored only if this revision has none, so of two runs at once the first decides.
 */
export const syncState = (context: Context, verdict?: Verdict): Promise<State> =>
  retryOnConflict(context, () => syncOnce(context, verdict));

async function syncOnce({ kube, config }: Context, verdict?: Verdict): Promise<State> {
  const { metadata, data = {} } = await kube.get('ConfigMap', config.stateConfigMap);
  const stored = { line: data[APPROVED_KEY] ?? null, refusal: metadata.annotations?.[REFUSAL_RECORD] ?? null };
  const earlier = JSON.parse(stored.refusal ?? 'null') as Refusal | null;
  const standing: Verdict | undefined =
    stored.line && !isEarlier(stored.line, config.version)
      ? { approved: true }
      : earlier?.revision === config.revision
        ? { refusal: earlier }
        : verdict;
  const approved = standing !== undefined && 'approved' in standing;
  const refusal = standing && 'refusal' in standing ? standing.refusal : undefined;
  const next = {
    line: approved ? lineOf(config.version) : stored.line,
    refusal: refusal ? JSON.stringify(refusal) : null,
  };
  if (next.line !== stored.line || next.refusal !== stored.refusal)
    await kube.patch('ConfigMap', config.stateConfigMap, {
      metadata: { resourceVersion: metadata.resourceVersion, annotations: { [REFUSAL_RECORD]: next.refusal } },
      data: { [APPROVED_KEY]: next.line },
    });
  return { approved, refusal, underWay: PROGRESS_KEY in data };
}

/** Restarts or stops the clock that the alert on a stalled rollout goes by. */
export const setUnderWay = ({ kube, config, clock }: Context, underWay: boolean): Promise<void> =>
  kube.patch('ConfigMap', config.stateConfigMap, {
    data: { [PROGRESS_KEY]: underWay ? String(Math.floor(clock.now() / 1000)) : null },
  });

export const isUnderWay = async ({ kube, config }: Context): Promise<boolean> =>
  PROGRESS_KEY in ((await kube.get('ConfigMap', config.stateConfigMap)).data ?? {});
