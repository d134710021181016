/** Rehearses changes on a server, one after another. It runs the tasks' own code, and so is a bundle of its own. */
import { allSqlOf, rehearseChange } from './change';
import { applySettings } from './checks';
import { Server } from './server';
import { Stage } from './stage';
import { signatureIn } from './statements';
import type { Change, Rehearsal, Result } from './types';
import { wipe } from './wipe';

export interface RehearsalOptions {
  readonly url: URL;
  /** The process behind the address, if it is ours, and so needs no cleaning up. */
  readonly node?: { readonly ended?: string };
  /** Leave the last change on the server. */
  readonly keep?: boolean;
  readonly signal: AbortSignal;
  readonly progress: (words: string) => void;
}

/** It also works after an interruption. */
async function clean({ url, node }: RehearsalOptions, changes: readonly Change[]): Promise<void> {
  const server = new Server(url, new AbortController().signal, node);
  await server.sql('KILL ALL').catch(() => undefined);
  await applySettings(new Stage(server, () => undefined), {});
  await wipe(server.sql, [...new Set(changes.flatMap(allSqlOf).flatMap((sql) => signatureIn(sql) ?? []))]);
}

export async function rehearse(changes: readonly Change[], options: RehearsalOptions): Promise<Rehearsal> {
  const { url, node, keep, signal, progress } = options;
  const server = new Server(url, signal, node);
  progress(node ? 'Starting CrateDB' : `Connecting to ${url.origin}`);
  const version = await server.open();
  const results: Result[] = [];
  try {
    for (const [i, change] of changes.entries()) {
      if (i > 0) await clean(options, changes);
      const title = `Rehearsing ${change.clusters[0]}${changes.length > 1 ? ` (${i + 1} of ${changes.length})` : ''}`;
      results.push(await rehearseChange(server, change, (words) => progress(`${title}: ${words}`)));
    }
  } catch (cause) {
    if (!node) await clean(options, changes).catch(() => undefined);
    throw cause;
  }
  if (!node && !keep) await clean(options, changes);
  const failed = results.some(({ findings }) => findings.some(({ level }) => level === 'error'));
  return { failed, server: version, results };
}
