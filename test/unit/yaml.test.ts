import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { loadDocuments } from '../../lib/base/yaml/load';
import { toYaml, toYamlStream } from '../../lib/base/yaml/write';
import { awkward, SEED } from '../support/specs';

const text = fc.oneof(
  awkward,
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...'a1 \n\t:#-.e'.split('')) }),
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, fc.constantFrom(null, true, false, 0, -3, 0.25, 1e21, 1e-7)),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(
      text.filter((key) => key !== '<<' && key !== '__proto__'),
      tie('value'),
      { maxKeys: 3, noNullPrototype: true },
    ),
  ),
}));

test('any value reads back the same under YAML 1.1 and 1.2, and no line ends in a space', () => {
  fc.assert(
    fc.property(value, (each) => {
      const yaml = toYaml({ each });
      for (const version of ['1.1', '1.2'] as const) expect(parse(yaml, { version })).toEqual({ each });
      expect(loadDocuments(yaml)).toEqual([{ each }]);
      expect(yaml).not.toMatch(/[ \t]$/m);
    }),
    { seed: SEED, numRuns: 1500 },
  );
});

test('long text is right at each depth, and when another follows it', () => {
  const [a, b] = ['a\n'.repeat(20_000), 'b\n'.repeat(20_000)];
  const values = [{ a }, { deeper: { a }, after: 1 }, { b }, { a }];
  const documents = parseAllDocuments(Buffer.concat(toYamlStream(values)).toString());
  expect(documents.map((document) => document.toJS())).toEqual(values);
});

test('a file of another writer is read as Kubernetes reads it', () => {
  const yaml = 'mode: 0644\nflag: yes\nday: 2027-01-15\n';
  expect(loadDocuments(yaml)).toEqual([{ mode: 420, flag: true, day: '2027-01-15' }]);
});
