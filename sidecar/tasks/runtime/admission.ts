/** A NetworkPolicy takes a moment to admit a new pod, and until then its connections are refused or go unanswered. */
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const PAUSE_MS = 100;
/** After these, the ordinary tries say what is wrong. */
const MOST_ROUNDS = 20;

/**
 * The addresses, led by the first to accept a connection. Each round opens new ones, since TCP repeats a lost packet only
 * after a second, and leaves the earlier ones open, since the network may be slow.
 */
export async function answeringFirst(addresses: readonly string[], port: number): Promise<readonly string[]> {
  const sockets: Socket[] = [];
  const attempts: Promise<string>[] = [];
  try {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      for (const host of addresses) {
        const socket = connect({ host, port }).on('error', () => undefined);
        sockets.push(socket);
        attempts.push(once(socket, 'connect').then(() => host));
      }
      const pause = sleep(PAUSE_MS, undefined);
      const first = await Promise.race([Promise.any(attempts).catch(() => pause), pause]);
      if (first) return [first, ...addresses.filter((each) => each !== first)];
    }
    return addresses;
  } finally {
    for (const socket of sockets) socket.destroy();
  }
}
