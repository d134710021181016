/** The tasks' TLS shares its port with plain HTTP, so every policy and Service that leads to the sidecar serves both. */
import type { Server } from 'node:http';
import type { Socket } from 'node:net';
import type { Server as TlsServer } from 'node:tls';
import { keyOf, PSK_SUITE } from '../shared/control';
import { log } from '../shared/log';

/** The first byte of a TLS handshake, with which no HTTP request starts. */
const HANDSHAKE = 0x16;

function tlsServer(token: () => Buffer, serve: (socket: Socket) => void): TlsServer {
  const { createServer } = require('node:tls') as typeof import('node:tls');
  const server = createServer({ ...PSK_SUITE, pskCallback: () => keyOf(token()) }, serve);
  return server.on('tlsClientError', ({ code }: NodeJS.ErrnoException, socket) => {
    log.warn(`A TLS handshake has failed, as with a wrong token: ${code}`);
    socket.destroy();
  });
}

/** Makes the server take TLS connections too. TLS costs memory, so it loads with the first of them. */
export function acceptTls(server: Server, token: () => Buffer): void {
  const [serveHttp] = server.listeners('connection') as ((socket: Socket) => void)[];
  const serve = serveHttp!.bind(server);
  let secure: TlsServer | undefined;
  server.removeAllListeners('connection').on('connection', (socket: Socket) => {
    const drop = (): void => void socket.destroy();
    socket.setTimeout(server.headersTimeout).on('timeout', drop).on('end', drop).on('error', drop);
    socket.once('data', (first: Buffer) => {
      socket.setTimeout(0).off('timeout', drop).off('end', drop).pause().unshift(first);
      if (first[0] !== HANDSHAKE) {
        serve(socket);
        return void socket.resume();
      }
      // Otherwise a client that leaves during the handshake would hold its socket until that times out.
      socket.allowHalfOpen = false;
      (secure ??= tlsServer(token, serve)).emit('connection', socket);
    });
  });
}
