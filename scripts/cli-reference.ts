// docs/reference/cli.md, from the commands' own help.
import { Help, type Command } from 'commander';
import { exampleLines, HELP } from '../lib/cli/help';
import { onCallCommands } from '../lib/cli/on-call';
import { createProgram } from '../lib/cli/program';

const INTRO = `\`cdk8s-cratedb COMMAND --help\` prints the same. In a repository that has installed the package, run the command as
\`npx --no-install cdk8s-cratedb\`, and in a clone of the package as \`node build/cli.js\`.

Results go to standard output, and progress and warnings to standard error. The commands that reach a cluster work through
your own kubectl, and need [these rights](objects.md#rights-that-people-need).
`;

const words = new Help();
const sentence = (text: string): string => `${text[0]!.toUpperCase()}${text.slice(1).replaceAll('<', '\\<')}.`;
const table = (head: readonly string[], rows: readonly (readonly string[])[]): string =>
  [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`)
    .join('');

function entry(command: Command): string[] {
  const name = command.name();
  const help = HELP[name]!;
  const inputs = [
    ...command.registeredArguments.map((each) => [each.name().toUpperCase(), words.argumentDescription(each)]),
    ...command.options.map((each) => [each.flags, words.optionDescription(each)]),
  ];
  return [
    `## ${name}\n`,
    `${[sentence(command.description()), ...(help.notes ?? []), `See [the guide](../${help.page}).`].join(' ')}\n`,
    `${['```sh', ...exampleLines(name, help), '```'].join('\n')}\n`,
    table(
      ['Argument or option', 'Meaning'],
      inputs.map(([term, meaning]) => [`\`${term}\``, meaning!.replaceAll('<', '\\<')]),
    ),
    table(['Exit code', 'When'], Object.entries(help.exits)),
  ];
}

export function cliReference(): string {
  const names = Object.keys(HELP);
  const all = [...createProgram().commands, ...onCallCommands()];
  const groups = [...new Set(names.map((name) => HELP[name]!.group))].map((group) => [
    group,
    names.flatMap((name) => (HELP[name]!.group === group ? `[\`${name}\`](#${name})` : [])).join(', '),
  ]);
  const entries = names.flatMap((name) => entry(all.find((command) => command.name() === name)!));
  return ['# Command reference\n', INTRO, table(['To', 'Use'], groups), ...entries].join('\n');
}
