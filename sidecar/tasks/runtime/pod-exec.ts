import WebSocket from 'ws';
import { CURL_OPTIONS, ANSWER_BYTES, type RequestAs } from '../../shared/sql';
import type { Kube } from './kube';

const CHANNELS = { stdin: 0, stdout: 1, stderr: 2, status: 3 };

const CURL = `curl ${CURL_OPTIONS} -H Expect:`;

/**
 * What the sidecar does for a request with `as`. It reads three lines, so the password is in no command, and works in
 * the background, so the report is made even if the task has gone and the shell was killed.
 */
const SCRIPT_AS = `read -r login; read -r body; read -r report
(answer=$(printf %s "$body" | { echo "user = $login" | ${CURL} -K - --data-binary @/dev/fd/3 "$2"; } 3<&0 2>/dev/null | head -c ${ANSWER_BYTES} | base64 -w0)
printf '%s%s"]}' "$report" "$answer" | ${CURL} --data-binary @- "$2") & wait $!`;

/** A script that takes the length of its input and CrateDB's URL, and that input. */
export function scriptFor(body: string, seconds: number): { script: string; input: Buffer } {
  const { as, report } = JSON.parse(body) as Partial<RequestAs>;
  // This protocol cannot close standard input, so head ends it.
  if (!as || !report)
    return { script: `head -c "$1" | ${CURL} --max-time ${seconds} --data-binary @- "$2"`, input: Buffer.from(body) };
  const opening = JSON.stringify({ stmt: report.stmt, args: [...report.args, ''] }).slice(0, -'"]}'.length);
  const lines = [`${as.user}:${as.password}`, JSON.stringify({ stmt: as.stmt }), opening, ''];
  return { script: SCRIPT_AS, input: Buffer.from(lines.join('\n')) };
}

/** Posts a body to CrateDB with the curl of its own container. The body goes on standard input, never in the command. */
export function postThroughExec(
  kube: Kube,
  pod: string,
  sqlUrl: string,
  body: string,
  seconds: number,
): Promise<string> {
  const { script, input } = scriptFor(body, seconds);
  const query = new URLSearchParams({ container: 'crate', stdin: 'true', stdout: 'true', stderr: 'true' });
  for (const word of ['/bin/sh', '-c', script, 'sh', String(input.length), sqlUrl]) query.append('command', word);

  return new Promise((resolve, reject) => {
    const received = new Map<number | undefined, Buffer[]>(Object.values(CHANNELS).map((channel) => [channel, []]));
    const read = (channel: number): string => Buffer.concat(received.get(channel)!).toString();
    const socket = new WebSocket(
      kube.url('Pod', `${pod}/exec?${query.toString()}`),
      'v4.channel.k8s.io',
      kube.credentials(),
    );
    const deadline = setTimeout(() => socket.terminate(), (seconds + 10) * 1000);
    socket.on('open', () => socket.send(Buffer.concat([Buffer.of(CHANNELS.stdin), input])));
    socket.on('message', (frame: Buffer) => received.get(frame[0])?.push(frame.subarray(1)));
    socket.on('error', (cause) => reject(new Error(`cannot exec in ${pod}: ${cause.message}`)));
    socket.on('close', () => {
      clearTimeout(deadline);
      if (read(CHANNELS.status).includes('"Success"')) resolve(read(CHANNELS.stdout));
      else reject(new Error(read(CHANNELS.stderr).trim() || `the exec in ${pod} broke off`));
    });
  });
}
