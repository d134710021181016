/** Makes the history of a seed, out of episodes such as "somebody drops a table, backups go on, it is restored". */
import { createHash } from 'node:crypto';
import { TABLES, type Age, type History, type Step, type Target } from './steps';

/** A history ends with the episode that takes it to this many steps. */
const LENGTH = 16;

const KILL_POINTS = {
  backup: ['CREATE SNAPSHOT', 'CREATE SNAPSHOT', 'DROP SNAPSHOT', 'REPOSITORY'],
  migrate: ['CREATE SNAPSHOT', 'INSERT INTO', 'UPDATE', 'doc.'],
  lifecycle: ['ALTER TABLE', 'CREATE SNAPSHOT', 'RESTORE SNAPSHOT', 'DELETE FROM', 'DROP TABLE'],
  restore: ['wait_for_completion', 'wait_for_completion', 'REPOSITORY', 'ROLE', 'RENAME', 'INSERT INTO'],
};

export function generate(seed: number): History {
  let drawn = 0;
  const below = (n: number) => createHash('sha256').update(`${seed}/${drawn++}`).digest().readUInt32BE() % n;
  const chance = (percent: number) => below(100) < percent;
  const oneOf = <const T extends unknown[]>(...choices: T) => choices[below(choices.length)] as T[number];
  const maybe = (percent: number, make: () => Step[]) => (chance(percent) ? make() : []);
  const upTo = (most: number, make: () => Step[]) => Array.from({ length: below(most + 1) }, make).flat();

  const age = (): Age => oneOf('today', 'old', 'old', 'older');
  const kill = (task: keyof typeof KILL_POINTS) =>
    chance(25) ? { kill: { at: oneOf(...KILL_POINTS[task]), skip: oneOf(0, 0, 0, 1), sent: chance(60) } } : {};
  const follow = () => oneOf('first', 'first', 'first', 'last', 'none');
  const target = (): Target => oneOf({ table: 'notes' }, { table: 'events' }, { table: 'events', age: age() });

  const write = (): Step[] => [
    chance(40) ? { do: 'write', table: 'notes' } : { do: 'write', table: 'events', age: age() },
  ];
  const wait = (): Step[] => [{ do: 'wait', hours: oneOf(1, 1, 5, 24, 24, 72, 13 * 24, 15 * 24) }];
  const byHand = (): Step[] => [{ do: 'backup', byHand: true, ...kill('backup') }];
  const scheduled = (): Step[] => [...maybe(70, wait), { do: 'backup', ...kill('backup') }];
  const backup = () => oneOf(scheduled, scheduled, byHand)();
  const work = () => [...write(), ...backup()];
  const restore = (what?: Target): Step[] => [
    {
      do: 'restore',
      ...(what && { target: what }),
      ...(chance(35) && { named: below(3) }),
      leave: chance(50),
      follow: follow(),
      ...kill('restore'),
    },
  ];
  const migrate = (): Step[] => {
    const change = oneOf('create', 'insert', 'delete', 'delete', 'drop');
    const step: Step = { do: 'migrate', change, table: oneOf(...TABLES), follow: follow(), ...kill('migrate') };
    return [step, ...(step.kill ? [...maybe(60, write), { do: 'converge', follow: 'first' } as const] : [])];
  };
  const pass = (): Step[] => {
    const step: Step = { do: 'lifecycle', ...kill('lifecycle') };
    return [step, ...(step.kill ? [...upTo(1, oneOf(write, backup)), { do: 'lifecycle' } as const] : [])];
  };
  const ageing = (): Step[] => [
    { do: 'write', table: 'events', age: oneOf('old', 'older', 'epoch') },
    { do: 'rule', rule: oneOf('archive', 'archive', 'drop') },
    ...pass(),
    ...maybe(30, () => restore({ table: 'events', age: 'old' })),
  ];
  const mishap = (): Step[] => {
    const what = target();
    const more = oneOf(byHand, scheduled);
    return [
      { do: 'write', ...what },
      ...backup(),
      { do: 'drop', ...what },
      ...upTo(2, more),
      ...maybe(15, write),
      ...restore(what),
    ];
  };
  const unneeded = (): Step[] => {
    const what = target();
    const later = (): Step[] => [{ do: 'drop', ...what }, { do: 'converge' }];
    return [...restore(chance(70) ? what : undefined), ...maybe(60, later)];
  };
  const loss = (): Step[] => {
    const answered = follow();
    const step: Step = { do: 'lose', follow: answered, ...kill('restore') };
    if (answered !== 'none' && chance(60)) return [step];
    return [{ ...step, follow: 'none' }, ...upTo(1, work), ...restore()];
  };
  const rehearsal = (): Step[] => [
    { do: 'second', follow: follow() },
    ...[...work(), ...upTo(1, oneOf(migrate, backup))].map((step) => ({ ...step, onSecond: true })),
    ...maybe(70, work),
    ...maybe(50, loss),
  ];
  const damage = (): Step[] => [
    { do: 'damage', how: oneOf('files', 'offline', 'details') },
    ...oneOf(backup, migrate, ageing, ageing, loss, loss, mishap)(),
    { do: 'mend' },
    { do: 'converge', follow: 'first' },
  ];
  const closed = (): Step[] => [...write(), { do: 'backup', closed: oneOf(...TABLES) }];

  const setup = {
    keep: oneOf(undefined, 1, 2, 2, { hourly: 2, daily: 3 }),
    ifLost: oneOf(undefined, undefined, 'restore'),
    user: chance(20),
  };
  const steps: Step[] = [{ do: 'write', table: 'notes' }, { do: 'write', table: 'events', age: 'old' }, ...backup()];
  const episodes = [
    work,
    work,
    migrate,
    migrate,
    ageing,
    ageing,
    mishap,
    mishap,
    unneeded,
    loss,
    loss,
    rehearsal,
    damage,
    closed,
  ];
  while (steps.length < LENGTH) steps.push(...oneOf(...episodes)());
  return { setup, steps };
}
