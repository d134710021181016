/** Makes the secret values that are not in Git. */
import { randomBytes } from 'node:crypto';
import { ROTATED_FOR, type SecretKey } from '../../shared/contract';
import { log } from '../../shared/log';
import type { Context } from '../runtime/context';

/**
 * Fills the key if it is empty, or if its value was made for another `rotate` text. The value and that text change in
 * one patch, so each text makes one value. Of two runs at once, the API lets one win.
 */
export async function generate({ kube }: Context, { name, key }: SecretKey, rotate?: string): Promise<void> {
  const { metadata, data } = await kube.get('Secret', name);
  if (data?.[key] && (rotate === undefined || metadata.annotations?.[ROTATED_FOR] === rotate)) return;
  const value = Buffer.from(randomBytes(24).toString('hex')).toString('base64');
  await kube.patch('Secret', name, {
    metadata: { resourceVersion: metadata.resourceVersion, annotations: rotate && { [ROTATED_FOR]: rotate } },
    data: { [key]: value },
  });
  log.info(`${data?.[key] ? 'Rotated' : 'Filled'} the Secret ${name}.`);
}
