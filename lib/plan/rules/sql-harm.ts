/** Describes which data new SQL statements can destroy, and how to get it back. */
import type { SqlStatement } from '../../../sidecar/shared/migrations';
import { same } from '../../base/json';
import { BLOB_SCHEMA, classify, type Verdict } from '../../sql/classify';
import { nameOf, Words } from '../../sql/words';
import { refuse, warn, type Change, type Found } from '../change';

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
        'Check the value, and reset it once it has served its purpose. It stays in force if a statement before that fails.',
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

export function howToUndo({ after }: Change, harmful: readonly Verdict[]): string {
  if (!after.config?.backup) return 'The cluster has no backups, so there is no way back.';
  const blobs = harmful.flatMap(({ risks = [] }) => risks.filter(([schema]) => schema === BLOB_SCHEMA));
  const snapshot =
    'Converge takes a snapshot of the tables before each such statement, and status says how to restore it.';
  if (blobs.length === 0) return snapshot;
  const none = `No snapshot can hold ${blobs.map((path) => path.join('.')).join(', ')}, so there is no way back for blobs.`;
  return blobs.length < harmful.length ? `${snapshot} ${none}` : none;
}
