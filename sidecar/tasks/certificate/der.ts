/**
 * Writes DER, the encoding of certificates and keystores. Node makes the keys, signs and parses, but has no call that
 * writes either. The libraries that do take 220 to 420 KB, which every cluster's manifests would have to carry.
 */

function bigEndian(value: number): number[] {
  return value < 256 ? [value] : [...bigEndian(value >> 8), value & 255];
}

export function tagged(tag: number, ...parts: readonly Uint8Array[]): Buffer {
  const content = Buffer.concat(parts);
  const length = bigEndian(content.length);
  return Buffer.concat([Buffer.of(tag, ...(content.length < 128 ? [] : [128 + length.length]), ...length), content]);
}

const ofTag =
  (tag: number) =>
  (...parts: readonly Uint8Array[]): Buffer =>
    tagged(tag, ...parts);

export const sequence = ofTag(0x30);
/** The caller gives the members in the order of their bytes. */
export const set = ofTag(0x31);
export const octets = ofTag(0x04);
/** The caller gives the bytes, of which the first is from 1 to 127, or a single 0. */
export const integer = ofTag(0x02);
export const TRUE = tagged(0x01, Buffer.of(255));

export const explicit = (number: number, value: Uint8Array): Buffer => tagged(0xa0 + number, value);
export const bits = (bytes: Uint8Array, unused = 0): Buffer => tagged(0x03, Buffer.of(unused), bytes);
export const utf8 = (text: string): Buffer => tagged(0x0c, Buffer.from(text));

function base128(value: number, more = 0): number[] {
  return [...(value < 128 ? [] : base128(value >> 7, 128)), (value & 127) + more];
}

export function oid(dotted: string): Buffer {
  const [first = 0, second = 0, ...rest] = dotted.split('.').map(Number);
  return tagged(0x06, Buffer.from([first * 40 + second, ...rest].flatMap((arc) => base128(arc))));
}

/** RFC 5280 asks for two digits of the year up to 2049, and for four after it. */
export function time(milliseconds: number): Buffer {
  const text = new Date(milliseconds).toISOString().replace(/[-T:]|\.\d+/g, '');
  return text < '2050' ? tagged(0x17, Buffer.from(text.slice(2))) : tagged(0x18, Buffer.from(text));
}

/** Where the content of the value at `start` begins and ends. */
function boundsAt(bytes: Buffer, start: number): [number, number] {
  const first = bytes[start + 1]!;
  const size = first < 128 ? 0 : first - 128;
  const content = start + 2 + size;
  return [content, content + (size === 0 ? first : bytes.readUIntBE(start + 2, size))];
}

/** The values in a sequence that Node has parsed, and so found to be sound. */
export function membersOf(bytes: Buffer): Buffer[] {
  const members: Buffer[] = [];
  for (let [start, end] = boundsAt(bytes, 0); start < end; start += members.at(-1)!.length)
    members.push(bytes.subarray(start, boundsAt(bytes, start)[1]));
  return members;
}
