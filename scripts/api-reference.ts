// docs/reference/api.md, from the declarations and doc comments of what lib/index.ts exports.
import { resolve } from 'node:path';
import { exportsOf, withProgram, type Export, type Member } from './exports';

const isField = ({ file }: Export): boolean => file.endsWith('props.generated.ts');

export function publicExports(): Export[] {
  const entry = resolve('lib/index.ts');
  return withProgram([entry], (program) => exportsOf(program, entry, resolve('.')));
}

const INTRO = `Everything that \`cdk8s-cratedb\` exports. [Constructs](../constructs.md) shows how to use it. The types of a cluster's own
fields, such as \`DataGroup\` and \`User\`, are in the [field reference](fields.md).
`;

const SECTIONS: readonly (readonly [string, Export['kind']])[] = [
  ['Classes', 'class'],
  ['Functions', 'function'],
  ['Interfaces', 'interface'],
  ['Types', 'type'],
];

export function apiReference(): string {
  const all = publicExports();
  const links = new Map(
    all.map((each) => [each.name, `${isField(each) ? 'fields.md' : ''}#${each.name.toLowerCase()}`]),
  );
  const link = (name: string): string => `[${name}](${links.get(name)})`;
  const mentioned = (code: string): string[] => [...new Set(code.match(/\w+/g))].filter((word) => links.has(word));

  const row = ({ name, optional, type, doc }: Member): string => {
    const shown = links.has(type) ? link(type) : `\`${type}\``;
    const see = links.has(type) ? [] : mentioned(type).map((other) => ` See ${link(other)}.`);
    const cells = [`\`${name}${optional ? '?' : ''}\``, shown, doc.replace(/\s+/g, ' ') + see.join('')];
    return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`;
  };

  const entry = ({ name, kind, doc, signature, members }: Export): string[] => {
    const code = kind === 'type' ? `type ${name} =\n  | ${signature?.replaceAll(' | ', '\n  | ')}` : signature;
    const others = mentioned(signature ?? '').filter((other) => other !== name);
    return [
      `### ${name}\n`,
      doc && `${doc}\n`,
      signature && `\`\`\`ts\n${code}\n\`\`\`\n`,
      others.length > 0 && `See ${others.map(link).join(', ')}.\n`,
      members.length > 0 && `| Name | Type | Meaning |\n| --- | --- | --- |\n${members.map(row).join('')}`,
    ].filter((part): part is string => Boolean(part));
  };

  const sections = SECTIONS.flatMap(([title, kind]) => {
    const entries = all.filter((each) => each.kind === kind && !isField(each));
    return [`## ${title}\n`, `${entries.map(({ name }) => link(name)).join(' · ')}\n`, ...entries.flatMap(entry)];
  });
  return ['# API reference\n', INTRO, ...sections].join('\n');
}
