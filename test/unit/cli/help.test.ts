import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addCommands, HELP } from '../../../lib/cli/help';
import { onCallCommands } from '../../../lib/cli/on-call';
import { createProgram } from '../../../lib/cli/program';
import { cli } from '../../support/process';

function wholeProgram() {
  const program = createProgram();
  addCommands(program, onCallCommands());
  return program;
}

const NAMES = wholeProgram().commands.map((command) => command.name());

function helpOf(name: string) {
  let text = '';
  const command = wholeProgram().commands.find((each) => each.name() === name)!;
  command.configureOutput({ writeOut: (part) => (text += part) }).outputHelp();
  return text;
}

/** The arguments that a shell makes of a line, without its redirection. */
const argumentsOf = (line: string) =>
  execFileSync('sh', ['-c', `printf '%s\\n' ${line.replace(/ > \S+$/, '')}`], { encoding: 'utf8' })
    .trimEnd()
    .split('\n');

test('help lists every command under its group, and says where the manual is', async () => {
  const { code, stdout } = await cli(['--help']);
  const groups = stdout
    .split('\n\n')
    .filter((part) => /^(?!Options).*:\n/.test(part))
    .map((part) => [part.split(':')[0], ...part.match(/(?<=^ {2})[a-z-]+/gm)!].join(' '));
  expect([code, groups]).toEqual([
    0,
    [
      'Start a repository init import schema',
      'Make a change render plan rehearse',
      'Work with a running cluster status sql converge',
      'Back up and recover backup snapshots restore repair-quorum',
      'Get help help',
    ],
  ]);
  expect(existsSync(/The manual starts at (.+)/.exec(stdout)![1]!)).toBe(true);
  expect(Object.keys(HELP).toSorted()).toEqual(NAMES.toSorted());
});

test.each(NAMES)('the help of %s has exit codes, and examples that it accepts', async (name) => {
  const help = helpOf(name);
  expect(help).toMatch(/\nExit codes:\n {2}0 +\w.+\n {2}1 +\w/);
  const examples = help.match(/(?<=^ {2}cdk8s-cratedb ).+/gm) ?? [];
  const ran: string[] = [];
  for (const example of examples) {
    const program = wholeProgram();
    for (const command of program.commands) command.exitOverride().action(() => void ran.push(command.name()));
    await program.exitOverride().parseAsync(argumentsOf(example), { from: 'user' });
  }
  expect([examples.length > 0, ran]).toEqual([true, examples.map(() => name)]);
});

test('a command from the bundle of the on-call commands has its examples too', async () => {
  expect((await cli(['help', 'restore'])).stdout).toContain('\n  cdk8s-cratedb restore events -n data --missing\n');
});
