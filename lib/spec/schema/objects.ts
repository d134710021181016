/** The fields `extraObjects` and `patches`, which add and change Kubernetes objects directly. */
import { fragment, line, matching, object, optional, required, type Parsed } from './fields';

export const objectPatch = object('ObjectPatch', {
  kind: required(matching(/^[A-Za-z]\w*$/, 'a kind such as Service'), 'The kind of the rendered objects to change.'),
  name: optional(line, 'The name of one of them. Default: every object of that kind.'),
  patch: required(fragment, 'Merged into each, as a strategic merge patch. `null` removes a field.'),
});

export type PatchSpec = Parsed<typeof objectPatch>;
