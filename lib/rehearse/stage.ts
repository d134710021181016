/** One change on one server: it runs migrations and schedules through the tasks, and keeps what they find. */
import { checksumOf } from '../../sidecar/shared/checksum';
import type { Migration, Schedule, SqlStatement } from '../../sidecar/shared/migrations';
import type { Reason } from '../../sidecar/shared/reasons';
import { explain } from '../../sidecar/shared/reasons/words';
import { inventory, readableOf } from '../../sidecar/tasks/store/contents';
import { classify } from '../sql/classify';
import { statementOf } from '../sql/script';
import { readCatalog } from './catalog';
import { Doubts, SYNTAX_ERROR } from './doubts';
import type { Server } from './server';
import { withCause } from './skipped-row';
import { forOneNode, whyUnsent } from './statements';
import { Tasks, type Failure, type Input } from './tasks';
import { dataNodes, SHARD_LIMIT, shardsPerNode, type Finding, type Script } from './types';

/** A statement, with where it stands. */
export interface Located extends Pick<Finding, 'source' | 'line'> {
  readonly sql: string;
}

/** It takes the place of a statement that is left out, so that the others keep their numbers in the ledger. */
const NOTHING = 'SELECT true';

/** The tasks name a statement by its line, which several may share. So they are told its position instead. */
const told = (sql: string, index: number): SqlStatement => statementOf({ line: index + 1, sql });

const positionIn = (reason: Reason): [name: string, index: number] | undefined => {
  const [, name, position] = /^(.*):(\d+)$/s.exec('place' in reason ? reason.place : '') ?? [];
  return name === undefined ? undefined : [name, Number(position) - 1];
};

const keyOf = ({ version, statements }: Migration, index: number): string =>
  `${version} ${index} ${checksumOf(statements[index]!)}`;

/** For these, the task's sentence adds only advice for a real cluster to CrateDB's words. */
const PLAIN = new Set<Reason['code']>(['statement-failed', 'assertion-failed', 'count-failed']);

export class Stage {
  readonly findings: Finding[] = [];
  readonly doubts = new Doubts();
  readonly tasks: Tasks;
  /** The statements of migrations that are left out. */
  private readonly skipped = new Set<string>();
  /** The merged files that run on tables without rows, where none can be skipped. */
  private readonly uncounted = new WeakSet<Migration>();
  private running?: { readonly script: Script; readonly unsaved: readonly Migration[] };

  constructor(
    readonly server: Server,
    private readonly progress: (words: string) => void,
    /** Whether a statement changes or reads a table's number of shards. */
    private readonly shardsMatter = false,
  ) {
    this.tasks = new Tasks(server, (statement) => this.adapt(statement));
  }

  add(level: Finding['level'], { source, line }: Pick<Finding, 'source' | 'line'>, message: string): void {
    this.findings.push({ level, source, line, message });
  }

  /** The one node may hold as many shards as all real ones. The file's other settings could keep it from holding any. */
  input(script: Script, files?: readonly Migration[]): Input {
    const { version, principals, migrations } = script;
    const withPlaces = (file: Migration): Migration => ({
      ...file,
      statements: file.statements.map(({ sql }, i) => ({
        ...told(this.skipped.has(keyOf(file, i)) ? NOTHING : sql, i),
        ...(this.uncounted.has(file) && { source: undefined }),
      })),
    });
    return {
      version,
      principals,
      settings: { [SHARD_LIMIT]: String(Math.min(shardsPerNode(script) * dataNodes(script), 2 ** 30)) },
      migrations: files && { ...migrations, baseline: undefined, files: files.map(withPlaces) },
    };
  }

  /**
   * Runs converge on what the real cluster has had. That has got past every statement somehow, so one that fails here is
   * left out. But it stays failed in the file `open`, which the change may be about to correct.
   */
  async replay(script: Script, files: readonly Migration[], open?: Migration): Promise<void> {
    if (!open) for (const file of files) this.uncounted.add(file);
    for (const file of files.filter((each) => each !== open))
      for (const [i, { sql }] of file.statements.entries())
        if (classify(sql).expects === true) this.skipped.add(keyOf(file, i));
    await this.converge(script, files, [], async (at, detail, file) => {
      if (file === open) return false;
      const isMissing = /(Relation|Schema) '.+' unknown/.test(detail);
      this.doubts.hasOtherTables ||= isMissing;
      const doubt = isMissing ? 'No migration that ran here creates it.' : await this.doubtAbout(at, detail);
      const warning = 'It is merged, and was left out. A cluster that has stopped there runs no later file.';
      this.add(doubt ? 'untried' : 'warning', at, `${detail}. ${doubt ?? warning}`);
      return true;
    });
  }

  /** Runs converge for the change, and returns whether the migrations have come to their end. */
  async migrate(script: Script): Promise<boolean> {
    const files = script.migrations?.files ?? [];
    let isTold = false;
    const failures = await this.converge(script, files, script.hasBackups ? files : [], async (at, detail) => {
      isTold = !(await this.judge(at, detail));
      return !isTold;
    });
    const stop = failures.find(({ step }) => step === 'migrations')?.reason;
    if (stop && !isTold) this.add('error', { source: 'file' in stop ? stop.file : 'migrations' }, explain(stop));
    for (const { step, reason } of failures)
      if (step !== 'migrations') this.add('error', { source: step }, explain(reason));
    return !stop;
  }

  /** Runs it once. After a statement that cannot be judged, it goes on with the next. */
  async schedule(script: Script, { name, statements }: Schedule, isOld: boolean): Promise<void> {
    const source = `schedule ${name}`;
    this.running = { script, unsaved: [] };
    let left = statements.map(({ sql, line }) => ({ source, line, sql })).filter((at) => this.maySend(at));
    while (left.length > 0) {
      const schedules = [{ name, statements: left.map(({ sql }, i) => told(sql, i)) }];
      const [failure] = await this.tasks.schedule({ ...this.input(script), schedules }, name);
      if (!failure) return;
      const index = positionIn(failure.reason)?.[1] ?? -1;
      const at = left[index];
      if (!at) return this.add('error', { source }, explain(failure.reason));
      if (!(await this.judge(at, await this.wordsFor(at, failure.reason), isOld))) return;
      left = left.slice(index + 1);
    }
  }

  /** Notes a failure, and returns whether it may be the rehearsal's own. With `isOld`, the change has not caused it. */
  async judge(at: Located, detail: string, isOld = false): Promise<boolean> {
    const doubt = await this.doubtAbout(at, detail);
    const [, offset = 1, words = detail] = SYNTAX_ERROR.exec(detail) ?? [];
    const place = { source: at.source, line: at.line && at.line + Number(offset) - 1 };
    const text = words.startsWith('it returned') ? `the assertion does not hold: ${words}` : words;
    if (doubt) this.add('untried', place, `${text}. ${doubt}`);
    else if (isOld) this.add('warning', place, `${text}. This change has not caused that.`);
    else this.add('error', place, text);
    return doubt !== undefined;
  }

  private async doubtAbout({ sql }: Located, detail: string): Promise<string | undefined> {
    const doubt = this.doubts.about(sql, detail, await readCatalog(this.server.sql));
    if (doubt) this.doubts.skipped(sql);
    return doubt;
  }

  private wordsFor({ sql, source, line }: Located, reason: Reason): Promise<string> {
    if (PLAIN.has(reason.code) && 'detail' in reason) return withCause(this.server, sql, reason.detail ?? '');
    return Promise.resolve(explain({ ...reason, place: `${source}:${line}` } as Reason));
  }

  private maySend(at: Located): boolean {
    const why = whyUnsent(at.sql);
    if (!why) return true;
    this.add('untried', at, `this statement was not sent. ${why}`);
    this.doubts.skipped(at.sql);
    return false;
  }

  /** Runs converge until it is done, or stops at a statement for which `goesOn` says no. It gives the last failures. */
  private async converge(
    script: Script,
    files: readonly Migration[],
    unsaved: readonly Migration[],
    goesOn: (at: Located, detail: string, file: Migration) => Promise<boolean>,
  ): Promise<Failure[]> {
    this.running = { script, unsaved };
    for (const file of files)
      for (const [i, { sql, line }] of file.statements.entries())
        if (!this.skipped.has(keyOf(file, i)) && !this.maySend({ source: file.name, line, sql }))
          this.skipped.add(keyOf(file, i));
    for (;;) {
      const failures = await this.tasks.converge(this.input(script, files));
      const reason = failures.find(({ step }) => step === 'migrations')?.reason;
      const [name, index = -1] = (reason && positionIn(reason)) ?? [];
      const file = files.find((each) => each.name === name);
      const statement = file?.statements[index];
      if (!reason || !file || !statement || this.skipped.has(keyOf(file, index))) return failures;
      const at = { source: file.name, line: statement.line, sql: statement.sql };
      if (!(await goesOn(at, await this.wordsFor(at, reason), file))) return failures;
      this.doubts.skipped(at.sql);
      this.skipped.add(keyOf(file, index));
    }
  }

  private async adapt(tagged: string): Promise<string> {
    const { script, unsaved } = this.running!;
    const [, version, step] = /^\S+ \S+ v([\d.]+)-(\d+)-/.exec(tagged) ?? [];
    if (version) this.progress(`version ${version}`);
    const file = unsaved.find((each) => each.version === version);
    if (file) await this.checkSnapshot(file.name, file.statements[Number(step) - 1]!);
    this.doubts.sent(tagged);
    return forOneNode(tagged, { count: Math.max(4, 2 * dataNodes(script)), matters: this.shardsMatter });
  }

  /** No snapshot is taken here. On a cluster with backups, converge does not send a statement without its own. */
  private async checkSnapshot(source: string, { sql, line }: SqlStatement): Promise<void> {
    const { risks, spares } = classify(sql);
    if (!risks || spares) return;
    const found = await inventory(this.server.sql);
    const tables = found.tables.filter(({ schema, name }) =>
      risks.some((risk) => risk[0] === schema && (risk[1] ?? name) === name),
    );
    const { lacking } = await readableOf(this.server.sql, found, tables);
    if (lacking.length > 0)
      this.add(
        'error',
        { source, line },
        `its safety snapshot cannot be taken, because ${lacking.join(', ')} is closed, wholly or in part. Open it first.`,
      );
  }
}
