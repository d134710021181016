/** The samples of test/fixtures/faults that render has a part in, with the line that the CLI prints. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readEntries } from '../../../lib/input';
import { renderCluster } from '../../../lib/render';
import { ROOT } from '../../support/process';

/** Each problem as its severity, the text of its line, and its message. The version's own notices are left out. */
function verdicts(sample: string) {
  const text = readFileSync(join(ROOT, 'test/fixtures/faults', sample), 'utf8');
  const [entry] = readEntries(text);
  return renderCluster(entry!.cluster)
    .problems.filter(({ path }) => !['version', 'allowedCIDRs'].includes(String(path.at(-1))))
    .map(entry!.locate)
    .toSorted((a, b) => a.line - b.line)
    .map(({ severity, line, message }) => [severity, text.split('\n')[line - 1], message]);
}

test.for<[string, ...[string, string, RegExp][]]>([
  ['data-mount-replaced/after.yaml', ['error', 'mountPath: /data/data0', /each restart would empty the node/]],
  ['image-latest/after.yaml', ['error', 'crate:latest', /moves, so any restart could upgrade/]],
  ['image-stale-pin/after.yaml', ['warning', 'image: crate:6.3.6', /6\.3\.6, while cluster\.version is 6\.4\.1/]],
  ['job-onfailure/after.yaml', ['error', 'restartPolicy: OnFailure', /podFailurePolicy/]],
  ['plan-crash-no-containers/after.yaml', ['error', 'containers:', /leaves the pod with no container/]],
  [
    'podtemplate-invalid/cluster.yaml',
    ['error', 'toleration:', /Did you mean "tolerations"/],
    ['error', 'value: 3', /Put it in quotes/],
    ['error', 'name: dictionaries', /no such volume/],
    ['error', 'memory: 8Gi', /8Gi is above the limit of 2Gi/],
  ],
  ['podtemplate-memory/cluster.yaml', ['error', 'limits: {memory: 2Gi}', /heap of 4Gi within a limit of 2Gi/]],
  ['zones-no-attribute/cluster.yaml', ['error', 'awareness.attributes: zone', /no data node has node\.attr\.zone/]],
  // A subPath is sound in a new cluster. It is the change that plan refuses.
  ['data-mount-subpath/after.yaml'],
  ['image-stale-pin/before.yaml'],
])('%s', ([sample, ...expected]) => {
  expect(verdicts(sample)).toEqual(
    expected.map(([severity, line, message]) => [
      severity,
      expect.stringContaining(line),
      expect.stringMatching(message),
    ]),
  );
});
