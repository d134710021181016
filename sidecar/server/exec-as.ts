/**
 * The form of POST /exec that runs a statement as a user with a password, for migrations. It has no time limit, and
 * outlives its caller: the answer goes to a second statement, which stores it.
 */
import type { ServerResponse } from 'node:http';
import { messageOf } from '../shared/log';
import { ANSWER_BYTES, type RequestAs } from '../shared/sql';
import { reply } from './body';
import type { LocalCrate } from './crate';

const REPORT_TIMEOUT_MS = 60_000;

export function isRequestAs(body: Partial<RequestAs>): body is RequestAs {
  const { as, report } = body;
  const texts = [as?.user, as?.password, as?.stmt, report?.stmt];
  return texts.every((text) => typeof text === 'string' && text !== '') && Array.isArray(report?.args);
}

/** The start of CrateDB's reply as latin1 text, or as much as came before the connection broke. */
function answerTo(crate: LocalCrate, { user, password, stmt }: RequestAs['as']): Promise<string> {
  return new Promise((resolve) => {
    let text = '';
    const request = crate.post('own', 0);
    const end = (): void => resolve(text.slice(0, ANSWER_BYTES));
    request.setHeader('authorization', `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`);
    request.on('error', end).on('response', (answer) => {
      answer.setEncoding('latin1').on('error', end).on('close', end);
      answer.on('data', (chunk: string) => (text += chunk).length > ANSWER_BYTES && request.destroy());
    });
    request.end(JSON.stringify({ stmt }));
  });
}

/** Runs the statement and then the report, and gives the reply to the report. */
export async function runAs(crate: LocalCrate, { as, report }: RequestAs): Promise<object> {
  const answer = Buffer.from(await answerTo(crate, as), 'latin1').toString('base64');
  const rows = await crate.sql(REPORT_TIMEOUT_MS)(report.stmt, [...report.args, answer]);
  return { cols: Object.keys(rows[0] ?? {}), rows: rows.map((row) => Object.values(row)) };
}

export async function execAs(crate: LocalCrate, request: RequestAs, response: ServerResponse): Promise<void> {
  try {
    reply(response, 200, await runAs(crate, request));
  } catch (cause) {
    reply(response, 503, { detail: messageOf(cause) });
  }
}
