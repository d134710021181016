import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const { CRATE_HTTP_URL, CRATE_USERNAME, CRATE_PASSWORD, CRATE_CA_FILE, CRATE_SSLMODE } = process.env;
const { request } = CRATE_HTTP_URL.startsWith('https') ? https : http;

async function send(stmt, args) {
  const options = {
    method: 'POST',
    agent: false, // A new connection never leads to a node that has left.
    auth: `${CRATE_USERNAME}:${CRATE_PASSWORD}`,
    ca: CRATE_CA_FILE && readFileSync(CRATE_CA_FILE),
    rejectUnauthorized: CRATE_SSLMODE !== 'require',
    headers: { 'content-type': 'application/json' },
    signal: AbortSignal.timeout(30_000),
  };
  const response = await new Promise((resolve, reject) => {
    request(`${CRATE_HTTP_URL}/_sql`, options, resolve).on('error', reject).end(JSON.stringify({ stmt, args }));
  });
  const { statusCode } = response;
  const body = await text(response);
  if (statusCode === 200) return JSON.parse(body);
  // 4040 is a shard that has just moved.
  throw Object.assign(new Error(body), { isFinal: statusCode < 500 && !/"code":4040\b/.test(body) });
}

/** Only for statements that are safe to run twice. */
export async function sql(stmt, args = [], onRetry = console.warn) {
  for (let tries = 1; ; tries++) {
    try {
      return await send(stmt, args);
    } catch (error) {
      if (error.isFinal || tries === 9) throw error;
      onRetry(error, tries);
      await sleep(100 * 2 ** tries * Math.random());
    }
  }
}
