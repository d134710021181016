import type { Problem } from '../../base/problem';
import type { Cluster } from '../cluster';
import type { Spec } from '../schema';

/** A check across fields. It sees the spec as written, and the cluster with its defaults. */
export type Rule = (spec: Spec, cluster: Cluster) => Iterable<Problem>;
