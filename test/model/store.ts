/** Looks into the store and harms it, with no help from the tasks. */
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { quoted } from '../../sidecar/shared/sql';
import type { Node } from './nodes';

export interface Stored {
  readonly id: string;
  readonly name: string;
  readonly folder: string;
}

/** How CrateDB writes the state SUCCESS. */
const SUCCESS = 1;

export class Store {
  /** The file or folder that nobody can read at present. */
  private locked?: string;

  /** Snapshots are restored on `node`, into a schema and from a repository that no task ever sees. */
  constructor(
    private readonly root: string,
    private readonly node: Node,
  ) {}

  /** The good snapshots, from the newest `index-N` of each repository. Those in `_clusters` hold no data. */
  list(): Promise<Stored[]> {
    return this.unlocked(() => {
      const indexes = this.files().filter((file) => /\/index-\d+$/.test(file) && !/\/(indices|_clusters)\//.test(file));
      indexes.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
      return [...new Map(indexes.map((file) => [dirname(file), file]))].flatMap(([folder, file]) =>
        (JSON.parse(readFileSync(join(this.root, file), 'utf8')).snapshots as any[])
          .filter(({ state }) => state === SUCCESS)
          .map(({ name, uuid }) => ({ id: uuid, name, folder })),
      );
    });
  }

  /** What a real restore of the snapshot gives. */
  restore({ name, folder }: Stored) {
    const { sql } = this.node;
    return this.unlocked(async () => {
      await sql('CREATE REPOSITORY proof TYPE fs WITH (location = ?, readonly = true)', [folder]);
      const [snapshot] = await sql<{ tables: string[] }>(
        "SELECT tables FROM sys.snapshots WHERE repository = 'proof' AND name = ?",
        [name],
      );
      const tables = (snapshot?.tables ?? []).filter((table) => table.startsWith('doc.'));
      const options = "WITH (schema_rename_replacement = 'proof', wait_for_completion = true)";
      const restoring = `RESTORE SNAPSHOT ${quoted('proof', name)} TABLE ${tables.join(', ')} ${options}`;
      const failed = tables.length > 0 && (await sql(restoring).catch(() => undefined)) === undefined;
      await this.node.settle();
      const { content, broken } = await this.node.read('proof');
      for (const table of tables) await sql(`DROP TABLE IF EXISTS ${table.replace('doc.', 'proof.')}`);
      await sql('DROP REPOSITORY proof');
      return { content, broken: broken || failed };
    });
  }

  loseFiles() {
    return this.unlocked(() => {
      for (const file of this.files()) if (basename(file).startsWith('__')) rmSync(join(this.root, file));
    });
  }

  /** Makes the whole store unreadable, or only the details of one snapshot. */
  lock(snapshot?: Stored) {
    this.mend();
    this.locked = snapshot ? join(this.root, snapshot.folder, `snap-${snapshot.id}.dat`) : this.root;
    if (existsSync(this.locked)) chmodSync(this.locked, 0);
  }

  mend() {
    if (this.locked && existsSync(this.locked)) chmodSync(this.locked, 0o777);
    this.locked = undefined;
  }

  private files() {
    return readdirSync(this.root, { recursive: true, encoding: 'utf8' });
  }

  private async unlocked<T>(action: () => T | Promise<T>) {
    const { locked } = this;
    this.mend();
    const outcome = await action();
    this.locked = locked;
    if (locked && existsSync(locked)) chmodSync(locked, 0);
    return outcome;
  }
}
