/** The ways from a task to the nodes: through each pod's sidecar, or with `exec` where there is none. */
import { lookup } from 'node:dns/promises';
import { PORTS, TIMEOUT_HEADER } from '../../shared/contract';
import { exchange } from '../../shared/http';
import { log, messageOf } from '../../shared/log';
import { Waiting } from '../../shared/step-error';
import type { Context, Route } from './context';

export function sidecarRoute(url: URL, token: string): Route {
  const headers = { token: Buffer.from(token.trim()).toString('latin1'), 'content-type': 'application/json' };
  return async (body, seconds) => {
    const options = { method: 'POST', headers: { ...headers, [TIMEOUT_HEADER]: seconds }, agent: false };
    // A second more than the sidecar gets, because its error says more.
    return (await exchange(url, { ...options, timeout: (seconds + 1) * 1000 }, body)).body;
  };
}

/** Only a cluster without the sidecar has the code for `exec`. A process never sees files that came later, but the Job's next pod does. */
function startAgain(cause: unknown): never {
  log.error(`This pod started without the code for exec, so it makes way for another: ${messageOf(cause)}`);
  process.exit(1);
}

export async function routes({ config: { sql: route }, kube }: Context): Promise<Route[]> {
  if (route.via === 'exec') {
    const { postThroughExec } = await import('./pod-exec.js').catch(startAgain);
    return route.pods.map((pod) => (body, seconds) => postThroughExec(kube, pod, route.url, body, seconds));
  }
  const token = await kube.secret(route.token);
  // The name is complete. Without a final dot the search domains come first, and musl stops at one that answers oddly.
  const addresses = await lookup(route.host.replace(/\.?$/, '.'), { all: true }).catch((cause: unknown) => {
    throw new Waiting({ code: 'dns-failed', host: route.host, detail: messageOf(cause) });
  });
  return addresses.map(({ address, family }) =>
    sidecarRoute(new URL(`http://${family === 6 ? `[${address}]` : address}:${PORTS.control}/exec`), token),
  );
}
