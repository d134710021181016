import { expect, test, vi } from 'vitest';
import { MemoryKube } from '../../../lib/rehearse/kube';
import { log } from '../../../sidecar/shared/log';
import { converge } from '../../../sidecar/tasks/converge';
import { Steps } from '../../../sidecar/tasks/runtime/steps';

vi.mock('../../../sidecar/tasks/certificate/index.js', () => Promise.reject(new Error('Cannot find module')));

test('a converge that started before the ConfigMap with the code for certificates makes way for another pod', async () => {
  vi.spyOn(log, 'error').mockReturnValue();
  const exit = vi.spyOn(process, 'exit').mockImplementation(() => {
    throw new Error('exited');
  });
  const clock = { now: () => 0, sleep: async () => undefined };
  const config = { certificate: {}, groups: [], principals: [], sql: {}, systemPassword: {} };
  const context: any = { kube: new MemoryKube(), clock, config, routes: async () => [] };
  await expect(converge(context, new Steps(clock))).rejects.toThrow('no pod is running');
  expect(exit).toHaveBeenCalledWith(1);
});
