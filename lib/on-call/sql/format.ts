/** The result of a statement, for people and for programs. */
import { stringify } from 'lossless-json';
import { counted } from '../../../sidecar/shared/text';
import { columns } from '../../base/text';
import type { Result } from './session';

/** CrateDB's ids of the two timestamp types and of `date`. It sends all three as milliseconds. */
const TIMES: readonly unknown[] = [11, 15, 24];

function cell(value: unknown, type: unknown): string {
  if (value === null) return 'NULL';
  if (typeof value === 'string') return value;
  // toJSON gives null for a time that JavaScript cannot hold.
  const time = typeof value === 'number' && TIMES.includes(type) ? new Date(value).toJSON() : null;
  return time ?? stringify(value) ?? '';
}

export function resultText({ columns: names, types, rows, rowCount }: Result): string {
  if (names.length === 0) return rowCount < 0 ? 'OK' : `OK, ${counted(rowCount, 'row')}`;
  const table = columns([names, ...rows.map((row) => row.map((value, i) => cell(value, types[i])))]);
  return `${table}\n(${counted(rows.length, 'row')})`;
}

export const resultData = ({ types: _, ...result }: Result): object => result;
