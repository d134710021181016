import { lookup } from 'node:dns/promises';
import { formedClusterId, isStateHidden } from '../cluster-state';
import { PORTS } from '../contract';
import { exchange } from '../http';
import { messageOf } from '../log';
import { sqlOver, type Sql } from '../sql';
import { postThroughExec } from './pod-exec';
import { Waiting, type Context, type Session } from './step';

/** Above the sidecar's own limit, whose error says more. */
const TIMEOUT_MS = 40_000;
/** An address can outlive its pod, and then never answers. */
const PROBE_TIMEOUT_MS = 2000;

/** For each pod, a way to it with a given timeout. */
async function candidates({ config: { sql: route }, kube }: Context): Promise<((timeout: number) => Sql)[]> {
  if (route.via === 'exec')
    return route.pods.map((pod) => () => sqlOver((body) => postThroughExec(kube, pod, route.url, body)));
  const headers = {
    token: Buffer.from((await kube.secret(route.token)).trim()).toString('latin1'),
    'content-type': 'application/json',
  };
  const addresses = await lookup(route.host, { all: true }).catch(() => []);
  return addresses.map(({ address, family }) => {
    const url = new URL(`http://${family === 6 ? `[${address}]` : address}:${PORTS.control}/exec`);
    return (timeout) =>
      sqlOver(async (body) => (await exchange(url, { method: 'POST', headers, agent: false, timeout }, body)).body);
  });
}

/** A session on the first pod that can serve one. Pods that lack a master, or the sidecar, are passed over. */
export async function connect(context: Context): Promise<Session> {
  let reason = 'no pod is running';
  for (const candidate of await candidates(context)) {
    try {
      const clusterId = await formedClusterId(candidate(PROBE_TIMEOUT_MS));
      const sql = candidate(TIMEOUT_MS);
      if (clusterId && !(await isStateHidden(sql))) return { ...context, sql, clusterId };
      reason = clusterId ? 'it waits for its data nodes' : 'it has no master';
    } catch (cause) {
      reason = messageOf(cause);
    }
  }
  throw new Waiting(`the cluster is not available: ${reason}`);
}
