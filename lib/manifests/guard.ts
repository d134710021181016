/** The admission policy that refuses to delete a database's claims, or its namespace, until they are annotated. */
import { ALLOW_DELETE, GUARD, LABELS, MANAGER } from '../kube/names';
import { object, type KubeObject } from '../kube/object';

const API_VERSION = 'admissionregistration.k8s.io/v1';
const KINDS = { policy: 'ValidatingAdmissionPolicy', binding: 'ValidatingAdmissionPolicyBinding' };
const [CLAIMS, NAMESPACES] = ['persistentvolumeclaims', 'namespaces'];

/** A node's claim has only the labels of its StatefulSet's selector, as under the official operator. A drill's is another component. */
const CANDIDATES = { matchExpressions: [{ key: LABELS.component, operator: 'In', values: ['cratedb', 'backups'] }] };

/** With the defaults that the server would add. */
const deletionOf = (resources: readonly string[], objectSelector: object = {}): object => ({
  matchPolicy: 'Equivalent',
  namespaceSelector: {},
  objectSelector,
  resourceRules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['DELETE'], resources, scope: '*' }],
});

const has = (subject: string, map: 'labels' | 'annotations', key: string, value: string): string =>
  `${subject}.metadata.?${map}[?'${key}'].orValue('') == '${value}'`;

const isAllowed = (subject: string): string => has(subject, 'annotations', ALLOW_DELETE, 'true');
const labelled = (label: string, value: string): string => has('variables.subject', 'labels', label, value);

const VARIABLES = {
  isNamespace: `request.resource.resource == '${NAMESPACES}'`,
  subject: 'variables.isNamespace ? dyn(params) : dyn(oldObject)',
  // Other products have a component "backups" too. The operator's debug claims hold only heap dumps.
  isOfDatabase: `(${labelled(LABELS.component, 'cratedb')} || ${labelled(LABELS.partOf, 'cratedb')}) && !variables.subject.metadata.name.startsWith('debug-crate-')`,
  // The annotation alone frees no claim, since it stays on a namespace whose deletion was thought better of.
  goesWithNamespace: `!variables.isNamespace && has(namespaceObject.metadata.deletionTimestamp) && ${isAllowed('namespaceObject')}`,
};

/** A CEL expression for a text in which `{…}` is an expression. */
const text = (template: string): string => `'${template.replace(/\{(.+?)\}/g, "' + $1 + '")}'`;

// The request has no name when a whole collection is deleted.
const [NAME, ADVICE] = ['{oldObject.metadata.name}', 'To delete it for good, first run: kubectl'];
const REFUSALS = {
  namespace: `The namespace ${NAME} holds CrateDB data. ${ADVICE} annotate --overwrite namespace ${NAME} ${ALLOW_DELETE}=true`,
  claim: `The claim ${NAME} holds CrateDB data. ${ADVICE} -n {request.namespace} annotate --overwrite pvc ${NAME} ${ALLOW_DELETE}=true`,
};

const guardObject = (kind: string, name: string, spec: object): KubeObject =>
  object<{ spec: object }>(API_VERSION, kind, { name, labels: { [LABELS.managedBy]: MANAGER } }, { spec });

const policy = (name: string, parameter: string, resources: readonly string[]): KubeObject =>
  guardObject(KINDS.policy, name, {
    failurePolicy: 'Fail',
    paramKind: { apiVersion: 'v1', kind: parameter },
    matchConstraints: deletionOf(resources),
    variables: Object.entries(VARIABLES).map(([key, expression]) => ({ name: key, expression })),
    validations: [
      {
        expression: `!variables.isOfDatabase || ${isAllowed('oldObject')} || variables.goesWithNamespace`,
        messageExpression: `variables.isNamespace ? ${text(REFUSALS.namespace)} : ${text(REFUSALS.claim)}`,
        reason: 'Forbidden',
      },
    ],
  });

const binding = (name: string, policyName: string, spec: object): KubeObject =>
  guardObject(KINDS.binding, name, { policyName, validationActions: ['Deny'], ...spec });

/**
 * A namespace need not be among our manifests, so nothing on it says that it holds a database. But Kubernetes looks for
 * a binding's parameters in the namespace of the request, and for a Namespace, that is itself. So the policy runs once
 * for each such object in it, and not at all if there is none.
 */
const BY_CONTENTS = {
  matchResources: deletionOf([NAMESPACES]),
  paramRef: { selector: CANDIDATES, parameterNotFoundAction: 'Allow' },
};

/**
 * An API server may stop watching claims when the policy is deleted, and not begin again when it is put back. It always
 * watches ServiceAccounts, so a twin of the policy knows the namespace of each deployed cluster by that of its tasks.
 */
const TWIN = `${GUARD}-accounts`;

export const guardObjects = (): KubeObject[] => [
  policy(GUARD, 'PersistentVolumeClaim', [CLAIMS, NAMESPACES]),
  binding(`${GUARD}-claims`, GUARD, { matchResources: deletionOf([CLAIMS], CANDIDATES) }),
  binding(`${GUARD}-namespaces`, GUARD, BY_CONTENTS),
  policy(TWIN, 'ServiceAccount', [NAMESPACES]),
  binding(TWIN, TWIN, BY_CONTENTS),
];

export function isOfGuard(value: unknown): value is KubeObject {
  const { kind = '', metadata } = (value ?? {}) as Partial<KubeObject>;
  return Object.values(KINDS).includes(kind) && String(metadata?.name).startsWith(GUARD);
}
