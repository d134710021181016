/** `plan --live`: judges a change by what only the running cluster knows. */
import { isReady } from '../../kube/reader';
import { environmentOf } from '../../spec/environment';
import { drainProof } from '../../status/drain';
import { observe, type Observation } from '../../status/observe';
import type { LogReader } from '../../status/reader';
import type { Review, Reviewer } from '..';
import type { Change, Found } from '../change';
import { titleOf } from '../view';
import { capacityFindings, estimate } from './capacity';
import { leftClaims } from './claims';
import { growthLines, withGrownSizes } from './growth';
import { repairsMigrations, withLiveMigrations } from './migrations';
import { includes, stayingIn } from './nodes';
import { shardsByNode, shardLimitOf } from './placement';
import { withLiveRemedies, notApplied, otherVersions, rollingOut, unfinishedDrain, waitsOf } from './state';

/** The same name in another environment would answer every question, and wrongly. */
function checkIdentity({ before }: Change, seen: Observation): void {
  const [live] = seen.statefulSets;
  if (!live) throw new Error('Kubernetes has no such cluster. Check --context, and that the last commit was applied.');
  const rendered = before.objects.get(`StatefulSet/${before.groups[0]!.statefulSet}`);
  const [wanted, found] = [environmentOf(rendered?.metadata), environmentOf(live.metadata)];
  if (wanted && found && wanted !== found)
    throw new Error(`the cluster there is that of the environment ${found}. Check --context.`);
}

async function capacity({ before, after }: Change, seen: Observation, reader: LogReader): Promise<Review> {
  const staying = stayingIn(after);
  if (before.suspended || after.suspended || stayingIn(before).every(({ name }) => includes(staying, name)))
    return { lines: [], found: [] };
  const { database } = seen;
  if (typeof database === 'string')
    throw new Error(`CrateDB cannot be asked for its shards (${database}). That takes a ready node, and pods/exec.`);
  const sql = reader.sql(seen.pods.find(isReady)!.metadata.name);
  const [holdings, shardLimit] = await Promise.all([shardsByNode(sql), shardLimitOf(sql)]);
  const move = { groups: after.groups, staying, holdings, database, shardLimit };
  return { lines: [estimate(move)], found: capacityFindings(move) };
}

const isUnproved = ({ rule }: Found): boolean => rule === 'drain-unproved' || rule === 'votes-unproved';

async function review(change: Change, known: readonly Found[], reader: LogReader): Promise<Review> {
  const { before, after } = change;
  const seen = await observe(reader, { namespace: before.namespace, name: before.name });
  if (before.groups.length === 0 || after.groups.length === 0) return { lines: [], found: known };
  checkIdentity(change, seen);
  const stale = notApplied(change, seen);
  const { lines, found } = await capacity(change, seen, reader);
  const proof = stale.length === 0 && known.some(isUnproved) && drainProof(seen);
  const open = withGrownSizes(known, change, seen).filter((each) => !(proof && isUnproved(each)));
  return {
    lines: [
      ...lines,
      ...(await growthLines(change, seen, reader)),
      ...(proof ? [`the drain has finished; without --live, add under spec: drained: ${proof}`] : []),
    ],
    found: [
      ...(stale.length > 0 ? open : withLiveRemedies(withLiveMigrations(open, change, seen), change, seen)),
      ...rollingOut(change, stale.length > 0 ? stale : waitsOf(seen, repairsMigrations(change, seen))),
      ...unfinishedDrain(change, seen),
      ...otherVersions(change, seen),
      ...leftClaims(change, seen, reader.context),
      ...found,
    ],
  };
}

export const liveReviewer =
  (readerFor: (cluster: { namespace: string; environment?: string }) => LogReader): Reviewer =>
  (cluster, change, known) =>
    review(change, known, readerFor(cluster)).catch((cause: Error) => {
      throw new Error(`plan --live cannot check ${titleOf(cluster)}: ${cause.message}`, { cause });
    });
