/**
 * Every chunk of a body is a buffer outside V8's heap, and Node 24 lets 64 MiB of dead ones pile up, which is all the
 * container has. So the sidecar collects by the bytes that pass, with the `gc` of --expose-gc.
 */
const BYTES_PER_COLLECTION = 4 * 1024 * 1024;
/** A small request leaves more behind than its body. */
const BYTES_PER_CHUNK = 256;

let passed = 0;

export function countGarbage(chunk: Buffer): void {
  passed += chunk.length + BYTES_PER_CHUNK;
  if (passed < BYTES_PER_COLLECTION) return;
  passed = 0;
  globalThis.gc?.();
}
