import { isError, type Problem } from '../base/problem';
import { withBlanks } from './blanks';
import type { Cluster } from './cluster';
import { parse } from './parse';
import { parsePartially } from './partial-parse';
import { resolve } from './resolve';
import { accessRules } from './rules/access';
import { applicationRules } from './rules/applications';
import { backupRules } from './rules/backups';
import { exposureRules } from './rules/exposure';
import { generalRules } from './rules/general';
import { lifecycleRules } from './rules/lifecycle';
import { migrationRules } from './rules/migrations';
import { nodeRules } from './rules/nodes';
import { rolloutRules } from './rules/rollout';
import type { Rule } from './rules/rule';
import { settingRules } from './rules/settings';
import { voteRules } from './rules/votes';
import { clusterFile, type ClusterFile } from './schema';

const RULES: readonly Rule[] = [
  generalRules,
  nodeRules,
  settingRules,
  exposureRules,
  accessRules,
  applicationRules,
  backupRules,
  rolloutRules,
  voteRules,
  lifecycleRules,
  migrationRules,
];

const check = (file: ClusterFile, cluster: Cluster): Problem[] =>
  RULES.flatMap((rule) => [...rule(file.spec, cluster)]);

/** What the rules find in the sound part of a file with mistakes, so that one run reports both. */
function furtherErrors(input: unknown, mistakes: readonly Problem[]): Problem[] {
  const { file, isCertain } = parsePartially(input, mistakes);
  return file ? check(file, resolve(file)).filter((problem) => isError(problem) && isCertain(problem)) : [];
}

/** Validates a cluster file's content and fills in its defaults. There is a cluster exactly when no problem is an error. */
export function readCluster(input: unknown): { file?: ClusterFile; cluster?: Cluster; problems: Problem[] } {
  const { value: file, problems: mistakes } = parse(clusterFile, input);
  if (!file) return { problems: [...mistakes, ...furtherErrors(input, mistakes)] };
  const cluster = resolve(file);
  const problems = withBlanks(input, check(file, cluster));
  return problems.some(isError) ? { problems } : { file, cluster, problems };
}
