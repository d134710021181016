/** The nodes' pods, as the API server has them. */
import { Waiting } from '../../shared/step-error';
import type { Context } from './context';

interface Pod {
  readonly spec: Partial<Record<'containers' | 'initContainers', readonly { name: string }[]>>;
  readonly status?: { readonly phase?: string; readonly podIP?: string };
}

export interface RunningPod {
  readonly address: string;
  readonly annotations: Readonly<Record<string, string>>;
  readonly containers: readonly string[];
}

export const podNames = ({ config }: Context): string[] =>
  config.groups.flatMap(({ statefulSet, replicas }) =>
    Array.from({ length: replicas }, (_, i) => `${statefulSet}-${i}`),
  );

/** Nothing for a pod that is missing or does not run, whose address may be another's by now. */
export async function runningPod({ kube }: Context, name: string): Promise<RunningPod | undefined> {
  const pod = await kube.get<Pod>('Pod', name).catch((cause: unknown) => {
    if (!(cause instanceof Waiting)) throw cause;
  });
  if (pod?.status?.phase !== 'Running' || !pod.status.podIP) return undefined;
  const { containers = [], initContainers = [] } = pod.spec;
  return {
    address: pod.status.podIP,
    annotations: pod.metadata.annotations ?? {},
    containers: [...initContainers, ...containers].map((container) => container.name),
  };
}
