/** The client that the manual shows, as it is. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { vi } from 'vitest';
import { ROOT } from './process';

type Sql = (stmt: string, args?: unknown[], onRetry?: (error: Error, tries: number) => void) => Promise<any>;

let loads = 0;

/** It reads its variables when it is loaded, so each call loads it anew. */
export async function retryingClient(variables: Record<string, string>): Promise<Sql> {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  try {
    return (await import(`${pathToFileURL(join(ROOT, 'examples/retry.mjs')).href}?${loads++}`)).sql;
  } finally {
    vi.unstubAllEnvs();
  }
}
