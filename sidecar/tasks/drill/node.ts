/** The throw-away node, which runs in another container of the task's pod. */
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PORTS } from '../../shared/contract';
import { DRILL_DIR, DRILL_FILES } from '../../shared/drill';
import { exchange } from '../../shared/http';
import type { Reason } from '../../shared/reasons';

export type NodeSettings = Readonly<Record<string, string>>;

export interface DrillNode {
  /** Posts the body of a `/_sql` request as that user, and gives up after that many seconds of silence. */
  post(body: string, seconds: number, user: string): Promise<string>;
  /** Returns when the node has stopped. It then starts again on the same disk, with these in its crate.yml. */
  restart(settings: NodeSettings): Promise<void>;
  /** Says why the node has ended, if it has. */
  ended(): Reason | undefined;
}

/** SIGKILL, which only the kernel sends to it. */
const KILLED = '137';

function whyEnded(report: string): Reason {
  const [code, ...log] = report.trim().split('\n');
  const text = log.join('\n');
  if (/No space left on device/.test(text)) return { code: 'drill-out-of', resource: 'disk' };
  if (/OutOfMemoryError/.test(text)) return { code: 'drill-out-of', resource: 'heap' };
  if (code === KILLED) return { code: 'drill-out-of', resource: 'memory' };
  const error = text.match(/\w+(Exception|Error): .*/g)?.at(-1) ?? log.at(-1) ?? '';
  return { code: 'drill-node-ended', detail: `exit code ${code}. ${error}` };
}

export function podNode(folder: string = DRILL_DIR, port: number = PORTS.http): DrillNode {
  const [request, report] = [join(folder, DRILL_FILES.settings), join(folder, DRILL_FILES.ended)];
  const url = new URL(`http://127.0.0.1:${port}/_sql`);
  const headers = { 'content-type': 'application/json' };
  return {
    post: async (body, seconds, user) =>
      (await exchange(url, { method: 'POST', headers, auth: `${user}:`, agent: false, timeout: seconds * 1000 }, body))
        .body,
    async restart(settings) {
      const lines = Object.entries(settings).map((pair) => `${pair.map((text) => JSON.stringify(text)).join(': ')}\n`);
      writeFileSync(`${request}.new`, lines.join(''));
      renameSync(`${request}.new`, request);
      while (existsSync(request)) await sleep(200);
    },
    ended: () => (existsSync(report) ? whyEnded(readFileSync(report, 'utf8')) : undefined),
  };
}
