import { PLAN_FORMATS } from '../plan/format';
import { InvalidArgumentError, Option } from 'commander';
import { parse } from '../spec/parse';
import type { Field } from '../spec/schema/fields';

export const againstOption = (): Option =>
  new Option('--against <ref|dir>', 'what to judge against (default: the merge base with the default branch)');

export const formatOption = (description: string): Option =>
  new Option('--format <name>', description).choices(PLAN_FORMATS);

export const acceptOption = (): Option =>
  new Option('--accept <id>', 'let this refused change through; may be repeated').argParser(
    (id, earlier: string[] | undefined) => [...(earlier ?? []), id],
  );

/** Checks a flag as the schema checks the field that it stands in for. */
export const parsedAs =
  <T>(field: Field<T>) =>
  (text: string): T => {
    const { value, problems } = parse(field, text);
    if (value === undefined) throw new InvalidArgumentError(problems[0]?.message ?? '');
    return value;
  };
