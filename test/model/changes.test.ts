/** Each change is applied by the real tasks on one node, and rehearsed by the command on another. See README.md. */
import { expect, test, vi } from 'vitest';
import { CHANGES } from './changes';
import { failureOf } from './changes/apply';
import { rendered } from './changes/render';
import { onCrateDb } from './suite';

onCrateDb('a hundred changes', {}, ({ first, second }) => {
  for (const change of CHANGES)
    test(change.name, async () => {
      const { cli } = await rendered(change);
      // Rendering has put the real output back, into which the tasks would log.
      vi.spyOn(process.stdout, 'write').mockReturnValue(true);
      const [failure, { code, stdout, stderr }] = await Promise.all([
        failureOf(first, change),
        cli('rehearse', 'after', '--against', 'before', '--url', second.cluster.url.origin),
      ]);
      const told = `The cluster: ${failure ?? 'done'}\n${stdout}${stderr}`;
      expect(failure ? 'fails' : 'passes', told).toBe(change.label);
      expect(code, told).toBe(failure && !change.untried ? 2 : 0);
      if (change.untried) expect(stdout).toContain(`Not tried: ${change.untried}`);
    });
});
