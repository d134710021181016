import { compareVersions } from '../../sidecar/shared/version';
import { Invalid, shown } from '../base/problem';

/** The newest release that is known to be safe. `init`, the messages, the examples and the manual all name this one. */
export const RECOMMENDED_VERSION = '6.4.3';

const OLDEST_VERSION = '5.7.2';

/** The minor versions that the whole set of cluster tests runs on. Each older one has only a short suite. */
export const TESTED_LINES = ['6.3', '6.4'];

function parseRelease(value: unknown): string {
  if (typeof value === 'number') {
    throw new Invalid(
      `this reads as the number ${value}, which is not a version. Write all three parts, such as ${RECOMMENDED_VERSION}.`,
    );
  }
  if (typeof value === 'string' && /^(latest|nightly)/i.test(value)) {
    throw new Invalid(
      `${shown(value)} moves, so any restart could upgrade a node, and an upgrade cannot be undone. Name a release, such as ${RECOMMENDED_VERSION}.`,
    );
  }
  if (typeof value !== 'string' || !/^\d{1,3}\.\d{1,3}\.\d{1,3}(-[\w.-]{1,100})?$/.test(value.trim())) {
    throw new Invalid(`${shown(value)} is not a version. Write all three parts, such as ${RECOMMENDED_VERSION}.`);
  }
  if (compareVersions(value, OLDEST_VERSION) < 0) {
    const reason =
      compareVersions(value, '5.6.0') < 0
        ? 'is older than 5.6, which brought the roles that the tasks keep their records in'
        : 'tries only the first login rule that matches, so every HTTP login with a password would fail';
    throw new Invalid(`${shown(value)} ${reason}. Upgrade to ${OLDEST_VERSION} or later first.`);
  }
  return value.trim();
}

/** A release, and after it perhaps the digest of its image. */
export function parseVersion(value: unknown): string {
  if (typeof value !== 'string' || !value.includes('@')) return parseRelease(value);
  const digest = value.slice(value.indexOf('@')).trim();
  const release = parseRelease(releaseOf(value));
  if (!/^@sha256:[0-9a-f]{64}$/.test(digest))
    throw new Invalid(
      `${shown(digest)} is not a digest, which is @sha256: and 64 hexadecimal digits. Write ${release}, or add the whole digest to it.`,
    );
  return release + digest;
}

/** A version without its digest. */
export const releaseOf = (version: string): string => version.replace(/@.*/s, '');
