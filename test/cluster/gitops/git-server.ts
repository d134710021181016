import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createGunzip } from 'node:zlib';

/** Serves a repository read-only over Git's HTTP protocol, until the tests end. Returns its address. */
export async function serveGit(folder: string) {
  const server = createServer((request, response) => {
    const listing = request.method === 'GET';
    const git = spawn('git', ['upload-pack', '--stateless-rpc', ...(listing ? ['--advertise-refs'] : []), folder]);
    response.setHeader('content-type', `application/x-git-upload-pack-${listing ? 'advertisement' : 'result'}`);
    if (listing) response.write('001e# service=git-upload-pack\n0000');
    (request.headers['content-encoding'] === 'gzip' ? request.pipe(createGunzip()) : request).pipe(git.stdin);
    git.stdout.pipe(response);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/databases.git`;
}
