/** Snapshot repositories. A repository's name carries a hash of its options, so rotated credentials make a new one. */
import { runsBefore } from '../../shared/cluster-state';
import { REPOSITORY_PREFIX, type Store } from '../../shared/contract';
import { messageOf } from '../../shared/log';
import { shortHash } from '../../shared/naming';
import type { StoreName } from '../../shared/reasons/backups';
import { CODES, hasCode, isTimeout, quoted, SqlError, unless, type Sql } from '../../shared/sql';
import { Stuck, Waiting } from '../../shared/step-error';
import type { Session } from '../runtime/context';

export type Purpose = keyof typeof REPOSITORY_PREFIX;

type Options = Record<string, string | boolean>;

export function storeName({ type, options }: Store): StoreName {
  const place = options.bucket ?? options.container ?? options.location;
  return typeof place === 'object' ? { type, secret: place.name } : { type, place };
}

export const storeTrouble = (store: Store, detail: string): Stuck =>
  new Stuck({ code: 'store-unusable', store: storeName(store), detail });

async function optionsOf({ kube, sql }: Session, store: Store): Promise<Options> {
  const options: Options = {};
  for (const [name, value] of Object.entries(store.options))
    options[name] = typeof value === 'string' ? value : (await kube.secret(value)).trim();
  if (store.type === 's3' && options.region) {
    options.endpoint ??= `s3.${options.region}.amazonaws.com`;
    // Before 6.3 there is no such option, and the endpoint decides.
    if (await runsBefore(sql, '6.3')) delete options.region;
  }
  return options;
}

export const registered = async (sql: Sql): Promise<string[]> =>
  (await sql<{ name: string }>('SELECT name FROM sys.repositories ORDER BY 1')).map(({ name }) => name);

/** Forgets the repository. Its snapshots stay in the store. */
export const unregister = (sql: Sql, name: string): Promise<unknown> =>
  sql(`DROP REPOSITORY ${quoted(name)}`)
    .catch(unless(CODES.repositoryUnknown))
    .catch((cause: unknown) => {
      if (!messageOf(cause).includes('currently used')) throw cause;
      throw new Waiting({ code: 'repository-in-use', repository: name, detail: messageOf(cause) });
    });

export async function unregisterAll(sql: Sql, purpose: Purpose, except: readonly string[] = []): Promise<void> {
  for (const name of await registered(sql))
    if (name.startsWith(REPOSITORY_PREFIX[purpose]) && !except.includes(name)) await unregister(sql, name);
}

/** The folders of one store, each of which is a repository to CrateDB. The empty name is `basePath` itself. */
export class Folders {
  private readonly session: Session;
  private readonly options: Options;
  readonly store: Store;
  /** The repositories that CrateDB has, as far as this has seen. */
  readonly known: Set<string>;

  private constructor(session: Session, store: Store, options: Options, known: readonly string[]) {
    [this.session, this.store, this.options, this.known] = [session, store, options, new Set(known)];
  }

  static async of(session: Session, store: Store): Promise<Folders> {
    return new Folders(session, store, await optionsOf(session, store), await registered(session.sql));
  }

  nameOf(purpose: Purpose, folder: string, writable: boolean = purpose === 'backup'): string {
    return (
      REPOSITORY_PREFIX[purpose] +
      shortHash([this.session.clusterId, this.store.type, this.optionsOf(folder, writable)])
    );
  }

  /** Returns the repository's name. Nothing for a folder of a volume that is only read, and does not exist. */
  async open(purpose: Purpose, folder: string, writable: boolean = purpose === 'backup'): Promise<string | undefined> {
    const { sql } = this.session;
    const [name, options] = [this.nameOf(purpose, folder, writable), this.optionsOf(folder, writable)];
    if (this.known.has(name)) return name;
    const assignments = Object.keys(options).map((option) => `${quoted(option)} = ?`);
    try {
      await sql(
        `CREATE REPOSITORY ${quoted(name)} TYPE ${this.store.type} WITH (${assignments.join(', ')})`,
        Object.values(options),
      );
    } catch (cause) {
      if (hasCode(cause, CODES.repositoryExists)) return name;
      if (!(cause instanceof SqlError || isTimeout(cause))) throw cause;
      // One that failed its verification can stay registered.
      await unregister(sql, name);
      if (!writable && this.store.type === 'fs' && messageOf(cause).includes('NoSuchFileException')) return undefined;
      throw storeTrouble(this.store, messageOf(cause));
    }
    this.known.add(name);
    return name;
  }

  async close(name: string): Promise<void> {
    await unregister(this.session.sql, name);
    this.known.delete(name);
  }

  private optionsOf(folder: string, writable: boolean): Options {
    const options = { ...this.options };
    const path = this.store.type === 'fs' ? 'location' : 'base_path';
    if (folder) options[path] = [String(options[path] ?? '').replace(/\/+$/, ''), folder].filter(Boolean).join('/');
    // CrateDB has no such option for GCS.
    if (!writable && this.store.type !== 'gcs') options.readonly = true;
    return options;
  }
}
