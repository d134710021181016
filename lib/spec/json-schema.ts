import * as z from 'zod/mini';
import { clusterFile } from './schema';
import { keywords } from './schema/fields';

/** The part of JSON Schema that the fields use. */
export interface JsonSchema {
  readonly title?: string;
  readonly description?: string;
  readonly type?: string | readonly string[];
  readonly enum?: readonly (string | boolean)[];
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: JsonSchema | false;
  readonly items?: JsonSchema;
  readonly anyOf?: readonly JsonSchema[];
}

let schema: JsonSchema | undefined;

/** The schema of a cluster file, for editors. */
export const jsonSchema = (): JsonSchema =>
  (schema ??= z.toJSONSchema(clusterFile, {
    io: 'input',
    target: 'draft-7',
    metadata: keywords,
    unrepresentable: 'any',
  }) as JsonSchema);
