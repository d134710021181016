import { expect, test } from 'vitest';
import { importCluster } from '../../../lib/import';
import { readDocuments } from '../../../lib/import/documents';
import { KUBECTL_VALUES } from '../../support/kubectl-values';

const read = (text: any) => readDocuments(Buffer.from(text), 'saved.yaml');

test.each(KUBECTL_VALUES)('%s is read as kubectl reads it', (text, value) => {
  expect(read(`value: ${text}\n`)).toEqual([{ value }]);
});

test('JSON objects may follow each other, and be indented with tabs', () => {
  expect(read('{\n\t"a": "}{"\n}\n{"b": {}}')).toEqual([{ a: '}{' }, { b: {} }]);
  expect(read('{a: 1}\n---\n{b: 2}')).toEqual([{ a: 1 }, { b: 2 }]);
});

test.for(['\ufeffa: ü\r\nb: 1\r\n', '# top\ra: ü\rb: 1\r'])('%j is read as the clean text', (text) => {
  expect(read(text)).toEqual([{ a: 'ü', b: 1 }]);
});

test.for<[string, string | Buffer, RegExp]>([
  ['Latin-1', Buffer.from('a: ü\n', 'latin1'), /^saved.yaml is not UTF-8/],
  ['UTF-16', Buffer.from('\ufeffa: ü\n', 'utf16le'), /^saved.yaml is not UTF-8/],
  ['a code fence', '```yaml\na: 1\n```\n', /^saved.yaml:1: .*code fence/],
  ['a no-break space', 'a:\u00a01\nb: 2\n', /^saved.yaml:1: .*no-break space/],
  ['a tab', 'a:\n\tb: "{ }"\n', /^saved.yaml:2: .*indented with a tab/],
  ['a tab below a template', 'a: "{{ x }}"\nb:\n\tc: 1\n', /^saved.yaml:3: .*indented with a tab/],
])('%s gets a message that names the cause', ([, text, message]) => expect(() => read(text)).toThrow(message));

test('a misspelt kind is named', () => {
  const saved = read('apiVersion: apps/v1\nkind: Statefulset\nmetadata: {name: db}\nspec: {}\n');
  expect(() => importCluster(saved)).toThrow('There is no StatefulSet, only the kind "Statefulset".');
});

test('an alias without an anchor is not quoted', () => {
  expect(() => read('a: 1\n---\npassword: *hunter2\n')).toThrow(/^saved.yaml:2: (?!.*hunter2)/);
});

test('aliases cannot exhaust memory', () => {
  const levels = Array.from({ length: 12 }, (_, i) => `a${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`).join()}]`);
  expect(() => read(['a0: &a0 x', ...levels].join('\n'))).toThrow('too many aliases');
});

test.for<[string, unknown]>([
  [`'[\n    "it''s"\n  ]'`, `[ "it's" ]`],
  [`"one \\" two\nthree\n\nfour"`, 'one " two three\nfour'],
  [`[\n  a, # it's ]\n{b: 'c\n]'},\nd's\n]`, ['a', { b: 'c ]' }, "d's"]],
])('the lines of %j need not be indented past its key', ([text, value]) => {
  const document = `outer:\n  first: ${text}\n  second: ${text}\n  last: 1\n`;
  const content = { outer: { first: value, second: value, last: 1 } };
  expect(read(`${document}---\n${document}`)).toEqual([content, content]);
});

test.for([`a: 'open\nb: 1\n`, `a: 'open\n---\nb: closed'\n`, `a: [1\nb: 2\n`, `a: 'fine'\nb: c: d\n`])(
  '%j is still not valid',
  (text) =>
    expect(() => read(text)).toThrow(/^saved.yaml:\d: this line (is not valid YAML|is out of line|has a second ": ")/),
);
