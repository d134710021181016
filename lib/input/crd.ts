/** The schema of a cluster file as a CustomResourceDefinition, from which `cdk8s import` makes classes in other languages. */
import { jsonSchema, type JsonSchema } from '../spec/json-schema';

const UNTYPED = { 'x-kubernetes-preserve-unknown-fields': true };

/**
 * Those languages have no unions. So a section that can also be switched off keeps its class, and any other field with
 * several forms takes any value. Patterns and limits are left to `render`, which explains them.
 */
function structural(field: JsonSchema): object {
  const { description, type, anyOf, properties, required, items, additionalProperties: values } = field;
  const forms = anyOf?.filter((each) => each.type !== 'boolean');
  if (forms?.length === 1) return structural({ ...forms[0], description });
  if (typeof type !== 'string' || (type === 'object' && !properties && !values)) return { description, ...UNTYPED };
  return {
    description,
    type,
    enum: field.enum,
    required,
    properties:
      properties && Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, structural(each)])),
    additionalProperties: values ? structural(values) : undefined,
    items: items && structural(items),
  };
}

export function importableCrd(): object {
  const properties = { metadata: { type: 'object' }, spec: structural(jsonSchema().properties!.spec!) };
  const openAPIV3Schema = { description: 'A cluster file.', type: 'object', required: ['spec'], properties };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    // Kubernetes refuses this name. Under the right one, applying the file would replace the official operator's CRD.
    metadata: { name: 'only-for-cdk8s-import' },
    spec: {
      group: 'cloud.crate.io',
      names: { kind: 'CrateDB', plural: 'cratedbs' },
      scope: 'Namespaced',
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  };
}
