/** Which restore, if any, the next converge may make (rules 1 to 3). */
import { tableOf, under, union, type Content } from './content';
import type { Request } from './file';
import { FORTNIGHT, isBackup, isWhole, type Cluster, type Copy, type Model } from './model';

export const requestKey = ({ snapshot, part = '' }: Request) => `${snapshot} ${part}`;

export interface Expected {
  readonly request: Request;
  readonly kind: 'whole' | 'table' | 'partition';
  /** No run on this cluster has seen the request, so it cannot be spent. */
  readonly isNew: boolean;
  /** Without one, the restore must not succeed, for the reason `whyNot`. */
  readonly source?: Copy;
  readonly whyNot?: string;
  readonly adds: Content;
  readonly mustSucceed: boolean;
}

/** A request by name, or for a part, is stale once it was answered on a live cluster, or its cluster has gone on to newer backups. */
export function isStale(model: Model, request: Request) {
  const answer = model.answered.get(requestKey(request));
  if (!answer || (request.snapshot === 'latest' && !request.part)) return false;
  const isLater = (copy: Copy) => copy.cluster === answer.cluster && isWhole(copy) && copy.time >= answer.time;
  return !answer.wasBlank || model.copies.some(isLater);
}

function requestOf(model: Model, cluster: Cluster): Request | undefined {
  const { request, ifLost } = cluster.file;
  const isWanted = request && (cluster.request === 'open' || (!cluster.request && !isStale(model, request)));
  if (!model.mustHold(cluster)) return isWanted ? request : undefined;
  return isWanted && !request.part ? request : ifLost && { snapshot: 'latest' };
}

/** The backups that `latest` chooses from: the cluster's own, or else those of the cluster that backed up last. */
function lineOf(model: Model, cluster: Cluster) {
  const backups = model.stored(cluster).filter((copy) => isBackup(copy) && copy.content.length > 0 && !copy.buries);
  const owner = backups.some((copy) => copy.cluster === cluster) ? cluster : backups[0]?.cluster;
  const line = backups.filter((copy) => copy.cluster === owner);
  const rival = owner === cluster ? undefined : backups.find((copy) => copy.cluster !== owner);
  if (!rival) return { line };
  // Between the two, the store may or may not show that both clusters were at work.
  const overlaps = rival.time > line.at(-1)!.time && line[0]!.time - rival.time < FORTNIGHT;
  return { line, overlaps, mayOverlap: rival.time >= owner!.born };
}

export function expectedRestore(model: Model, cluster: Cluster): Expected | undefined {
  const request = requestOf(model, cluster);
  if (!request) return undefined;
  const { snapshot, part } = request;
  const kind = !part ? 'whole' : part.includes('/') ? 'partition' : 'table';
  const isNew = !cluster.asked.includes(requestKey(request));
  const base = { request, kind, isNew, adds: [], mustSucceed: false } as const;
  const holds = ({ content }: Copy) => !part || under(content, part).length > 0;

  const isLatest = snapshot === 'latest';
  const { line, overlaps, mayOverlap } = isLatest ? lineOf(model, cluster) : { line: model.stored(cluster) };
  const choices = line.filter((copy) => (isLatest ? isWhole(copy) : copy.name === snapshot));
  const source = choices.find(holds);
  if (overlaps) return { ...base, whyNot: 'two histories overlap' };
  if (!source) return { ...base, whyNot: `no snapshot "${snapshot}" holds ${part ?? 'tables'}` };

  const adds = part ? union([tableOf(part)], under(source.content, part)) : source.content;
  const hasRoom = part ? under(cluster.live, part).length === 0 : cluster.blank && cluster.live.length === 0;
  const isSound = !model.outage && !source.damaged && !cluster.broken;
  // The rule would only drop an archive's rows again.
  const isFutile = source.kind === 'archive' && cluster.file.rule !== undefined;
  const mustSucceed = !isFutile && hasRoom && isSound && isNew && !mayOverlap && source === choices[0];
  return { ...base, source, adds, mustSucceed };
}
