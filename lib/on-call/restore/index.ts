/** `restore`: a table under a name that is free, or the partitions and tables that are lost, in their own place. */
import type { LifecycleRule } from '../../../sidecar/shared/lifecycle/contract';
import { countRows } from '../../../sidecar/shared/restore/graft';
import { inWords, readingsOf, type Given, type Piece } from '../../../sidecar/shared/restore/pieces';
import { existingAmong, isSame, plainName, sqlName, type TableName } from '../../../sidecar/shared/restore/relations';
import { counted } from '../../../sidecar/shared/text';
import { Failure, type Call, type Outcome } from '../call';
import { findRunning, podToAsk, type LiveCluster } from '../cluster';
import { databaseOn, type Database } from '../database';
import { listSnapshots, ownTag } from '../snapshots';
import { firstFree, restoreBeside } from './beside';
import { checkVersions, NotHeld, Shelf } from './choose';
import { warnOfLeftovers } from './copy';
import { checkLost, lostPieces, whyLeft } from './lost';
import { dropWarnings, namesFor } from './names';
import { replace, type Replaced } from './replace';
import { checkNewName, parseTableName } from './table-name';

export interface RestoreRequest {
  readonly table?: string;
  readonly snapshot?: string;
  readonly as?: string;
  readonly missing?: boolean;
  /** Each is `column=value`. */
  readonly partition?: readonly string[];
  readonly acceptDataLoss?: boolean;
}

/** In place of a snapshot's name, it gives up the rows of the lost shards. */
const NONE = 'none';
const ONE_AT_A_TIME = `--snapshot ${NONE} gives up the lost shards of one table or partition. Name it with --missing and --table, or with --table and --partition.`;

interface Parsed {
  readonly source?: TableName;
  readonly given?: TableName;
  readonly values?: Given;
}

function parse({ table, as, missing, partition }: RestoreRequest): Parsed {
  if (missing && (as !== undefined || partition))
    throw new Error(
      '--missing finds the partitions itself, and puts them in their own place. Leave out --as and --partition.',
    );
  if (table === undefined) {
    if (missing) return {};
    throw new Error('Give --table, or --missing for all that has lost a shard.');
  }
  const source = parseTableName('--table', table, 'doc');
  if (source.schema === 'blob')
    throw new Error(`${plainName(source)} is a blob table, and CrateDB leaves those out of every snapshot.`);
  const given = as === undefined ? undefined : parseTableName('--as', as, source.schema);
  if (given) checkNewName(given);
  const values = partition?.map((text) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (!name) throw new Error(`--partition ${JSON.stringify(text)} is not column=value, as in day=2027-01-15.`);
    return { name, value: value! };
  });
  return { source, given, values };
}

function inLines({ piece, snapshot, rows, kept, damaged }: Replaced): string[] {
  const done = snapshot
    ? `Restored ${counted(rows, 'row')} of ${piece} from ${snapshot}`
    : `Gave up the lost shards of ${piece}`;
  return [
    `${done}${kept > 0 ? `, and kept ${counted(kept, 'row')} of the shards that were left` : ''}.`,
    ...(damaged
      ? [
          `Warning: Its other shards have changes that were not restored, so the old table is kept as ${damaged}. The cluster is red while that exists: see "A table has lost a shard" in docs/troubleshooting.md.`,
        ]
      : []),
  ];
}

function givingUp(call: Call, piece: Piece): string {
  const { columns = [], values = [] } = piece.partition ?? {};
  const which =
    piece.partition && !values.includes(null)
      ? columns.flatMap((column, i) => ['--partition', `${column}=${values[i]}`])
      : ['--missing'];
  const command = call.commandLine('restore', '--table', sqlName(piece), ...which, '--snapshot', NONE);
  return `If no snapshot serves, give up the rows of its lost shards, so that it can be written and backed up again:\n  ${command}`;
}

const shelfOf = async (call: Call, cluster: LiveCluster, { sql }: Database): Promise<Shelf> =>
  new Shelf(sql, await listSnapshots(call, cluster, sql), await ownTag(sql));

/** One piece that cannot be restored does not keep the others from it. */
async function inPlace(
  call: Call,
  cluster: LiveCluster,
  db: Database,
  request: RestoreRequest,
  pieces: readonly Piece[],
  areLost: boolean,
  notes: readonly string[] = [],
): Promise<Outcome> {
  const rules: readonly LifecycleRule[] = cluster.config?.lifecycle ?? [];
  if (request.snapshot === NONE && (!areLost || pieces.length > 1)) throw new Error(ONE_AT_A_TIME);
  const shelf = request.snapshot === NONE ? undefined : await shelfOf(call, cluster, db);
  // Copying the rows of a large partition takes hours.
  const patient = databaseOn(call, podToAsk(call, cluster), Infinity);
  const [replaced, errors]: [Replaced[], string[]] = [[], []];
  for (const piece of pieces)
    try {
      const check = areLost ? () => checkLost(call, db.sql, cluster, piece, request.acceptDataLoss) : undefined;
      await check?.();
      // It refuses an archive for a table that a rule drops from.
      namesFor(piece, piece, request.snapshot, rules);
      replaced.push(await replace(call, patient, piece, await shelf?.choose([piece], request.snapshot), check));
    } catch (cause) {
      errors.push((cause as Error).message);
      if (areLost && cause instanceof NotHeld) errors.push(givingUp(call, piece));
      if (call.signal.aborted) break;
    }
  const warnings = [...notes, ...new Set(pieces.flatMap((piece) => dropWarnings(rules, piece)))];
  const lines = [
    ...replaced.flatMap(inLines),
    ...(replaced.length > 0 ? warnings.map((each) => `Warning: ${each}`) : []),
  ];
  if (errors.length > 0) throw new Failure([...lines, ...errors].join('\n'), { replaced });
  return { text: lines.join('\n'), data: { replaced, warnings } };
}

export async function restore(call: Call, request: RestoreRequest): Promise<Outcome> {
  const { source, given, values } = parse(request);
  const cluster = await findRunning(call);
  const db = databaseOn(call, podToAsk(call, cluster));
  const { sql } = db;
  checkVersions(await sql("SELECT name, version['number'] AS version FROM sys.nodes ORDER BY name"));
  await warnOfLeftovers(call, sql);
  const isLive = source !== undefined && (await existingAmong(sql, [source])).length > 0;

  if (!source || request.missing) {
    if (source && !isLive)
      throw new Error(`There is no table ${plainName(source)}. To restore one that was dropped, leave out --missing.`);
    const lost = (await lostPieces(sql)).filter((piece) => !source || isSame(piece, source));
    const whyNot = (piece: Piece): string | undefined => whyLeft(piece, source !== undefined);
    const notes = lost.flatMap((piece) =>
      whyNot(piece) ? `${inWords(piece)} lacks a shard and is left alone: ${whyNot(piece)}.` : [],
    );
    const pieces = lost.filter((piece) => !whyNot(piece));
    if (pieces.length > 0) return inPlace(call, cluster, db, request, pieces, true, notes);
    return {
      text: notes.join('\n') || `No shard${source ? ` of ${plainName(source)}` : ''} is lost.`,
      data: { replaced: [], warnings: notes },
    };
  }

  const readings = values ? await readingsOf(sql, source, values) : [source];
  if (values && isLive && !given) {
    const piece = readings[0]!;
    const isLost = (await lostPieces(sql)).some((each) => inWords(each) === inWords(piece));
    if (!isLost && (await countRows(sql, piece)) > 0)
      throw new Error(
        `${inWords(piece)} is healthy and has rows, and a restore never overwrites those. To restore it into a table of its own, add --as.`,
      );
    return inPlace(call, cluster, db, request, [piece], isLost);
  }

  const rules = cluster.config?.lifecycle ?? [];
  const names = namesFor(source, given, request.snapshot, rules);
  await firstFree(sql, names);
  const shelf = await shelfOf(call, cluster, db);
  return restoreBeside(call, db, shelf, await shelf.choose(readings, request.snapshot), names, rules);
}
