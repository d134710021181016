/** Cluster files for a cdk8s app. */
import { isMap } from '../base/json';
import { isError } from '../base/problem';
import { ClusterFiles, linesOf, textOf } from '../input/files';
import { readCluster } from '../spec';
import { AppError } from './app/charts';
import type { CrateDbProps } from './crate-db';
import { warn } from './warnings';

/**
 * Reads a file with one cluster, follows its `extends`, and gives the props of a `CrateDb`. The file is checked as it
 * stands, and its mistakes are thrown together, each with the file and line that the value came from.
 */
export function loadClusterFile(file: string): CrateDbProps {
  const entries = [...new ClusterFiles().entries(file, textOf(file) ?? '')];
  const lines = entries.flatMap(({ cluster, problems, locate }) =>
    linesOf(file, [...problems, ...(cluster ? readCluster(cluster).problems.map(locate) : [])].filter(isError)),
  );
  if (lines.length > 0) throw new AppError(lines);
  const [entry, ...others] = entries.filter(({ cluster }) => cluster);
  if (!entry || others.length > 0)
    throw new Error(
      `${file} holds ${entry ? others.length + 1 : 'no'} clusters. Give loadClusterFile a file with one.`,
    );
  // The construct repeats the warnings about fields, but does not know of those about inheritance.
  for (const line of linesOf(file, entry.problems)) {
    const [place, ...message] = line.split(': warning: ');
    warn(place!, message.join(': warning: '));
  }
  const { metadata, spec } = entry.cluster!;
  return { metadata, ...(isMap(spec) && spec) } as CrateDbProps;
}
