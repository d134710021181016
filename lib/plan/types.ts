import type { RefusingRule, WarningRule } from './rules/names';

export type { RefusingRule, WarningRule };

/** One thing that a reviewer should know about a change. */
export interface Finding {
  /** Names this very change to this cluster. It is what `spec.accept` takes. */
  readonly id: string;
  /** The rule that found it. */
  readonly rule: RefusingRule | WarningRule;
  /** `accepted` is a refused change that the team has agreed to. */
  readonly verdict: 'refused' | 'accepted' | 'warning';
  /** What would happen. */
  readonly reason: string;
  /** The edit or the steps that reach the goal safely. */
  readonly remedy: string;
}

/** The restart of one group, one pod at a time. */
export interface Restart {
  /** The group's name, or `master`. */
  readonly group: string;
  /** Its pods, in the order of their restart. */
  readonly pods: readonly string[];
  /** What changed in them. */
  readonly reasons: readonly string[];
  /** False for the mere release of a hold: two renders do not show whether the group missed a change while held. */
  readonly certain: boolean;
  /** Set when a newer renderer alone causes it, and the cluster file changed nothing in these pods. */
  readonly rendererOnly?: true;
}

/** One value that differs between two renders. A secret and the renderer's own code have neither value when they change. */
export interface Difference {
  /** The field of the cluster file, or else an object and the path in it. */
  readonly field: string;
  /** Absent when the field is added. */
  readonly before?: string;
  /** Absent when the field is removed. */
  readonly after?: string;
}

/** The statements that a change adds to a migration or a schedule, or takes out of a schedule. */
export interface SqlChange {
  /** The migration's file, or `schedule` and its name. */
  readonly source: string;
  /** Set when they no longer run. */
  readonly removed?: true;
  /** Each with the line on which it begins. */
  readonly statements: readonly { readonly line: number; readonly sql: string }[];
}

/** What `render` warned of when it wrote a cluster. */
export interface RenderWarning {
  /** The field of the cluster file. */
  readonly field: string;
  /** What was found, and what to do. */
  readonly message: string;
  /** False when the earlier render had it too. */
  readonly new: boolean;
}

/** What a change does to one cluster. */
export interface ClusterPlan {
  /** Its `metadata.environment`, or the folder that holds its `<namespace>/<name>/`. Absent if there is neither. */
  readonly environment?: string;
  /** The cluster's namespace. It is empty for `cratedb-guard`, which is listed here when it is removed or weakened. */
  readonly namespace: string;
  /** The cluster's name. */
  readonly name: string;
  /** What becomes of the cluster as a whole. */
  readonly action: 'create' | 'update' | 'remove';
  /** What changes, in the terms of the cluster file. */
  readonly changes: readonly string[];
  /** The values that differ, as data. `changes` has a line for each. */
  readonly differences?: readonly Difference[];
  /** The SQL that changes. */
  readonly sql?: readonly SqlChange[];
  /** What `render` warns of in the cluster file. */
  readonly warnings?: readonly RenderWarning[];
  /** Set when its file has neither a backup store nor `backups: false`. */
  readonly lacksBackups?: true;
  /** The groups that restart. */
  readonly restarts: readonly Restart[];
  /** Kubernetes objects, each as `Kind/name`. */
  readonly objects: Readonly<Record<'added' | 'changed' | 'removed', readonly string[]>>;
  /** Refusals and warnings. */
  readonly findings: readonly Finding[];
}

/** What a merge will do. */
export interface Plan {
  /** Whether any finding is refused. */
  readonly refused: boolean;
  /** The clusters that change. */
  readonly clusters: readonly ClusterPlan[];
}

/** What the two renders do not hold: agreement for a cluster whose file is gone, and earlier history. */
export interface PlanOptions {
  /** Ids that are accepted, beside those in each cluster's `spec.accept`. `<environment>/<id>` limits one to an environment. */
  readonly accept?: readonly string[];
  /** Those of them that were there before this change, and so were meant for an earlier one. */
  readonly acceptedBefore?: readonly string[];
  /** The version that a group had when its hold began, which two renders do not show. The command reads it from Git. */
  readonly versionBeforeHold?: (
    namespace: string,
    cluster: string,
    statefulSet: string,
    environment?: string,
  ) => string | undefined;
  /**
   * For each commit that changed the ConfigMap of a cluster's tasks: that ConfigMap, and the record of the cluster file if
   * there was one. Other objects may be among them. The command reads them from Git.
   */
  readonly earlierTasks?: (namespace: string, cluster: string, environment?: string) => Iterable<readonly unknown[]>;
  /** Whether an earlier commit had this proof of a drain, which is then used up. The command reads it from Git. */
  readonly wasMerged?: (proof: string) => boolean;
}
