/**
 * Changes that were written from the field reference alone, without a look at the rules. They are model-labelled.
 * Each states the highest level that it meets, and the rules at that level. An error or a warning of render is named by
 * its field. Where the level belies the label, a comment in the file says why it stands.
 * `drained: from status` stands for the proof that `status` prints.
 */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { plan } from '../../../lib';
import { isError } from '../../../lib/base/problem';
import { renderCluster } from '../../../lib/render';
import { proofOf } from '../../support/drained';
import { ROOT } from '../../support/process';
import { documentsIn } from '../../support/released';
import { file } from '../../support/render';

const FOLDER = join(ROOT, 'test/fixtures/pairs');

function verdict({ before, after, metadataBefore, metadataAfter }: any) {
  const [old, next] = [
    before && renderCluster(file(before, metadataBefore)),
    renderCluster(file(after, metadataAfter)),
  ];
  const at = (level: string, rules: string[]) => ({ level, rules: [...new Set(rules)].sort() });
  if (old && !old.cluster) return at('never rendered', []);
  if (!next.cluster)
    return at(
      'error',
      next.problems.filter(isError).map(({ path }) => path.join('.').replace(/^spec\./, '')),
    );
  const { refused, clusters } = plan(old?.objects ?? [], next.objects);
  const findings = clusters.flatMap((each) => each.findings);
  if (refused)
    return at(
      'refused',
      findings.flatMap((each) => (each.verdict === 'refused' ? each.rule : [])),
    );
  const fields = clusters.flatMap(({ warnings = [] }) => warnings.flatMap((each) => (each.new ? each.field : [])));
  const rules = [...findings.map(({ rule }) => rule), ...fields];
  return at(rules.length > 0 ? 'warning' : 'shown', rules);
}

describe.for(readdirSync(FOLDER))('%s', (name) => {
  test.for(documentsIn(join(FOLDER, name))[0] as any[])('$level: $name', async ({ level, rules = [], ...pair }) => {
    if (pair.after.drained === 'from status') pair.after.drained = await proofOf(pair.before, pair.metadataBefore);
    expect(verdict(pair)).toEqual({ level, rules: rules.toSorted() });
  });
});
