/** The ways from a task to the nodes: through each pod's sidecar, or with `exec` where there is none. */
import { lookup } from 'node:dns/promises';
import { Agent } from 'node:https';
import { PORTS, TIMEOUT_HEADER } from '../../shared/contract';
import { CONTROL_TLS, keyOf, PSK_SUITE } from '../../shared/control';
import { exchange } from '../../shared/http';
import { messageOf } from '../../shared/log';
import { Waiting } from '../../shared/step-error';
import { answeringFirst } from './admission';
import type { Context, Route, Routes } from './context';
import { startAgain } from './late-code';
import { podNames, runningPod } from './pods';

/** Well below the five seconds after which a sidecar closes an idle connection, so that no statement meets that moment. */
const IDLE_MS = 1000;

/** A handshake takes longer than most statements, so those that follow each other share a connection. */
const encrypting = (token: string): Agent =>
  new Agent({
    ...PSK_SUITE,
    pskCallback: () => ({ identity: 'task', psk: keyOf(token) }),
    // Only a holder of the key can finish the handshake, and it has no certificate to check.
    checkServerIdentity: () => undefined,
    maxCachedSessions: 0,
    keepAlive: true,
    timeout: IDLE_MS,
  });

export function sidecarRoute(url: URL, secret: string): Route {
  const token = secret.trim();
  const headers = { token: Buffer.from(token).toString('latin1'), 'content-type': 'application/json' };
  const common = { method: 'POST', agent: url.protocol === 'https:' && encrypting(token) };
  return async (body, seconds) => {
    // A second more than the sidecar gets, because its error says more.
    const options = { ...common, headers: { ...headers, [TIMEOUT_HEADER]: seconds }, timeout: (seconds + 1) * 1000 };
    return (await exchange(url, options, body)).body;
  };
}

/** The pod's address, if the API server says that it runs a sidecar from before TLS. */
async function oldSidecarOf(context: Context, name: string): Promise<string | undefined> {
  const pod = await runningPod(context, name);
  return pod?.containers.includes('crate-control') && !pod.annotations[CONTROL_TLS] ? pod.address : undefined;
}

const WITHOUT_TLS = /wrong version number|packet length too long/;
const WRONG_KEY = /bad record mac/;

/**
 * Every sidecar is tried with TLS. Those of earlier releases run until their pods restart, and a rollout needs them for
 * that, so they come last, in clear. Anybody on the network could answer without TLS, so only the API server can make
 * a pod count as old, and it is asked again for each statement.
 */
export async function* sidecarRoutes(
  context: Context,
  addresses: readonly string[],
  token: string,
  port: number = PORTS.control,
): AsyncIterable<Route> {
  const routeTo = (scheme: 'http' | 'https', address: string): Route =>
    sidecarRoute(new URL(`${scheme}://${address.includes(':') ? `[${address}]` : address}:${port}/exec`), token);
  let metPlain = false;
  for (const address of addresses) {
    const route = routeTo('https', address);
    yield (body, seconds) =>
      route(body, seconds).catch((cause: unknown) => {
        if (WRONG_KEY.test(messageOf(cause)))
          throw new Error(`the sidecar at ${address} has another token. It follows its Secret within about a minute.`);
        if (!WITHOUT_TLS.test(messageOf(cause))) throw cause;
        metPlain = true;
        throw new Error(`${address} answers without TLS. If its pod runs an outdated sidecar.image, delete that pod.`);
      });
  }
  if (!metPlain) return;
  for (const pod of podNames(context)) {
    const address = await oldSidecarOf(context, pod);
    if (address)
      yield async (body, seconds) => {
        if ((await oldSidecarOf(context, pod)) !== address) throw new Error(`the pod ${pod} has been replaced`);
        return routeTo('http', address)(body, seconds);
      };
  }
}

/** The addresses of the pods behind a headless Service. */
async function addressesOf(host: string): Promise<string[]> {
  // The name is complete. Without a final dot the search domains come first, and musl stops at one that answers oddly.
  const found = await lookup(host.replace(/\.?$/, '.'), { all: true }).catch((cause: unknown) => {
    throw new Waiting({ code: 'dns-failed', host, detail: messageOf(cause) });
  });
  return found.map(({ address }) => address);
}

export async function routes(context: Context): Promise<Routes> {
  const { config, kube } = context;
  const route = config.sql;
  if (route.via === 'exec') {
    const { postThroughExec } = await import('./pod-exec.js').catch(startAgain);
    return route.pods.map(
      (pod): Route =>
        (body, seconds) =>
          postThroughExec(kube, pod, route.url, body, seconds),
    );
  }
  const token = await kube.secret(route.token);
  return sidecarRoutes(context, await answeringFirst(await addressesOf(route.host), PORTS.control), token);
}
