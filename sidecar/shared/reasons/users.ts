/** The reason codes of users and roles, and their sentences. */
import { list, type Words } from '../text';

export type UserReason =
  /** The tables and views of these grants do not exist yet. The step is done, and a later run adds the grants. */
  | { code: 'grant-waiting'; relations: readonly string[] }
  /** A DENY that was made by SQL stands in the place of these grants, and stays. */
  | { code: 'grant-denied'; name: string; privileges: readonly string[] }
  | { code: 'change-refused'; name: string; change: string; detail: string }
  | { code: 'name-taken'; name: string; existing: 'user' | 'role' }
  /** It has left the file and has lost its privileges and logins, but CrateDB cannot drop it yet. */
  | { code: 'not-dropped'; name: string; kind: 'user' | 'role'; detail: string }
  /** `secret` is the connection Secret of the user `name`, as `namespace/name`. */
  | { code: 'connection-unwritable'; name: string; secret: string; detail: string }
  /** The step is done, and runs again after the migrations. */
  | { code: 'connection-waiting'; name: string; secret: string }
  | { code: 'connection-foreign'; name: string; secret: string };

export const USER_WORDS: Words<UserReason> = {
  'grant-waiting': ({ relations }) => `no grants yet on ${list(relations)}, which do not exist; a later run adds them`,
  'grant-denied': ({ name, privileges }) =>
    `${name} is not granted ${list(privileges)}, because a DENY forbids it. To lift the DENY, REVOKE that privilege by SQL.`,
  'change-refused': ({ name, change, detail }) => `CrateDB refuses to ${change} for ${name}: ${detail}`,
  'name-taken': ({ name, existing }) =>
    `${name} exists as a ${existing}. Drop it, or give the ${existing === 'user' ? 'role' : 'user'} another name.`,
  'not-dropped': ({ name, kind, detail }) =>
    `the ${kind} ${name} has lost all access, and a later run drops it once CrateDB allows that: ${detail}`,
  'connection-unwritable': ({ name, secret, detail }) =>
    `the connection Secret ${secret} of ${name} cannot be written. Check that its namespace exists, and that the Secret, Role and RoleBinding of the manifests were applied there. Kubernetes says: ${detail}`,
  'connection-waiting': ({ name, secret }) =>
    `the connection Secret ${secret} of ${name} is filled once all migrations have been applied`,
  'connection-foreign': ({ name, secret }) =>
    `the connection Secret ${secret} of ${name} is left alone, because its labels do not name this cluster. If another cluster renders it too, give each its own name. Otherwise apply the manifests again.`,
};
