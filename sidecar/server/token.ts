import { timingSafeEqual } from 'node:crypto';
import { readFileSync } from 'node:fs';

const REREAD_MS = 1000;

function readToken(file: string | undefined): string {
  try {
    return file ? readFileSync(file, 'utf8').trim() : '';
  } catch {
    // The kubelet removes the file while its Secret is empty.
    return '';
  }
}

/**
 * Returns what gives the current token. The file wins over the variable. While the file is empty its last value holds,
 * so that losing the Secret does not bring back a token from before a rotation.
 */
export function followToken(env: NodeJS.ProcessEnv): () => Buffer {
  let token = Buffer.from(readToken(env.BOOTSTRAP_TOKEN_FILE) || (env.BOOTSTRAP_TOKEN ?? '').trim());
  if (token.length === 0)
    throw new Error('The token is empty, which would let anyone in. Set BOOTSTRAP_TOKEN or BOOTSTRAP_TOKEN_FILE.');
  setInterval(() => {
    const current = readToken(env.BOOTSTRAP_TOKEN_FILE);
    if (current) token = Buffer.from(current);
  }, REREAD_MS).unref();
  return () => token;
}

export function isToken(header: string | string[] | undefined, token: Buffer): boolean {
  const given = Buffer.from(typeof header === 'string' ? header : '', 'latin1');
  const sameLength = given.length === token.length;
  // The comparison runs whatever the length, so that its time tells nothing.
  return timingSafeEqual(sameLength ? given : token, token) && sameLength;
}
