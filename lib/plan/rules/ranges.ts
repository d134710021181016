/** Compares lists of IP ranges, in linear time. */
import { outside, PRIVATE_RANGES } from '../../spec/cidr';
import { warn, type Found } from '../change';

const prefixOf = (cidr: string): number => Number(cidr.split('/')[1]);

/** No network of one's own is wider than 10.0.0.0/8 or fc00::/7, and the IPv6 internet is 2000::/3. */
export const isLimited = (cidrs: readonly string[]): boolean =>
  cidrs.length > 0 && !cidrs.some((cidr) => prefixOf(cidr) < 7);

/** Whether an allow-list admits any public address. An empty one admits all. */
export const admitsPublic = (cidrs: readonly string[]): boolean =>
  cidrs.length === 0 || outside(cidrs, PRIVATE_RANGES).length > 0;

/** One more range is everyday work, unless it is a large part of the internet. */
export function* widerRanges(old: readonly string[], next: readonly string[]): Iterable<Found> {
  const wide = outside(outside(next, old), PRIVATE_RANGES).filter(
    (cidr) => prefixOf(cidr) < (cidr.includes(':') ? 32 : 17),
  );
  if (wide.length > 0)
    yield warn(
      'allow-list-widened',
      wide,
      `${wide.join(', ')} is admitted, which is more of the internet than one site has.`,
      'Check the length of the prefix; /32 is a single address.',
    );
}
