/** The types of the input and the findings of the rules in lib/verify. */
import type { k8s } from 'cdk8s-plus-28';
import type { Path, Problem } from '../base/problem';
import type { Container, Wire } from '../kube/object';
import type { Cluster, Group } from '../spec/cluster';

/** With the fields that the bindings spell differently, or are too old for. */
export type PodSpec = Wire<k8s.PodSpec> & {
  readonly hostPID?: boolean;
  readonly resources?: Wire<k8s.ResourceRequirements>;
};

/** A group's StatefulSet, in the parts that the rules read. */
export interface Node {
  readonly cluster: Cluster;
  readonly group: Group;
  readonly pod: PodSpec;
  readonly crate: Container;
  /** Where `crate` is in the pod's spec. The rules' paths start at that spec too. */
  readonly at: Path;
  /** The names of the claim templates. */
  readonly claims: readonly string[];
}

/** A problem whose path leads into a Kubernetes object. Its message has to make sense at any of its paths. */
export interface Finding extends Problem {
  /** Other fields that share the blame. The user is sent to the one that they wrote. */
  readonly also?: readonly Path[];
  /** Set when the path ends in a field that the user has to add. */
  readonly missing?: boolean;
}

export type Findings = Iterable<Finding>;

export const sharing = (problem: Problem, ...also: Path[]): Finding => ({ ...problem, also });

/** Findings about a part, as findings about the whole. */
export const under = (prefix: Path, findings: Findings): Finding[] =>
  Array.from(findings, (finding) => ({
    ...finding,
    path: [...prefix, ...finding.path],
    also: finding.also?.map((path) => [...prefix, ...path]),
  }));

export const startsWith = (path: Path, prefix: Path): boolean => prefix.every((key, i) => path[i] === key);
