import { request as plain, type ClientRequest } from 'node:http';
import type { RequestOptions } from 'node:https';
import { text } from 'node:stream/consumers';

export interface Reply {
  readonly status: number;
  readonly body: string;
}

/** Starts a request that fails when `timeout` passes in silence. TLS costs memory, so it loads only when needed. */
export function open(url: URL, options: RequestOptions & { timeout: number }): ClientRequest {
  const request =
    url.protocol === 'https:'
      ? (require('node:https') as typeof import('node:https')).request(url, options)
      : plain(url, options);
  return request.on('timeout', () => request.destroy(new Error(`no answer within ${options.timeout / 1000} s`)));
}

/** A whole exchange, for small replies. */
export function exchange(url: URL, options: RequestOptions & { timeout: number }, body?: string): Promise<Reply> {
  return new Promise((resolve, reject) => {
    open(url, options)
      .on(
        'response',
        (response) =>
          void text(response).then((content) => resolve({ status: response.statusCode ?? 0, body: content }), reject),
      )
      .on('error', reject)
      // With text, Node would write the headers as UTF-8 too, and so garble a token that is not ASCII.
      .end(body && Buffer.from(body));
  });
}
