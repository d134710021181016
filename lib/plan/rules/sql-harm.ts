/** What the files tell of the harm that new statements would do, and of the way back. */
import type { SqlStatement } from '../../../sidecar/shared/migrations';
import { same } from '../../base/json';
import { BLOB_SCHEMA, classify, type Verdict } from '../../sql/classify';
import { nameOf, Words } from '../../sql/words';
import { refuse, warn, type Change, type Found } from '../change';
import { addedMigrations, addedSchedules } from '../statements';

export type Judged = SqlStatement & Verdict;

const MOST_LINES = 10;

export const judged = (statements: readonly SqlStatement[]): Judged[] =>
  statements.map((statement) => ({ ...statement, ...classify(statement.sql) }));

export function harms(statements: readonly Judged[]): string {
  const lines = statements.slice(0, MOST_LINES).map(({ line, destroys }) => `line ${line} ${destroys}`);
  return lines.join(', ') + (statements.length > MOST_LINES ? ', and more' : '');
}

/** The settings of a table that refuse its reads or writes, or can leave its shards with no node. */
const RISKY_SETTING = /^(blocks\.|routing\.allocation\.(require|include|enable|total_shards))/;

function riskySettingIn(sql: string): string | undefined {
  const { outer, tokens } = new Words(sql);
  if (!/^ALTER .* SET \(/.test(outer)) return undefined;
  const isLifted = (i: number): boolean => /^'?(false|all)'?$/i.test(tokens[i + 2]?.text ?? '');
  return tokens.map(nameOf).find((name = '', i) => RISKY_SETTING.test(name) && !isLifted(i));
}

/** What holds for a new statement wherever it stands. */
export function* statementRules(title: string, statements: readonly Judged[], isRunning: boolean): Iterable<Found> {
  for (const { line, sql, refusal, exposes } of statements) {
    if (refusal)
      yield refuse('sql-forbidden', [sql], `The statement on line ${line} of ${title} ${refusal}`, 'Remove it.');
    const setting = isRunning && riskySettingIn(sql);
    if (setting)
      yield warn(
        'risky-setting',
        [sql],
        `Line ${line} of ${title} sets ${setting}, which can refuse the table's reads or writes, or leave its shards with no node.`,
        'Check the value, and reset it once it has served its purpose.',
      );
    if (exposes && isRunning)
      yield warn(
        'sql-exposes',
        [sql],
        `Line ${line} of ${title} brings data of the schema ${exposes.from.join(' and ')} into ${exposes.to}, so whoever may read it there sees that data.`,
        `Check the grants on ${exposes.to}.`,
      );
  }
}

/** The view or the function that a statement defines. */
export function definedBy(words: Words): string | undefined {
  const start = /^CREATE (OR REPLACE )?(VIEW|FUNCTION)\b/.exec(words.outer)?.[0];
  return start && words.relationAt(start.split(' ').length).join('.');
}

/** These only read, or add to what there is. */
const EVERYDAY_KIND =
  /^(SELECT|WITH|VALUES|INSERT|CREATE|REFRESH|OPTIMIZE)\b|^\(|^ALTER .* (ADD .*|RESET \( \)|SET \( \)|OPEN)$/;

const EVERYDAY_SETTING = /^(number_of_(replicas|shards)|refresh_interval|routing\.allocation\..*|blocks\..*)$/;

function isEveryday({ sql, writes }: Judged, merged: () => ReadonlySet<unknown>): boolean {
  const words = new Words(sql);
  const { outer, tokens } = words;
  if (outer.startsWith('CREATE OR REPLACE ')) return !merged().has(definedBy(words));
  if (outer.startsWith('INSERT ') && !/ ON CONFLICT /.test(outer))
    return !words.sources().some((table) => same(table, writes));
  const settings = tokens
    .slice(words.find(/(?<=^ALTER .* )SET \( \)$/))
    .filter((_, i, all) => all[i + 1]?.text === '=');
  return EVERYDAY_KIND.test(outer) && settings.every((token) => EVERYDAY_SETTING.test(nameOf(token) ?? ''));
}

/** The statements that are not known to be harmless, and of which no other rule speaks. */
export function* unknownStatements({ before }: Change, title: string, statements: readonly Judged[]): Iterable<Found> {
  let defined: Set<unknown> | undefined;
  const merged = (): Set<unknown> =>
    (defined ??= new Set(
      before.config?.migrations?.files.flatMap((file) => file.statements.map(({ sql }) => definedBy(new Words(sql)))),
    ));
  const unknown = statements.filter(
    (each) => !(each.refusal ?? each.destroys ?? each.exposes ?? riskySettingIn(each.sql)) && !isEveryday(each, merged),
  );
  if (unknown.length > 0)
    yield warn(
      'unchecked',
      unknown.map(({ sql }) => sql),
      `On line ${[...new Set(unknown.map(({ line }) => line))].join(', ')}, ${title} changes what exists, and plan cannot tell who depends on that.`,
      'Check the clients, views, grants, schedules and lifecycle rules that use it.',
    );
}

type Path = readonly string[];

const covers = (start: Path, path: Path): boolean => start.every((part, i) => part === path[i]);

/** The tables after one more statement. */
function tablesAfter(tables: readonly Path[], { creates, frees = [], takes }: Verdict): Path[] {
  const kept = tables.filter((table) => !frees.some((path) => covers(path, table)));
  const made = creates ?? (kept.length < tables.length ? takes : undefined);
  return made ? [...kept, made] : kept;
}

/** It knows the tables that the files have made. The task finds the others, when the statement is due. */
export function* takenNames(change: Change): Iterable<Found> {
  const schedules = addedSchedules(change).map((each) => ({ ...each, name: `the schedule ${each.name}` }));
  const scripts = [...addedMigrations(change), ...schedules];
  if (scripts.every(({ added }) => added.length === 0)) return;
  let migrated: readonly Path[] = [];
  for (const script of scripts) {
    let tables = migrated;
    for (const statement of script.statements) {
      const verdict = classify(statement.sql);
      const { takes } = verdict;
      if (takes && script.added.includes(statement) && tables.some((table) => covers(takes, table)))
        yield refuse(
          'sql-forbidden',
          [statement.sql, takes],
          `The statement on line ${statement.line} of ${script.name} takes the name of the table ${takes.join('.')}, which an earlier statement has made. It is not sent while that table exists.`,
          'Choose another name, or rename the table first.',
        );
      tables = tablesAfter(tables, verdict);
    }
    if ('version' in script) migrated = tables;
  }
}

export function wayBack({ after }: Change, harmful: readonly Verdict[]): string {
  if (!after.config?.backup) return 'The cluster has no backups, so there is no way back.';
  const blobs = harmful.flatMap(({ risks = [] }) => risks.filter(([schema]) => schema === BLOB_SCHEMA));
  const snapshot =
    'Converge takes a snapshot of the tables before each such statement, and status says how to restore it.';
  if (blobs.length === 0) return snapshot;
  const none = `No snapshot can hold ${blobs.map((path) => path.join('.')).join(', ')}, so there is no way back for blobs.`;
  return blobs.length < harmful.length ? `${snapshot} ${none}` : none;
}

/** The tables whose names stand for other rows after the statement, as `schema.table`. */
export function renamedOnto(sql: string): string[] {
  const words = new Words(sql);
  const [from, to] = [/\bTABLE\b/, /\bTO\b/].map((word) => words.relationAt(words.find(word) + 1));
  if (words.outer.startsWith('ALTER CLUSTER SWAP TABLE')) return [from!.join('.'), to!.join('.')];
  return /^ALTER TABLE .* RENAME TO /.test(words.outer) ? [`${from![0]}.${to![1]}`] : [];
}
