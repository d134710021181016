/** The first commit of a scale-down, once its drain has finished. */
import { leavingNodes } from '../../sidecar/tasks/converge/drain';
import { liveCluster } from './live-cluster';

export function drainedCluster(spec: any, metadata?: any) {
  const live = liveCluster(spec, metadata);
  const nodes = leavingNodes(live.config.groups);
  for (const node of live.nodes) if (nodes.includes(node.name)) node.shards = 0;
  live.record('converge', {
    result: 'done',
    steps: [{ step: 'drain', result: 'done', reasons: [{ code: 'drained', nodes }] }],
  });
  return live;
}

/** The value of `spec.drained` in what `status` or `plan` has printed. */
export const proofIn = (text: string) => /\bdrained: ([0-9a-f-]{21})/.exec(text)?.[1];

export const proofOf = async (spec: any, metadata?: any) =>
  proofIn((await drainedCluster(spec, metadata).status()).text);
