import { setImmediate as nextTurn } from 'node:timers/promises';
import { PORTS } from '../../sidecar/shared/contract';
import { CURL_OPTIONS, sqlOver, type Sql } from '../../sidecar/shared/sql';
import { objectsOf } from '../kube/reader';
import type { Kubectl } from '../on-call/call';
import type { LogReader, Reader } from '../status/reader';
import { answerOf, SEPARATOR, startKubectl } from './kubectl-process';

const STATEMENT_SECONDS = 10;

/**
 * Posts each line of standard input, and goes on after one that fails. It first tries for the scheme, since the pod may be
 * from before or after a change of `ssl`.
 */
const QUERIES = `end=$1; url=http://127.0.0.1:${PORTS.http}; set --
curl -s --noproxy '*' --max-time ${STATEMENT_SECONDS} -o /dev/null $url || url=https://127.0.0.1:${PORTS.http}
while read -r body; do
  set -- "$@" --next ${CURL_OPTIONS} -H Expect: --max-time ${STATEMENT_SECONDS} -w "$end" --data-binary "$body" $url/_sql
done
shift; curl "$@" || [ $? -lt 126 ]`;

/** Runs kubectl in a namespace, to its end. */
export const kubectlIn =
  (namespace: string, context?: string): Kubectl =>
  async (args, { input, uninterruptible, ...limits } = {}) => {
    limits.signal?.throwIfAborted();
    const child = startKubectl({ namespace, context }, args, uninterruptible);
    child.stdin.end(input);
    return answerOf(child, 'exit', limits);
  };

/** Undefined if kubectl has none. Whatever else is wrong with it, the next call says. */
export const currentContext = (namespace: string): Promise<string | undefined> =>
  kubectlIn(namespace)(['config', 'current-context']).then(
    (name) => name.trim() || undefined,
    () => undefined,
  );

export const getWith =
  (kubectl: Kubectl): Reader['get'] =>
  async (...args) => {
    const json = await kubectl(['get', ...args, '--ignore-not-found', '--output=json']).catch((cause: Error) => {
      if (cause.message.includes("doesn't have a resource type")) return '';
      throw cause;
    });
    return json ? objectsOf([JSON.parse(json)]) : [];
  };

/** Each exec costs a process and a connection, so the statements of one turn of the event loop share one. */
export function sqlIn(kubectl: Kubectl, pod: string): Sql {
  let batch: { bodies: string[]; replies: Promise<string[]> } | undefined;
  async function send(bodies: readonly string[]): Promise<string[]> {
    await nextTurn();
    batch = undefined;
    const output = await kubectl(
      ['exec', '--stdin', pod, '-c', 'crate', '--', '/bin/sh', '-c', QUERIES, 'sh', SEPARATOR],
      {
        input: `${bodies.join('\n')}\n`,
        seconds: 60 + STATEMENT_SECONDS * bodies.length,
      },
    );
    return output.split(SEPARATOR);
  }
  return sqlOver(async (body) => {
    const bodies = batch?.bodies ?? [];
    batch ??= { bodies, replies: send(bodies) };
    const index = bodies.push(body) - 1;
    return (await batch.replies)[index] ?? '';
  });
}

/** Reads a namespace through kubectl. */
export function kubectlReader(namespace: string, context?: string): LogReader {
  const kubectl = kubectlIn(namespace, context);
  return {
    context,
    get: getWith(kubectl),
    sql: (pod) => sqlIn(kubectl, pod),
    logs: (pod, run) =>
      kubectl(['logs', pod, '-c', 'crate', '--tail=300', `--previous=${run === 'previous'}`]).catch(() => ''),
  };
}
