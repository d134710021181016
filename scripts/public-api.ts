// What programs can rest on, read from build/: the exported declarations, and the commands with their flags.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Declaration {
  readonly name: string;
  /** From `export` up to its members. */
  readonly head: string;
  readonly members: readonly { readonly text: string; readonly documented: boolean }[];
}

const oneLine = (text: string): string =>
  text
    .replace(/\/\*\*[^]*?\*\//g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** The declarations that a `.d.ts` file exports, its re-exports included. */
export function declarations(file: string): Declaration[] {
  return readFileSync(file, 'utf8')
    .split(/^(?=export )/m)
    .flatMap((block): Declaration[] => {
      const [, names = '', from] = /^export (?:type )?(\*|\{.*\}) from '(.*)'/.exec(block) ?? [];
      if (from) {
        const path = join(dirname(file), from);
        const all = declarations(existsSync(`${path}.d.ts`) ? `${path}.d.ts` : join(path, 'index.d.ts'));
        return all.filter(({ name }) => names === '*' || names.split(/\W+/).includes(name));
      }
      const [head, name] = /^export (?:declare )?\w+ (\w+).*/.exec(block) ?? [];
      if (!head || !name) return [];
      const body = head.endsWith('{') ? block.slice(head.length, block.search(/^\}/m)) : '';
      const members = [...body.matchAll(/^ {4}(\/\*\*[^]*?\*\/\n {4})?(\w(?:.|\n {5}|\n {4}\})*;)$/gm)];
      return [{ name, head, members: members.map(([, doc, text]) => ({ text: oneLine(text!), documented: !!doc })) }];
    });
}

/** A line for each choice, so that one more choice changes none. */
function byChoice(line: string): string[] {
  const choices = /'[^']*'( \| '[^']*')+/.exec(line)?.[0];
  return choices ? choices.split(' | ').map((choice) => line.replace(choices, `… | ${choice}`)) : [line];
}

function commands(cli: string): string[] {
  const help = (...command: string[]): string =>
    execFileSync('node', [cli, ...command, '--help'], { encoding: 'utf8' });
  const names =
    help()
      .split('Commands:')[1]!
      .match(/(?<=^ {2})(?!help)\w+/gm) ?? [];
  return names.flatMap((name) => {
    const flags = help(name).match(/(?<=^ {2}(-\w, )?)--?[\w-]+/gm) ?? [];
    return flags.map((flag) => `cdk8s-cratedb ${name} ${flag}`);
  });
}

export function publicApi(build: string): string[] {
  const exported = declarations(join(build, 'lib/index.d.ts')).flatMap(({ name, head, members }) => [
    head.replace(/^export (declare )?| \{$/g, ''),
    ...members.map(({ text }) => `${name}.${text.replace(/^readonly /, '')}`),
  ]);
  return [...exported.flatMap(byChoice), ...commands(join(build, 'cli.js'))];
}
