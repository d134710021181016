/** One change on one server: it runs migrations and schedules through the tasks, and keeps what they find. */
import { checksumOf } from '../../sidecar/shared/checksum';
import type { Migration, Schedule, SqlStatement } from '../../sidecar/shared/migrations';
import type { Reason } from '../../sidecar/shared/reasons';
import { explain } from '../../sidecar/shared/reasons/words';
import { inventory, readableOf } from '../../sidecar/tasks/store/contents';
import { someOf } from '../base/text';
import { classify } from '../sql/classify';
import { statementOf } from '../sql/script';
import { readCatalog } from './catalog';
import { Doubts, isPlainInsert, RISKS, setsConstants, SYNTAX_ERROR } from './doubts';
import type { Server } from './server';
import { refusalOfValues, withCause } from './skipped-row';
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

/** With one of these, the next run may write other keys, although the rows that it reads are the same. */
const VARIES = /\b(now|curdate|current_\w+|\w*random\w*|sys)\b/i;

interface Age {
  /** The change adds it, or edits its SQL. */
  readonly isNew: boolean;
  readonly isOld: boolean;
}

/** Where and why a run of a schedule has failed. */
interface Stop {
  readonly at?: Located;
  readonly words: string;
}

export class Stage {
  readonly findings: Finding[] = [];
  readonly doubts = new Doubts();
  readonly tasks: Tasks;
  /** The statements of migrations that are left out. */
  private readonly skipped = new Set<string>();
  /** The merged files that run on tables without rows, where none can be skipped. */
  private readonly uncounted = new WeakSet<Migration>();
  /** Why CrateDB has refused the values of an UPDATE, by the text that was sent. */
  private readonly refusals = new Map<string, string>();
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
      // Clients may have written to any table between two merged files.
      this.doubts.inUse(await readCatalog(this.server.sql));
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

  /** With `isOld`, the change has not touched it or its tables. */
  async schedule(script: Script, { name, statements }: Schedule, { isNew, isOld }: Age): Promise<void> {
    const source = `schedule ${name}`;
    this.running = { script, unsaved: [] };
    const found = this.findings.length;
    const all = statements.map(({ sql, line }) => ({ source, line, sql })).filter((at) => this.maySend(at));
    // After a statement that cannot be judged, it goes on with the next.
    for (let left: readonly Located[] = all; left.length > 0;) {
      const failure = await this.runOnce(script, name, left);
      if (!failure) break;
      if (!failure.at) return this.add('error', { source }, failure.words);
      if (!(await this.judge(failure.at, failure.words, isOld))) return;
      left = left.slice(left.indexOf(failure.at) + 1);
    }
    if (isNew && this.findings.length === found && all.some(({ sql }) => isPlainInsert(sql))) {
      const { at, words = '' } = (await this.runOnce(script, name, all)) ?? {};
      if (at && words.includes('DuplicateKey') && !VARIES.test(at.sql))
        return this.add('error', at, `its second run meets the rows of its first: ${words}. Add ON CONFLICT.`);
    }
    if (!isOld) await this.noteRisks(source, statements);
  }

  private async runOnce(script: Script, name: string, statements: readonly Located[]): Promise<Stop | undefined> {
    const schedules = [{ name, statements: statements.map(({ sql }, i) => told(sql, i)) }];
    const [failure] = await this.tasks.schedule({ ...this.input(script), schedules }, name);
    if (!failure) return undefined;
    const at = statements[positionIn(failure.reason)?.[1] ?? -1];
    return { at, words: at ? await this.wordsFor(at, failure.reason) : explain(failure.reason) };
  }

  /** Says what the real rows can still do to the statements that have passed, once for each kind of risk. */
  async noteRisks(source: string, statements: readonly SqlStatement[]): Promise<void> {
    const isTold = (line: number): boolean =>
      this.findings.some((each) => each.source === source && each.line === line);
    for (const { sql, line } of statements) {
      const [, refusal] = [...this.refusals].find(([sent]) => sent.includes(sql)) ?? [];
      if (refusal && !isTold(line)) await this.judge({ source, line, sql }, `${refusal}, for a row that it matches`);
    }
    const risks = statements.flatMap(({ sql, line }) => (isTold(line) ? [] : { line, risk: this.doubts.risk(sql) }));
    for (const [kind, words] of Object.entries(RISKS)) {
      const [line, ...others] = new Set(risks.flatMap((each) => (each.risk === kind ? each.line : [])));
      const more = others.length > 0 ? ` The same holds for line(s) ${someOf(others.map(String))}.` : '';
      if (line !== undefined) this.add('untried', { source, line }, `it has passed here, but ${words}${more}`);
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
    const refusal = setsConstants(tagged) && (await refusalOfValues(this.server, tagged));
    if (refusal) this.refusals.set(tagged, refusal);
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
