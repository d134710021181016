/** Names the cause when text is not the YAML that its author meant. No message quotes the text: it may be a secret. */
import type { ErrorCode } from 'yaml';

/** What text from a web page or a chat often has. */
const NO_BREAK_SPACE = 'has a no-break space (U+00A0), which YAML takes for a letter. Use a plain space.';
const ZERO_WIDTH_SPACE = 'has a zero-width space (U+200B), which is invisible. Retype it.';

const SYNTAX: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'is indented with a tab, which YAML does not allow. Use spaces.',
  BAD_INDENT: 'is out of line with its neighbours, or a bracket above is not closed. Check the indentation.',
  BAD_DQ_ESCAPE: 'has a backslash that means nothing inside double quotes. Use single quotes.',
  BLOCK_AS_IMPLICIT_KEY: 'has a second ": ", or the next line is indented too far. Quote the value, or indent less.',
  TAG_RESOLVE_FAILED: 'has a value that starts with "!", which YAML reads as a tag. Put it in quotes.',
};
const BAD_SYNTAX = 'is not valid YAML. Check the indentation, the space after each ":", and quotes and brackets.';

export const syntaxMessage = (code: ErrorCode): string => `this line ${SYNTAX[code] ?? BAD_SYNTAX}`;

type Signs = readonly (readonly [sign: RegExp, message: string])[];

const NOT_YAML: Signs = [
  [/^<{7} /m, 'this is an unresolved merge conflict. Resolve it.'],
  [
    /^[^#\n]*\{\{/m,
    'this looks like a Helm template that has not been rendered. Pipe in the output of helm template, with - as the file.',
  ],
  [/^```/m, 'this is a Markdown code fence. Remove it.'],
  [/^[^#\n]*\u00a0/m, `this line ${NO_BREAK_SPACE}`],
];

/** Why a text does not parse, if it is a known cause. In a text that parses, the same signs are its author's own. */
export function whyNotYaml(text: string): { line: number; message: string } | undefined {
  for (const [sign, message] of NOT_YAML) {
    const found = sign.exec(text);
    if (found) return { line: text.slice(0, found.index).split('\n').length, message };
  }
  return undefined;
}

const IN_KEYS: Signs = [
  [/\u00a0/, NO_BREAK_SPACE],
  [/\u200b/, ZERO_WIDTH_SPACE],
];

/** These are valid YAML, but would become part of the name of a user, a schema or a bucket. */
const IN_UNQUOTED_VALUES: Signs = [
  [/^-?\u00a0|:\u00a0|\u00a0(#|$)/, NO_BREAK_SPACE],
  [/\u200b/, ZERO_WIDTH_SPACE],
  [/^[“”„‘’][^“”„]*[“”‘’]$/, 'is in curly quotes, which YAML takes for letters. Use straight ones.'],
  [/^[^\s,]+,$/, 'ends in a comma, which YAML takes for part of the value. Remove it.'],
  [/^[^\s#]{2,}# /, 'has a "#" with no space before it, so the comment is part of the value. Add the space.'],
  [
    /[a-z][\u0300-\u036f]/i,
    'has an accent as a separate character, so it differs from the same word as typed. Retype it.',
  ],
];

const firstOf = (signs: Signs, text: string): string | undefined => signs.find(([sign]) => sign.test(text))?.[1];

export const mistakeInKey = (key: string): string | undefined => firstOf(IN_KEYS, key);

export function mistakeInUnquoted(value: string): string | undefined {
  const mistake = firstOf(IN_UNQUOTED_VALUES, value);
  return mistake && `${mistake} To keep the value as it is, put it in "quotes".`;
}

/** YAML breaks a line at a lone carriage return too, and the library does not. */
export const withLineFeeds = (text: string): string => text.replace(/\r(?!\n)/g, '\n');
