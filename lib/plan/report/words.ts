/** The sentences that the text and the Markdown form of a plan share. */
import { NO_BACKUPS } from '../../status/backups';
import { ACCEPT_FILE } from '..';
import { UNACCEPTABLE_RULES } from '../rules/names';
import type { ClusterPlan, Finding, Plan, Restart } from '../types';

export const VERDICTS = { refused: 'Refused', accepted: 'Accepted', warning: 'Warning' };

/** A user's name could otherwise move the cursor, or begin a line of its own. */
export const oneLine = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

export function howToAccept({ rule, id }: Finding, code: (text: string) => string): string {
  if (UNACCEPTABLE_RULES.includes(rule)) return 'No id in spec.accept lifts this.';
  return rule === 'cluster-removed' || rule === 'guard-removed'
    ? `To go ahead, add the line ${code(id)} to the file ${code(ACCEPT_FILE)} at the top of the rendered folder, or pass ${code(`--accept ${id}`)}.`
    : `To go ahead anyway, add ${code(id)} to spec.accept in this change.`;
}

function restartLine({ pods, reasons, certain, rendererOnly }: Restart): string {
  const which = pods.length > 3 ? `${pods[0]} down to ${pods.at(-1)}` : pods.join(', ');
  const cause = rendererOnly ? ', because of a newer renderer alone' : '';
  return certain
    ? `restarts ${which}${pods.length > 1 ? ', one at a time' : ''}${cause}: ${reasons.join(', ')}`
    : `restarts ${which} if the group missed a change while it was held: ${reasons.join(', ')}`;
}

export const restartLines = ({ action, restarts }: ClusterPlan): string[] =>
  action !== 'update' ? [] : restarts.length > 0 ? restarts.map(restartLine) : ['no pod restarts'];

export const backupLines = ({ lacksBackups }: ClusterPlan): string[] =>
  lacksBackups ? [`the cluster ${NO_BACKUPS}`] : [];

/** What a reviewer seldom needs. */
export function detailLines({ action, objects, warnings = [] }: ClusterPlan): string[] {
  if (action !== 'update') return [];
  const standing = warnings.filter((each) => !each.new).map(({ field }) => field);
  return [
    ...Object.entries(objects).flatMap(([what, ids]) => (ids.length > 0 ? `objects ${what}: ${ids.join(', ')}` : [])),
    ...(standing.length > 0 ? [`render still warns of ${standing.join(', ')}`] : []),
  ];
}

export const newWarnings = ({ warnings = [] }: ClusterPlan): string[] =>
  warnings.filter((each) => each.new).map(({ field, message }) => `${field}: ${message}`);

export function conclusion({ clusters }: Plan): string {
  if (clusters.length === 0) return 'No cluster changes.';
  const count = (verdict: Finding['verdict']): number =>
    clusters.flatMap(({ findings }) => findings).filter((finding) => finding.verdict === verdict).length;
  const warnings = count('warning') + clusters.flatMap(newWarnings).length;
  return `${clusters.length} cluster(s) change: ${count('refused')} refused, ${count('accepted')} accepted, ${warnings} warning(s).`;
}
