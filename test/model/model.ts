/** What the model knows, and which rows have to be restorable. It imports nothing of the product. */
import { minus, rowsOf, union, type Content } from './content';
import { DAY, HOUR, START, type File, type Migration } from './file';

export const FORTNIGHT = 14 * DAY;

export interface Cluster {
  readonly name: string;
  readonly born: number;
  readonly file: File;
  live: Content;
  /** The migrations that have run, by their index. A backup carries them along. */
  ran: readonly number[];
  hasMigrated?: boolean;
  /** Until it has found its store empty, or has restored from it. */
  blank: boolean;
  /** The file's request is `open` from when an operator asks for it until a run has answered. Unset if it is inherited. */
  request?: 'open' | 'closed';
  /** The requests that a converge on it has seen. */
  asked: readonly string[];
  /** How many users it has, apart from `crate` and `system`. */
  users: number;
  /** Its last converge was done. */
  settled?: boolean;
  /** A failed restore has left a shard behind that does not start. */
  broken?: boolean;
  /** Its folder has lost files, which its later snapshots may count on. Only an archive is read back. */
  tainted?: boolean;
  /** The next pass is the first of its rule, or the first over this table. */
  firstPass?: boolean;
  /** The rows that were due at that pass, and until when dropping them can be undone. */
  guarded?: { rows: Content; until: number };
}

/** A snapshot that has been in the store. */
export interface Copy {
  readonly id: string;
  readonly name: string;
  readonly folder: string;
  readonly cluster: Cluster;
  readonly basePath: string;
  readonly kind: 'scheduled' | 'manual' | 'safety' | 'archive';
  readonly time: number;
  /** For a backup, what the model says was live. For the others, what a restore gave. */
  content: Content;
  readonly ran: readonly number[];
  incomplete?: boolean;
  /** A cluster took it that should have been held back, so it is not what `latest` means. */
  buries?: boolean;
  /** Files that it may need have been deleted. */
  damaged?: boolean;
  gone?: boolean;
}

export interface Debt {
  readonly rows: Content;
  readonly until: number;
  readonly why: string;
}

export interface Violation {
  readonly code: string;
  readonly detail: string;
}

export const isBackup = ({ kind }: Copy) => kind === 'scheduled' || kind === 'manual';

export const isWhole = (copy: Copy) => isBackup(copy) && !copy.incomplete && copy.content.length > 0;

export class Model {
  now = START;
  /** Newest first. */
  readonly copies: Copy[] = [];
  /** Rows that a task has destroyed, and has to be able to give back. */
  debts: Debt[] = [];
  /** The migrations that an operator has said to go on after. A ledger carries that to other clusters. */
  readonly waived = new Set<Migration['row']>();
  /** Whether a statement has had to fail, which a ledger remembers too. */
  hasFailedStatement = false;
  /** Harm to the store that can be mended. */
  outage?: 'offline' | 'details';
  /** The requests that have had their answer, so that a cluster which inherits one must not act on it. */
  readonly answered = new Map<string, { cluster: Cluster; time: number; wasBlank: boolean }>();
  readonly violations: Violation[] = [];
  /** A word or two for each thing that has happened, for the summary. */
  readonly events: string[] = [];

  fail(code: string, detail: string) {
    this.violations.push({ code, detail });
  }

  stored({ file }: Cluster) {
    return this.copies.filter(({ gone, basePath }) => !gone && basePath === file.basePath);
  }

  /** Rule 1. */
  mustHold(cluster: Cluster) {
    const isOthers = (copy: Copy) => copy.cluster !== cluster && isBackup(copy) && copy.content.length > 0;
    return cluster.blank && (this.outage === 'offline' || this.stored(cluster).some(isOthers));
  }

  /** Rule 5: why the snapshot still has to be in the store, if it has to. */
  reasonToKeep(copy: Copy) {
    const { cluster, kind, time } = copy;
    if (kind === 'archive') return 'it is an archive';
    if (kind !== 'scheduled') return this.now - time < FORTNIGHT ? 'it is not 14 days old' : undefined;
    const own = this.copies.filter((each) => each.cluster === cluster && each.basePath === copy.basePath);
    if (copy === own.find(isWhole)) return 'it is the newest whole backup';
    const counted = own.filter((each) => each.kind === 'scheduled' && each.content.length > 0);
    const { keep = { hourly: 24, daily: 14 } } = cluster.file;
    if (typeof keep === 'number') return counted.slice(0, keep).includes(copy) ? `keep is ${keep}` : undefined;
    const isLastOf = (length: number, periods: number) => {
      const period = (at: number) => Math.floor(at / length);
      const last = counted.find((each) => period(each.time) === period(time));
      return last === copy && period(this.now) - period(time) < periods;
    };
    if (isLastOf(HOUR, keep.hourly)) return 'it is the last of its hour';
    return isLastOf(DAY, keep.daily) ? 'it is the last of its day' : undefined;
  }

  /** Everything that has to be restorable now. */
  owed(): Debt[] {
    const kept = this.copies.flatMap((copy) => {
      const why = !copy.damaged && !copy.gone && this.reasonToKeep(copy);
      return why ? { rows: rowsOf(copy.content), until: Infinity, why: `${copy.name} has them, and ${why}` } : [];
    });
    return [...kept, ...this.debts.filter(({ until }) => this.now < until)];
  }

  restorable(): Content {
    return union(...this.copies.filter(({ gone, damaged }) => !gone && !damaged).map(({ content }) => content));
  }

  /** Takes in which snapshots are left after a task of `actor`, and gives those that it has deleted. */
  sawStore(actor: Cluster, ids: readonly string[]) {
    const deleted = this.copies.filter(({ gone, id }) => !gone && !ids.includes(id));
    const owed = this.owed();
    for (const copy of deleted) copy.gone = true;
    this.checkDebts(actor, owed);
    for (const copy of deleted) {
      const why = copy.cluster === actor ? !copy.damaged && this.reasonToKeep(copy) : `it is ${copy.cluster.name}'s`;
      if (why) this.fail('snapshot-deleted', `${copy.name} is gone, though ${why}`);
    }
    return deleted;
  }

  checkDebts(actor: Cluster, owed = this.owed()) {
    for (const { rows, why } of owed) {
      const lost = minus(rows, this.restorable());
      if (lost.length === 0) continue;
      const isLive = minus(lost, actor.live).length === 0;
      this.fail(isLive ? 'rows-unprotected' : 'rows-lost', `no snapshot holds ${lost.join(' ')}, though ${why}`);
      this.debts = this.debts.filter((debt) => debt.rows !== rows);
    }
  }

  add(copy: Copy) {
    const other = this.copies.find(({ folder, cluster }) => folder === copy.folder && cluster !== copy.cluster);
    if (other) this.fail('folder-shared', `${copy.name} is in the folder of ${other.cluster.name}`);
    if (copy.buries) this.fail('buried', `a blank cluster took ${copy.name}`);
    this.copies.unshift(copy);
  }

  /** The store has lost its data files. No task is to blame for what was in them. */
  loseFiles() {
    for (const copy of this.copies) copy.damaged = copy.cluster.tainted = true;
    this.debts = [];
  }
}
