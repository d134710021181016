/** The same generator and model, against release 0.2.0. They have to find three ways in which it lost data. */
import { expect, test } from 'vitest';
import { HAS_0_2_0, release020 } from '../recorded/support/release';
import { generate } from './generate';
import { play } from './play';
import { onCrateDb } from './suite';

/** `shows` is the part of the trace that tells this fault from others. The README says how to find new seeds. */
const FAULTS = [
  {
    title: 'a lost cluster is "restored" from the backup of its blank successor',
    seed: 280,
    shows:
      /a blank cluster took (\S+)[^]*remedy: drop the tables[^]*restore-untrue:whole: after "restore: restored \1.* lacks/,
  },
  {
    title: 'a partition is "restored" from a backup that does not hold it',
    seed: 4,
    shows: /restore-untrue:partition: it says "restore: restored .* no snapshot .* holds events\//,
  },
  {
    title: 'backups by hand push out the last one that holds a dropped table',
    seed: 4,
    shows: /"do":"drop","table":"notes"[^]*byHand on .*\n *VIOLATION rows-lost: no snapshot holds notes\//,
  },
];

onCrateDb('release 0.2.0', { 'a full clone': HAS_0_2_0 }, (nodes) =>
  test.each(FAULTS)('the model finds that $title', async ({ seed, shows }) => {
    const { trace } = await play(nodes, release020(), generate(seed));
    expect(trace.join('\n')).toMatch(shows);
  }),
);
