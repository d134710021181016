import type { ServerResponse } from 'node:http';

export const MAX_BODY_BYTES = 4 * 1024 * 1024;

/** Up to this size a body gets a buffer of its own, and is parsed whole. */
const SMALL_BYTES = 64 * 1024;

/** The buffer of the last large body. V8 is slow to collect those, so a run of them would fill the container. */
let spare: Buffer | undefined;

/** Collects a request's body from chunks of latin1 text. */
export class Body {
  /** How much has arrived, which can be more than is kept. */
  size = 0;
  private start = '';
  private large?: Buffer;

  add(chunk: string): void {
    const offset = this.size;
    this.size += chunk.length;
    if (this.size <= SMALL_BYTES) this.start += chunk;
    else if (this.size <= MAX_BODY_BYTES) {
      if (!this.large) {
        [this.large, spare] = [spare ?? Buffer.allocUnsafeSlow(MAX_BODY_BYTES), undefined];
        this.large.write(this.start, 'latin1');
      }
      this.large.write(chunk, offset, 'latin1');
    }
  }

  /** They are valid until `release`. */
  bytes(): Buffer {
    return this.large?.subarray(0, this.size) ?? Buffer.from(this.start, 'latin1');
  }

  release(): void {
    [spare, this.large] = [this.large ?? spare, undefined];
  }
}

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = Buffer.from('"\\[]{}');
const LONGEST_TEXT = 256;

/**
 * A JSON body as latin1 text, with as much as is needed to judge it. Of a large one that is the top level, with lists
 * and maps emptied and long texts cut short, since parsing all of it would leave megabytes of garbage for each request.
 */
export function outline(body: Buffer): string {
  if (body.length <= SMALL_BYTES) return body.toString('latin1');
  let [text, depth] = ['', 0];
  for (let at = 0; at < body.length; at++) {
    const [start, byte] = [at, body[at]!];
    if (byte === QUOTE) for (at++; at < body.length && body[at] !== QUOTE; at++) if (body[at] === BACKSLASH) at++;
    if (byte === CLOSE_LIST || byte === CLOSE_MAP) depth--;
    // White space means nothing between values.
    if (depth <= 1 && byte > 0x20) {
      const piece = body.toString('latin1', start, Math.min(at + 1, start + LONGEST_TEXT));
      text += at - start < LONGEST_TEXT ? piece : `${piece.split('\\')[0]}…"`;
    }
    if (byte === OPEN_LIST || byte === OPEN_MAP) depth++;
    if (text.length > SMALL_BYTES) return body.toString('latin1');
  }
  return text;
}

export function reply(response: ServerResponse, status: number, body: object): void {
  const json = JSON.stringify(body);
  response
    .writeHead(status, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(json) })
    .end(json);
}
