/**
 * Says what a statement does. Only the kinds that are listed here may run, so one that a later CrateDB adds is refused.
 * CrateDB takes one statement a request, and its first words decide its kind.
 */
import { LEDGER_SCHEMA, type SqlStatement } from '../../sidecar/shared/migrations';
import { codePointOf } from '../base/text';
import { copiedRows, insertedRows, updatedRows } from './rows';
import { nameOf, Words } from './words';

export interface Verdict extends Omit<SqlStatement, 'line' | 'sql'> {
  /** Why it may not run. It completes "the statement …", and quotes nothing of it. */
  readonly refusal?: string;
  /** How it can destroy data. It completes "it …". */
  readonly destroys?: string;
  /** Whether that is only by replacing rows of the same key, as a roll-up does. */
  readonly upserts?: boolean;
  /** The table that it creates. */
  readonly creates?: readonly string[];
  /** The names that it frees, or may. A schema alone stands for all of its tables. With `takes`, it is a rename. */
  readonly frees?: readonly (readonly string[])[];
  /** The schema that it copies rows to or shows them in, and the other schemas that they come from. */
  readonly exposes?: { readonly to: string; readonly from: readonly string[] };
}

export const BLOB_SCHEMA = 'blob';

const BY_HAND = 'Run it by hand, with the sql command.';

/** Only for a better message. */
const REFUSALS: readonly (readonly [RegExp, string])[] = [
  [/^\w+ (SERVER|FOREIGN|USER MAPPING|PUBLICATION|SUBSCRIPTION)\b|^COPY\b/, `reaches outside the database. ${BY_HAND}`],
  [
    /^(GRANT|REVOKE|DENY)\b|^\w+ (USER|ROLE)\b|^(RE)?SET (\w+ )?SESSION AUTHORIZATION/,
    'changes users or privileges. Describe those under spec.users and spec.roles, where plan reviews them.',
  ],
  [/^\w+ (REPOSITORY|SNAPSHOT)\b/, 'works on backups. Use spec.backups and cluster.restoreSnapshot.'],
  [/^(RE)?SET GLOBAL\b/, 'changes a setting of the cluster. Put that under cluster.settings.'],
  [/^(RE)?SET\b/, 'would have no effect, because each statement has a session of its own. Remove it.'],
  [/^(BEGIN|START|COMMIT|END|ROLLBACK)\b/, 'would have no effect, because CrateDB has no transactions. Remove it.'],
];

const harm = (destroys: string, ...risks: string[][]): Verdict => ({ destroys, risks });

function exposure(words: Words, [to]: readonly string[], sources = words.sources()): Verdict {
  const from = [...new Set(sources.map(([schema]) => schema!))].filter((schema) => schema !== to);
  return from.length > 0 ? { exposes: { to: to!, from } } : {};
}

function insert(words: Words, writes: string[]): Verdict {
  const verdict = { writes, ...insertedRows(words), ...exposure(words, writes) };
  return / DO UPDATE\b/.test(words.outer) ? { ...verdict, ...harm('overwrites rows', writes), upserts: true } : verdict;
}

/** A table may be called `drop` or `close`, so each word counts wherever it stands. */
function alterTable(words: Words, table: string[]): Verdict {
  const { outer } = words;
  if (/ REROUTE (MOVE|ALLOCATE|PROMOTE|CANCEL)\b/.test(outer)) return { refusal: `moves shards. ${BY_HAND}` };
  if (/ DROP /.test(outer.replace(/ DROP (CONSTRAINT \w+|CONSTRAINT "|DEFAULT)$/, '')))
    return harm('drops a column', table);
  if (outer.endsWith(' CLOSE'))
    return { ...harm('closes a table, whose writes may then be lost without an error', table), spares: true };
  if (words.hasSetting('number_of_replicas', /^0+(-0+)?$|^false$|^$/i) || words.hasSetting('durability', /async|^$/i))
    return { ...harm('lets the loss of one node lose rows', table), spares: true };
  // Before 6.3, CrateDB lets a table or a view take the name of a foreign table.
  const isRename = / RENAME TO \S+$/.test(outer);
  return isRename ? { takes: [table[0]!, nameOf(words.tokens.at(-1)) ?? ''], frees: [table] } : {};
}

function swap(words: Words, source: string[]): Verdict {
  const target = words.relationAt(words.find(/(?<= )TO /) + 1);
  return {
    ...exposure(words, target, [source]),
    ...(/ WITH /.test(words.outer) && { ...harm('can drop one of the two tables', source, target), frees: [source] }),
  };
}

function dropSchema(words: Words): Verdict {
  if (!words.outer.endsWith(' CASCADE')) return {};
  const names = words.tokens.slice(words.outer.startsWith('DROP SCHEMA IF EXISTS ') ? 4 : 2, -1);
  const schemas = names.flatMap((token) => nameOf(token) ?? []).map((schema) => [schema]);
  return { ...harm('drops the tables of a schema', ...schemas), frees: schemas };
}

function replaceFunction(words: Words, path: string[]): Verdict {
  const replaces = words.span(words.find(/(?<=^CREATE OR REPLACE FUNCTION )/), words.find(/(?<=\) )RETURNS /));
  return { defines: { path, replaces } };
}

const harmless = (): Verdict => ({});

/** The first words of each kind that may run. Its function gets the name that follows them. */
const ALLOWED: readonly (readonly [RegExp, (words: Words, name: string[]) => Verdict])[] = [
  [/^(SELECT|WITH|VALUES)\b|^\(/, () => ({ expects: true })],
  [/^INSERT INTO\b/, insert],
  [
    /^UPDATE\b/,
    (words, writes) => ({
      writes,
      ...harm('overwrites values', writes),
      ...updatedRows(words),
      ...exposure(words, writes),
    }),
  ],
  [/^DELETE FROM\b/, (_, writes) => ({ writes, ...harm('deletes rows', writes) })],
  [
    /^CREATE TABLE( IF NOT EXISTS)?\b/,
    (words, creates) => ({
      creates,
      ...(/ AS /.test(words.outer) && { writes: creates, ...copiedRows(words), ...exposure(words, creates) }),
    }),
  ],
  [/^CREATE VIEW\b/, (words, view) => exposure(words, view)],
  // From 6.3 on, CrateDB puts the view in the place of a table of that name. Before, it lets both have the name.
  [/^CREATE OR REPLACE VIEW\b/, (words, takes) => ({ takes, ...exposure(words, takes) })],
  [/^CREATE FUNCTION\b/, (_, path) => ({ defines: { path } })],
  [/^CREATE OR REPLACE FUNCTION\b/, replaceFunction],
  [/^CREATE (BLOB TABLE|SCHEMA|ANALYZER)\b/, harmless],
  [/^ALTER (BLOB )?TABLE( ONLY)?\b/, alterTable],
  [/^ALTER CLUSTER SWAP TABLE\b/, swap],
  [/^DROP (BLOB )?TABLE( IF EXISTS)?\b/, (_, table) => ({ ...harm('drops a table', table), frees: [table] })],
  [/^DROP SCHEMA\b/, dropSchema],
  [/^DROP (VIEW|FUNCTION|ANALYZER)\b|^(REFRESH|OPTIMIZE) TABLE\b/, harmless],
];

/** What copying from a web page or a chat brings along. */
function pastedIn({ tokens }: Words): string | undefined {
  if (tokens[0]?.text.startsWith('```')) return 'is in a Markdown code fence. Remove the lines with ```.';
  // CrateDB reads the letters ı and ſ as I and S, which would hide a keyword.
  const foreign = tokens.find(({ kind, text }) => kind === 'symbol' && /[^!-~]/.test(text));
  return (
    foreign &&
    `has a character outside quotes that is not plain ASCII (${codePointOf(foreign.text)}). Retype it, or put the name in double quotes.`
  );
}

/** What holds for a statement of any kind. */
function refusalOf(words: Words): string | undefined {
  if (words.tokens.some(({ kind, text }) => kind === 'unclosed' || text === ';')) return 'is not one whole statement.';
  if (words.schemas().includes(LEDGER_SCHEMA))
    return `names the schema ${LEDGER_SCHEMA}, which holds the ledger. Use another.`;
  if (/^(INSERT|UPDATE) .* RETURNING /.test(words.outer))
    return 'has RETURNING, whose rows nobody would see. Remove that clause.';
  return undefined;
}

export function classify(sql: string): Verdict {
  const words = new Words(sql);
  const pasted = pastedIn(words);
  if (pasted) return { refusal: pasted };
  for (const [start, judge] of ALLOWED) {
    const found = start.exec(words.outer)?.[0];
    if (!found) continue;
    const refusal = refusalOf(words);
    const name = words.relationAt(found.split(' ').length);
    return refusal ? { refusal } : judge(words, found.includes(' BLOB ') ? [BLOB_SCHEMA, name[1]!] : name);
  }
  const refusal = REFUSALS.find(([start]) => start.test(words.outer))?.[1];
  return { refusal: refusal ?? `is of no kind that may run here. Check its first words. Otherwise: ${BY_HAND}` };
}
