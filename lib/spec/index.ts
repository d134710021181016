import type { Cluster } from './cluster';
import { parse } from './parse';
import { isError, type Problem } from './problem';
import { resolve } from './resolve';
import { accessRules } from './rules/access';
import { backupRules } from './rules/backups';
import { exposureRules } from './rules/exposure';
import { generalRules } from './rules/general';
import { nodeRules } from './rules/nodes';
import type { Rule } from './rules/rule';
import { settingRules } from './rules/settings';
import { clusterFile } from './schema';

const RULES: readonly Rule[] = [generalRules, nodeRules, settingRules, exposureRules, accessRules, backupRules];

/** Validates a cluster file's content and fills in its defaults. There is a cluster exactly when no problem is an error. */
export function readCluster(input: unknown): { cluster?: Cluster; problems: Problem[] } {
  const { value: file, problems: mistakes } = parse(clusterFile, input);
  if (!file) return { problems: mistakes };
  const cluster = resolve(file);
  const problems = RULES.flatMap((rule) => [...rule(file.spec, cluster)]);
  return problems.some(isError) ? { problems } : { cluster, problems };
}
