/** Finds out whether this pod can reach a node on the port where nodes join. */
import { connect } from 'node:net';
import { PORTS } from '../../shared/contract';

/** CrateDB's keep-alive between nodes, which it returns unchanged and does not log. */
const PING = Buffer.of(0x45, 0x53, 0xff, 0xff, 0xff, 0xff);

/** A policy that drops packets costs each run this long. It allows for one lost packet. */
const CONNECT_MS = 1500;
const ANSWER_MS = 5000;

/** A connection alone proves nothing, since a service mesh's proxy accepts every one. */
export function ping(host: string, port: number = PORTS.transport): Promise<boolean> {
  const socket = connect({ host, port, timeout: CONNECT_MS });
  return new Promise<boolean>((resolve) => {
    socket.on('connect', () => socket.setTimeout(ANSWER_MS).write(PING));
    socket.on('data', (answer) => resolve(answer[0] === PING[0]));
    for (const event of ['timeout', 'error', 'close']) socket.on(event, () => resolve(false));
  }).finally(() => socket.destroy());
}
