import type { History } from './steps';

/** Leaves out ever smaller runs of steps, and then kills and settings, for as long as the history still fails. */
export async function shrink(history: History, fails: (candidate: History) => Promise<boolean>, tries: number) {
  let best = history;
  const attempt = async (candidate: History) => {
    const isBetter = tries-- > 0 && (await fails(candidate));
    if (isBetter) best = candidate;
    return isBetter;
  };
  for (let size = Math.ceil(best.steps.length / 4); size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2))
    for (let end = best.steps.length; end > 0; end -= size)
      await attempt({ ...best, steps: best.steps.toSpliced(Math.max(0, end - size), Math.min(size, end)) });
  for (const [i, { kill, ...step }] of best.steps.entries())
    if (kill) await attempt({ ...best, steps: best.steps.with(i, step) });
  if (Object.values(best.setup).some(Boolean)) await attempt({ ...best, setup: {} });
  return best;
}
