/**
 * Reads YAML that a program wrote. js-yaml is several times as fast as the parser in read.ts, which earns its cost on
 * files that people wrote, by remembering the line of each value.
 */
import { boolYaml11Tag, CORE_SCHEMA, intYaml11Tag, loadAll, mergeTag } from 'js-yaml';

/** As Kubernetes reads YAML: `yes` is true and `0644` is octal, as in version 1.1, but a date stays text. */
const schema = CORE_SCHEMA.withTags(boolYaml11Tag, intYaml11Tag, mergeTag);

/** Kubernetes refuses a document with very many aliases too. */
export const loadDocuments = (text: string): unknown[] => loadAll(text, { schema, maxAliases: 100 });
