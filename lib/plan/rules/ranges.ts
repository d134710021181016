/** Compares lists of IP ranges, in linear time. */
import { leadingBits } from '../../spec/cidr';
import { warn, type Found } from '../change';

const prefixOf = (cidr: string): number => Number(cidr.split('/')[1]);

/** No network of one's own is wider than 10.0.0.0/8 or fc00::/7, and the IPv6 internet is 2000::/3. */
export const isLimited = (cidrs: readonly string[]): boolean =>
  cidrs.length > 0 && !cidrs.some((cidr) => prefixOf(cidr) < 7);

/** Those of `these` ranges that none of `those` contains. */
export function outside(these: readonly string[], those: readonly string[]): string[] {
  const written = new Set(those);
  const others = these.filter((cidr) => !written.has(cidr));
  if (others.length === 0) return [];
  const networks = new Set(those.flatMap((cidr) => leadingBits(cidr) ?? []));
  const lengths = [...new Set(Array.from(networks, (bits) => bits.length))];
  return others.filter((cidr) => {
    const bits = leadingBits(cidr) ?? '';
    return !lengths.some((length) => networks.has(bits.slice(0, length)));
  });
}

const PRIVATE = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', 'fc00::/7'];

/** One more range is everyday work, unless it is a large part of the internet. */
export function* widerRanges(old: readonly string[], next: readonly string[]): Iterable<Found> {
  const wide = outside(outside(next, old), PRIVATE).filter((cidr) => prefixOf(cidr) < (cidr.includes(':') ? 32 : 17));
  if (wide.length > 0)
    yield warn(
      'allow-list-widened',
      wide,
      `${wide.join(', ')} is admitted, which is more of the internet than one site has.`,
      'Check the length of the prefix; /32 is a single address.',
    );
}
