/** What looks like a secret in SQL. `render` refuses the plainest cases, and a plan hides many more. */
import { isBlank, tokensOf, type Token } from '../../sidecar/shared/sql-tokens';
import { HIDDEN, isSecretName, withoutSecrets } from '../base/secrets';
import { contentOf, nameOf, Words } from './words';

/** In a comment, it says that its line holds no password. */
export const NO_SECRET = 'not-a-secret';

const CLEARED = RegExp(String.raw`(--|/\*)\s*${NO_SECRET}\b`);

const SECRET_NAME = /(^|_)(password|passwd|secret|(secret|access|account|private|api)_key|sas_token)$/i;
/** In a string or a comment: a URL with a login, a connection string, or SQL that was commented out. */
const SECRET_TEXT = /:\/\/[^\s/:@]*:[^\s/@]+@|\b(password|passwd|secret_key)"? ?(= ?'[^']|=[^\s'&;])|\bpassword '[^']/i;

const isText = ({ kind }: Token): boolean => kind === 'string' || kind === 'comment';

/** The strings that follow such a name, with or without an equals sign. */
const assignedTo = (tokens: readonly Token[], isSecret: (name: string) => boolean): Token[] =>
  tokens.filter(
    (token, i) =>
      token.kind === 'string' &&
      contentOf(token) !== '' &&
      isSecret(nameOf(tokens[i - (tokens[i - 1]?.text === '=' ? 2 : 1)]) ?? ''),
  );

/** `lines` are those of the whole script. Text of several lines is told by its last, where a comment can follow it. */
export function passwordLines(all: readonly Token[], lines: readonly string[]): number[] {
  const tokens = all.filter((token) => !isBlank(token));
  const found = [
    ...assignedTo(tokens, (name) => SECRET_NAME.test(name)),
    ...all.filter((token) => isText(token) && SECRET_TEXT.test(token.text)),
  ];
  const ends = new Set(found.map(({ line, text }) => line + text.split('\n').length - 1));
  return [...ends].filter((line) => !CLEARED.test(lines[line - 1]!));
}

/** The strings that a list of VALUES puts into a column with a secret's name. */
function* inserted(words: Words): Iterable<Token> {
  const { tokens } = words;
  const [start, values] = [/(?<=^INSERT INTO \S+(?: \. \S+)* )\( \) VALUES /, /(?<=\) )VALUES /].map((at) =>
    words.find(at),
  );
  const columns = tokens.slice(start, values).flatMap((token) => nameOf(token) ?? []);
  let [depth, column] = [0, 0];
  for (const token of columns.some(isSecretName) ? tokens.slice(values) : []) {
    if (/^[([{]$/.test(token.text) && depth++ === 0) column = 0;
    else if (/^[)\]}]$/.test(token.text)) depth--;
    else if (token.text === ',' && depth === 1) column++;
    else if (token.kind === 'string' && depth > 0 && isSecretName(columns[column] ?? '')) yield token;
  }
}

/** Only the insides of strings and comments are hidden, so a reviewer still sees all that a statement does. */
export function withoutSqlSecrets(sql: string): string {
  const all = [...tokensOf(sql)];
  const words = new Words(all.filter((token) => !isBlank(token)));
  const secrets = new Set([...assignedTo(words.tokens, isSecretName), ...inserted(words)]);
  const shown = (token: Token): string => {
    const { kind, text } = token;
    if (secrets.has(token)) return `'${HIDDEN}${text.replace(/[^\n]/g, '')}'`;
    if (kind === 'unclosed') return sql.slice(token.at);
    if (!isText(token)) return text;
    const end = text.length - (text.startsWith('--') ? 0 : /('|\$[\w@]*\$|\*\/)$/.exec(text)![0].length);
    return withoutSecrets(text.slice(0, end)) + text.slice(end);
  };
  return all.map(shown).join('');
}
