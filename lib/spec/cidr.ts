import { isIP } from 'node:net';
import { Invalid, shown } from '../base/problem';

/** Those of RFC 1918, and the shared range of RFC 6598, which clouds and VPNs use inside. */
export const PRIVATE_IPV4: readonly string[] = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10'];
export const PRIVATE_RANGES: readonly string[] = [...PRIVATE_IPV4, 'fc00::/7'];

const canonicalV6 = (address: string): string => new URL(`http://[${address}]`).hostname.slice(1, -1);

function groupsOf(address: string, family: number): number[] {
  if (family === 4) return address.split('.').map(Number);
  const [head = [], tail = []] = canonicalV6(address)
    .split('::')
    .map((half) => half.split(':').filter(Boolean));
  const gap = Array.from({ length: 8 - head.length - tail.length }, () => '0');
  return [...head, ...gap, ...tail].map((group) => parseInt(group, 16));
}

function format(groups: readonly number[]): string {
  return groups.length === 4 ? groups.join('.') : canonicalV6(groups.map((group) => group.toString(16)).join(':'));
}

/** A range's family and the bits of its prefix, as text. One range contains another if the other's text starts with its own. */
function leadingBits(cidr: string): string | undefined {
  const [address = '', prefix = '128'] = cidr.split('/');
  const family = address.includes('%') ? 0 : isIP(address);
  if (family === 0) return undefined;
  const bits = groupsOf(address, family).map((group) => group.toString(2).padStart(family === 4 ? 8 : 16, '0'));
  return `${family}${bits.join('').slice(0, Number(prefix))}`;
}

/** Those of `these` ranges that `those` do not cover. */
export function outside(these: readonly string[], those: readonly string[]): string[] {
  const written = new Set(those);
  const others = these.filter((cidr) => !written.has(cidr));
  if (others.length === 0) return [];
  const networks = new Set(those.flatMap((cidr) => leadingBits(cidr) ?? []));
  // Two halves make the range above them. The loop comes to those that it adds, too.
  for (const bits of networks) {
    const whole = bits.slice(0, -1);
    if (networks.has(`${whole}0`) && networks.has(`${whole}1`)) networks.add(whole);
  }
  const lengths = [...new Set(Array.from(networks, (bits) => bits.length))];
  return others.filter((cidr) => {
    const bits = leadingBits(cidr) ?? '';
    return !lengths.some((length) => networks.has(bits.slice(0, length)));
  });
}

/** Whether the ranges hold a whole private network, and so most likely the addresses of all pods. */
export const holdsNetwork = (cidrs: readonly string[]): boolean =>
  outside(PRIVATE_RANGES, cidrs).length < PRIVATE_RANGES.length;

/** The canonical form of a range or a single address. Traefik drops a whole route for one entry it cannot read. */
export function parseCidr(value: unknown): string {
  const [address = '', length, ...rest] = typeof value === 'string' ? value.trim().split('/') : [];
  const family = address.includes('%') || rest.length > 0 ? 0 : isIP(address);
  if (family === 0)
    throw new Invalid(
      `${shown(value)} is not an IP range. Write one range per entry, such as 203.0.113.0/24 or 2001:db8::/32.`,
    );
  const [bits, width] = family === 4 ? [32, 8] : [128, 16];
  const prefix = length === undefined ? bits : /^\d{1,3}$/.test(length) ? Number(length) : Infinity;
  if (prefix > bits)
    throw new Invalid(
      `${shown(value)} has no valid prefix length. Write one from 0 to ${bits}; /${bits} is a single address.`,
    );
  const groups = groupsOf(address, family);
  if (family === 6 && groups.slice(0, 6).join() === '0,0,0,0,0,65535') {
    throw new Invalid(`${shown(value)} is an IPv4 address in IPv6 form, which Kubernetes refuses. Write it as IPv4.`);
  }
  const network = groups.map((group, i) => {
    const hostBits = Math.min(width, Math.max(0, (i + 1) * width - prefix));
    return (group >> hostBits) << hostBits;
  });
  if (format(network) !== format(groups)) {
    throw new Invalid(
      `${shown(value)} could mean a range or one address. Write ${format(network)}/${prefix} or ${format(groups)}/${bits}.`,
    );
  }
  return `${format(network)}/${prefix}`;
}
