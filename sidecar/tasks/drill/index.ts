import { setTimeout as sleep } from 'node:timers/promises';
import { EXIT_FAILED } from '../../shared/contract';
import { Kube } from '../runtime/kube';
import { podNode } from './node';
import { drillOn } from './run';

/** Runs a restore drill to its end, and returns its exit code. */
export async function runDrill(configMap: string): Promise<number> {
  const { result } = await drillOn(podNode(), { kube: new Kube(), clock: { now: Date.now, sleep } }, configMap);
  return result === 'done' ? 0 : EXIT_FAILED;
}
