/** Records all that the lab's pods send and receive. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ROOT } from '../../support/process';
import { HOSTS, onPath } from './lab';

export const TCPDUMP = { tcpdump: onPath('tcpdump') };

/** Every pod of a host hangs on this bridge. It ends when its input does, since no signal of ours reaches a host, and after the kernel has handed over its last packets. */
const SCRIPT = 'tcpdump -i cni0 -Z root -B 16384 -w - ip & read -r _; sleep 2; kill $!; wait';

const [FILE_HEADER, RECORD_HEADER, ETHERNET, TCP] = [24, 16, 14, 6];

/** What each address and port sent to each other one, so that a secret is found across packets too. */
function streamsIn(pcap: Buffer) {
  const streams = new Map<string, Buffer[]>();
  for (let at = FILE_HEADER; at < pcap.length; at += RECORD_HEADER + pcap.readUInt32LE(at + 8)) {
    const ip = pcap.subarray(at + RECORD_HEADER + ETHERNET, at + RECORD_HEADER + pcap.readUInt32LE(at + 8));
    const segment = ip.subarray((ip[0]! & 15) * 4);
    const end = (address: number, port: number) =>
      `${ip.subarray(address, address + 4).join('.')}:${segment.readUInt16BE(port)}`;
    const key = ip[9] === TCP ? `${end(12, 0)} ${end(16, 2)}` : 'other';
    if (!streams.has(key)) streams.set(key, []);
    streams.get(key)!.push(ip[9] === TCP ? segment.subarray((segment[12]! >> 4) * 4) : segment);
  }
  return [...streams].map(([ends, parts]) => ({ ends, bytes: Buffer.concat(parts) }));
}

/** A value as it is, as hexadecimal digits, and as base64 at each of the three offsets that it can have in a longer text. */
function formsOf(value: Buffer) {
  const hex = value.toString('hex');
  const base64 = [0, 1, 2].flatMap((skip) => {
    const whole = value.subarray(skip, value.length - ((value.length - skip) % 3));
    return [whole.toString('base64'), whole.toString('base64url')];
  });
  return [value, hex, hex.toUpperCase(), ...base64];
}

export async function startCapture() {
  const captures = await Promise.all(
    HOSTS.map(async (name) => {
      const child = spawn(join(ROOT, 'test/lab/lab'), ['host', name, 'run', 'sh', '-c', SCRIPT]);
      let log = '';
      const pcap = buffer(child.stdout);
      const closed = once(child, 'close');
      await once(
        child.stderr.on('data', (text) => (log += text)),
        'data',
      );
      return async () => (child.stdin.end(), await closed, { log, streams: streamsIn(await pcap) });
    }),
  );
  return async function stop() {
    const results = await Promise.all(captures.map((end) => end()));
    const streams = results.flatMap((result) => result.streams);
    return {
      dropped: results.map(({ log }) => /(\d+) packets? dropped by kernel/.exec(log)?.[1] ?? log),
      bytesTo: (port: number) =>
        streams.reduce((sum, { ends, bytes }) => sum + (ends.endsWith(`:${port}`) ? bytes.length : 0), 0),
      /** The streams that hold the value in any form. */
      holding: (value: Buffer) =>
        streams.filter(({ bytes }) => formsOf(value).some((form) => bytes.includes(form))).map(({ ends }) => ends),
    };
  };
}
