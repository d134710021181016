/** How a container starts CrateDB, as far as its manifest tells. */
import type { Container } from '../kube/object';

/** A word of a shell script, with its quotes and command substitutions. */
const WORD = /(?:"[^"]*"|'[^']*'|`[^`]*`|\$\([^)]*\)|[^\s;&|"'`])+/g;
/** The kubelet expands `$(NAME)`, and bin/crate's shell the other two forms. */
const VARIABLE = /\$(?:\((\w+)\)|\{(\w+)\}|(\w+))/g;

export const literalVariable = ({ env }: Container, name: string): string | undefined =>
  env?.findLast((variable) => variable.name === name)?.value;

function resolved(container: Container, raw: string): string | undefined {
  const value = raw.replace(/^(["'])(.*)\1$/s, '$2').replace(VARIABLE, (whole, ...forms: (string | undefined)[]) => {
    return literalVariable(container, forms[0] ?? forms[1] ?? forms[2]!) ?? whole;
  });
  return value === '' || /[$`"'\\]/.test(value) ? undefined : value;
}

/** Whether the command line is only CrateDB and its `-C` settings, with no script around them. */
export const isPlainLaunch = ({ command = [], args = [] }: Container): boolean =>
  [...command, ...args].every((word) => /^-C ?[\w.-]+=|^(\S*\/)?(crate|docker-entrypoint\.sh)$/.test(word));

/** The `-C` settings of the command line. One whose value is only decided as the pod starts has none here. */
export function launchSettings(container: Container): Map<string, string | undefined> {
  const words = [...(container.command ?? []), ...(container.args ?? [])]
    .map(String)
    .flatMap((argument) =>
      argument.startsWith('-C') ? argument : (argument.replace(/(^|\s)#.*/g, '').match(WORD) ?? []),
    )
    .map((word) => word.replace(/^(["'])(-C.*)\1$/s, '$2'));
  return new Map(
    words.flatMap((word, i) => {
      const [, name, value] = /^-C ?([\w.-]+)=(.*)$/s.exec(words[i - 1] === '-C' ? `-C${word}` : word) ?? [];
      return name ? [[name, resolved(container, value!)] as const] : [];
    }),
  );
}
