/** What the suites on real CrateDB share. */
import { afterAll, beforeAll, describe, test, vi } from 'vitest';
import { Nodes } from './nodes';

const write = process.stdout.write.bind(process.stdout);

/** Straight to the terminal, so that a long run shows how far it is. */
export const say = (text: string) => void write(`${text}\n`);

/** Declares a suite that gets two running nodes, or says what it lacks. */
export function onCrateDb(title: string, needs: Record<string, unknown>, body: (nodes: Nodes) => void) {
  const all = { CRATEDB_DISTS: process.env.CRATEDB_DISTS, ...needs };
  const lacking = Object.entries(all).flatMap(([name, has]) => (has ? [] : name));
  if (lacking.length > 0) {
    say(`SKIPPED: "${title}" needs ${lacking.join(' and ')}.`);
    return test.skip(title, () => undefined);
  }
  return describe(title, () => {
    const nodes = new Nodes();
    // The tasks' log would bury the results, and a trace has their records.
    vi.spyOn(process.stdout, 'write').mockReturnValue(true);
    beforeAll(() => nodes.start());
    afterAll(() => nodes.stop());
    body(nodes);
  });
}
