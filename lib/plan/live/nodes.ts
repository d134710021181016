/** The nodes that a render describes, by the names that CrateDB knows them by. */
import type { ClusterView, GroupView } from '../../kube/reader';
import { ordinals } from '../../spec/cluster';

export interface DescribedNode {
  readonly name: string;
  readonly group: GroupView;
  readonly isDrained: boolean;
}

export const nodesOf = ({ groups, config }: ClusterView): DescribedNode[] =>
  groups.flatMap((group) => {
    const prefix = config?.groups.find(({ statefulSet }) => statefulSet === group.statefulSet)?.nodePrefix;
    return ordinals(group.replicas).map((ordinal) => ({
      name: `${prefix}${ordinal}`,
      group,
      isDrained: ordinal >= group.replicas - group.drain,
    }));
  });

/** The nodes that keep their shards. */
export const stayingIn = (cluster: ClusterView): DescribedNode[] =>
  nodesOf(cluster).filter(({ group, isDrained }) => group.data && !isDrained);

export const includes = (nodes: readonly DescribedNode[], name: string): boolean =>
  nodes.some((node) => node.name === name);
