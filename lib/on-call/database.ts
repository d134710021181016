/** SQL as the superuser `crate`, whom a node trusts on its own loopback. So it takes no password, and no sidecar. */
import { PORTS } from '../../sidecar/shared/contract';
import { LISTING_SECONDS, CURL_OPTIONS, sqlOver, type Sql } from '../../sidecar/shared/sql';
import { settingsOf, type Pod } from '../kube/reader';
import type { Call, KubectlOptions } from './call';

/**
 * Standard input has a line for each request that sets up the session, an empty line, and then the request itself.
 * CrateDB keeps a session for as long as its connection, so one curl sends them all.
 */
const SCRIPT = `url=$1; set --
while read -r setting && [ -n "$setting" ]; do
  set -- "$@" ${CURL_OPTIONS} --fail -o /dev/null --data-binary "$setting" "$url" --next
done
exec curl --fail-early "$@" ${CURL_OPTIONS} -H Expect: --data-binary @- "$url"`;

interface PostOptions extends Omit<KubectlOptions, 'input'> {
  /** Statements such as SET, to run first in the same session. */
  readonly settings?: readonly string[];
}

/** Sends the body of a `/_sql` request, once, and gives the reply. It has no time limit unless it is given one. */
export function post(call: Call, pod: Pod, body: string, { settings = [], ...options }: PostOptions): Promise<string> {
  // The pod's own settings count, since it may be from before a change of `ssl`.
  const crateYml = settingsOf({ metadata: { annotations: pod.metadata.annotations } });
  const scheme = crateYml['ssl.http.enabled'] === '"true"' ? 'https' : 'http';
  const command = ['/bin/sh', '-c', SCRIPT, 'sh', `${scheme}://127.0.0.1:${PORTS.http}/_sql?types`];
  return call.exec(pod.metadata.name, command, {
    input: [...settings.map((stmt) => JSON.stringify({ stmt })), '', body].join('\n'),
    seconds: Infinity,
    ...options,
  });
}

export interface Database {
  /** Ends at Ctrl-C. */
  readonly sql: Sql;
  /** Goes on after Ctrl-C, for changes and for cleaning up. */
  readonly uninterruptible: Sql;
}

export const databaseOn = (call: Call, pod: Pod, seconds: number = LISTING_SECONDS): Database => ({
  sql: sqlOver((body) => post(call, pod, body, { signal: call.signal, seconds })),
  uninterruptible: sqlOver((body) => post(call, pod, body, { uninterruptible: true, seconds })),
});
