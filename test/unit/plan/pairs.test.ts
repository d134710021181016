/**
 * Changes that were written from the field reference alone, without a look at the rules. They are model-labelled.
 * A dangerous one must meet an error, a refusal or a warning, and a harmless one none of these.
 */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { plan } from '../../../lib';
import { renderCluster } from '../../../lib/render';
import { ROOT } from '../../support/process';
import { documentsIn } from '../../support/released';
import { file } from '../../support/render';

const FOLDER = join(ROOT, 'test/fixtures/pairs');

function verdict({ before, after, metadataBefore, metadataAfter }: any) {
  const [old, next] = [
    before && renderCluster(file(before, metadataBefore)),
    renderCluster(file(after, metadataAfter)),
  ];
  if (old && !old.cluster) return 'never rendered';
  if (!next.cluster) return 'error';
  const { refused, clusters } = plan(old?.objects ?? [], next.objects);
  if (refused) return 'refused';
  return clusters.some(({ findings, warnings }) => findings.length > 0 || warnings?.some((each) => each.new))
    ? 'warning'
    : 'quiet';
}

describe.for(readdirSync(FOLDER))('%s', (name) => {
  // `known` is the verdict of a pair that differs from its label. A comment in the file says why it stands.
  test.for(documentsIn(join(FOLDER, name))[0] as any[])('$label: $name', (pair) => {
    const expected = pair.known ? [pair.known] : pair.label === 'danger' ? ['error', 'refused', 'warning'] : ['quiet'];
    expect(expected).toContain(verdict(pair));
  });
});
