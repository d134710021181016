import { reviewAtSynthesis } from './app/synth';
import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import type { CrateDbMetadata, CrateDbSpec, NetworkClient, User } from '../spec/props.generated';
import { ADDRESS_FIELDS, addressFromProps, addressOf, type Address } from './address';
import type { CrateDbAllowList } from './allow-list';
import { clientsOf, type PodSelector } from './clients';
import { compose, type Composed } from './compose';
import type { CrateDbExposure } from './exposure';
import type { Input } from './input';
import { Props } from './props';
import { located } from './scope';
import type { SecretReference } from './secret-reference';
import type { CrateDbSidecarSecret } from './sidecar-secret';
import { userOf, type CrateDbUser } from './user';

/** The `spec` of a cluster file, beside its `metadata`. */
export interface CrateDbProps extends CrateDbSpec {
  /** The name defaults to the construct's id in lower case, and the namespace to the chart's, else `default`. */
  readonly metadata?: Partial<CrateDbMetadata>;
}

/** A CrateDB cluster. Mistakes in the props are thrown together, as a SpecError. */
export class CrateDb extends Construct {
  readonly #composed: () => Composed;
  readonly #address: () => Address;
  readonly #givenUsers: () => readonly User[];
  readonly #users = new Map<string, CrateDbUser>();
  #clients: readonly NetworkClient[] = [];
  /** Props with a Lazy are composed late, so there may be no objects to change yet. */
  #admit?: Composed['admit'];

  constructor(scope: Construct, id: string, props: Input<CrateDbProps>) {
    super(scope, id);
    reviewAtSynthesis(this);
    const given = new Props<CrateDbProps>(this, props);
    this.#composed = given.use((all) => {
      const composed = compose(this, located(this, all), this.#clients);
      this.#admit = composed.admit;
      return composed;
    });
    this.#givenUsers = given.use(({ users }) => users ?? [], { users: true });
    this.#address = given.use(
      (some) =>
        given.isLate ? addressFromProps(this, located(this, some)) : addressOf(this, this.#composed().cluster),
      ADDRESS_FIELDS,
    );
  }

  /** The connection Secret of a user who has a `connectionSecret`, and its environment for a container. */
  user(name: string): CrateDbUser {
    if (!this.#users.has(name)) this.#users.set(name, userOf(this, this.#givenUsers(), name, this.namespace));
    return this.#users.get(name)!;
  }

  /**
   * Adds the pods of a cdk8s-plus workload, or a plain entry, to `networkPolicy.clients`. As with that field, the first
   * client shuts out all others but the exposure.
   */
  allowFrom(peer: PodSelector | NetworkClient): void {
    const clients = [...this.#clients, ...clientsOf(this, peer)];
    this.#admit?.(clients);
    this.#clients = clients;
  }

  /** The cluster's name, which is part of every object's. */
  get name(): string {
    return this.#address().name;
  }

  /** The namespace of its objects. */
  get namespace(): string {
    return this.#address().namespace;
  }

  /** The name of the client Service. */
  get serviceName(): string {
    return this.#address().serviceName;
  }

  /** The client Service's full host name inside Kubernetes. */
  get host(): string {
    return this.#address().host;
  }

  /** The Service's HTTP port. */
  get httpPort(): number {
    return this.#address().httpPort;
  }

  /** The Service's PostgreSQL port. */
  get postgresPort(): number {
    return this.#address().postgresPort;
  }

  /** The URL of the HTTP interface inside Kubernetes, `https` if the cluster has TLS. */
  get httpUrl(): string {
    return this.#address().httpUrl;
  }

  /** Where the password of the user `system` is. It fits `EnvValue.fromSecretValue` and a raw `secretKeyRef`. */
  get systemPassword(): SecretReference {
    return this.#address().systemPassword;
  }

  /** Where the sidecar's token is, unless the sidecar is off. */
  get token(): SecretReference | undefined {
    return this.#address().token;
  }

  /** The client Service and its routes. While the cluster is suspended, they can be patched but are not rendered. */
  get exposure(): CrateDbExposure {
    return this.#composed().exposure;
  }

  /** The client Service. */
  get service(): ApiObject {
    return this.exposure.service;
  }

  /** The Traefik middleware, with `exposure: 'traefik'` and `allowedCIDRs`. */
  get allowList(): CrateDbAllowList | undefined {
    return this.exposure.allowList;
  }

  /** The Secret with the sidecar's token, unless the sidecar is off. */
  get sidecarSecret(): CrateDbSidecarSecret | undefined {
    return this.#composed().sidecarSecret;
  }

  /** The StatefulSet of each group, by the group's name. That of the dedicated masters is under `master`. */
  get statefulSets(): Readonly<Record<string, ApiObject>> {
    return this.#composed().statefulSets;
  }

  /** All rendered objects, those of the parts included, for `addJsonPatch` and `addDependency`. */
  get apiObjects(): readonly ApiObject[] {
    return this.#composed().apiObjects;
  }

  /** What the CLI would warn of. They are also emitted as process warnings. */
  get warnings(): readonly string[] {
    return this.#composed().warnings;
  }
}
