/** Asks the person at the terminal. Prompts go to standard error, so that the results can be redirected. */
import { createInterface } from 'node:readline';
import type { Call } from '../on-call/call';
import { findPod, titleOf } from '../on-call/cluster';
import { Session, type Result } from '../on-call/sql/session';
import { split } from '../sql/split';

/** One line, from the terminal or from a pipe. It is empty if the input ends first. */
export async function ask(question: string, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  process.stderr.write(question);
  const lines = createInterface({ input: process.stdin, signal });
  const { value = '' } = (await lines[Symbol.asyncIterator]().next()) as { value?: string };
  lines.close();
  if (!process.stdin.isTTY) process.stderr.write('\n');
  signal.throwIfAborted();
  return value.trim();
}

/** The history stays in memory, because a statement may hold a password. */
export async function sqlPrompt(call: Call, onResult: (result: Result) => void): Promise<void> {
  const pod = await findPod(call);
  const session = new Session(call, pod);
  console.error(`${titleOf(call)}, as the superuser crate on ${pod.metadata.name}.`);
  console.error('End a statement with a semicolon. Ctrl-C stops one, and Ctrl-D or \\q leaves.');
  const lines = createInterface({ input: process.stdin, output: process.stderr, signal: call.signal });
  let typed = '';
  let running: AbortController | undefined;
  let open = true;
  const prompt = (): void => {
    lines.setPrompt(`${call.name}${typed ? '…' : '>'} `);
    if (open) lines.prompt();
  };
  lines.on('close', () => (open = false));
  call.signal.addEventListener('abort', () => running?.abort());
  // Lines that were pasted after a statement wait for it, and Ctrl-C discards them too.
  let [waiting, discarded] = [0, 0];
  lines.on('line', () => waiting++);
  lines.on('SIGINT', () => {
    discarded = waiting;
    if (running) return running.abort();
    typed = '';
    // Ctrl-E and Ctrl-U, which clear the line.
    for (const name of ['e', 'u']) lines.write(null, { ctrl: true, name });
    prompt();
  });

  prompt();
  for await (const line of lines) {
    waiting--;
    if (discarded-- > 0) continue;
    if (call.signal.aborted || (!typed && /^\s*(\\q|quit|exit);?\s*$/i.test(line))) break;
    const script = `${typed}${line}\n`;
    const { statements, rest } = split(script);
    typed = rest ? script.slice(script.lastIndexOf(rest.text)) : '';
    running = new AbortController();
    try {
      for (const { text } of statements) onResult(await session.run(text, running.signal));
    } catch (cause) {
      typed = '';
      if (!running.signal.aborted) console.error(`error: ${(cause as Error).message}`);
    }
    running = undefined;
    prompt();
  }
  lines.close();
}
