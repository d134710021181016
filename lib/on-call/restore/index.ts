/** `restore`: a table under a name that is free, or the partitions and tables that are lost, in their own place. */
import type { LifecycleRule } from '../../../sidecar/shared/lifecycle/contract';
import { inWords, readingsOf, type Given, type TableOrPartition } from '../../../sidecar/shared/restore/partitions';
import { existingAmong, isSame, plainName, sqlName, type TableName } from '../../../sidecar/shared/restore/relations';
import { whySkipped } from '../../../sidecar/shared/restore/skipped';
import { countRows } from '../../../sidecar/shared/restore/transfer';
import { counted } from '../../../sidecar/shared/text';
import { manual } from '../../base/manual';
import { Failure, type Call, type Outcome } from '../call';
import { findRunning, podToAsk, type LiveCluster } from '../cluster';
import { databaseOn, type Database } from '../database';
import { listSnapshots, ownTag } from '../snapshots';
import { firstFree, restoreBeside } from './beside';
import { checkVersions, NotHeld, SnapshotCatalog } from './choose';
import { warnOfLeftovers } from './copy';
import { checkLost, lostParts } from './lost';
import { dropWarnings, namesFor, checkNewName, parseTableName } from './names';
import { replace, type Replaced } from './replace';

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

function inLines({ part, snapshot, rows, kept, damaged }: Replaced): string[] {
  const done = snapshot
    ? `Restored ${counted(rows, 'row')} of ${part} from ${snapshot}`
    : `Gave up the lost shards of ${part}`;
  return [
    `${done}${kept > 0 ? `, and kept ${counted(kept, 'row')} of the shards that were left` : ''}.`,
    ...(damaged
      ? [
          `Warning: Its other shards have changes that were not restored, so the old table is kept as ${damaged}. The cluster is red while that exists: see ${manual('recovery.md#recover-from-a-lost-disk')}.`,
        ]
      : []),
  ];
}

function givingUp(call: Call, part: TableOrPartition): string {
  const { columns = [], values = [] } = part.partition ?? {};
  const which =
    part.partition && !values.includes(null)
      ? columns.flatMap((column, i) => ['--partition', `${column}=${values[i]}`])
      : ['--missing'];
  const command = call.commandLine('restore', '--table', sqlName(part), ...which, '--snapshot', NONE);
  return `If no snapshot serves, give up the rows of its lost shards, so that it can be written and backed up again:\n  ${command}`;
}

const catalogOf = async (call: Call, cluster: LiveCluster, { sql }: Database): Promise<SnapshotCatalog> =>
  new SnapshotCatalog(sql, await listSnapshots(call, cluster, sql), await ownTag(sql));

/** One table or partition that cannot be restored does not keep the others from it. */
async function inPlace(
  call: Call,
  cluster: LiveCluster,
  db: Database,
  request: RestoreRequest,
  parts: readonly TableOrPartition[],
  areLost: boolean,
  notes: readonly string[] = [],
): Promise<Outcome> {
  const rules: readonly LifecycleRule[] = cluster.config?.lifecycle ?? [];
  if (request.snapshot === NONE && (!areLost || parts.length > 1)) throw new Error(ONE_AT_A_TIME);
  const catalog = request.snapshot === NONE ? undefined : await catalogOf(call, cluster, db);
  // Copying the rows of a large partition takes hours.
  const patient = databaseOn(call, podToAsk(call, cluster), Infinity);
  const [replaced, errors]: [Replaced[], string[]] = [[], []];
  for (const part of parts)
    try {
      const check = areLost ? () => checkLost(call, db.sql, cluster, part, request.acceptDataLoss) : undefined;
      await check?.();
      // It refuses an archive for a table that a rule drops from.
      namesFor(part, part, request.snapshot, rules);
      replaced.push(await replace(call, patient, part, await catalog?.choose([part], request.snapshot), check));
    } catch (cause) {
      errors.push((cause as Error).message);
      if (areLost && cause instanceof NotHeld) errors.push(givingUp(call, part));
      if (call.signal.aborted) break;
    }
  const warnings = [...notes, ...new Set(parts.flatMap((part) => dropWarnings(rules, part)))];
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
    const lost = (await lostParts(sql)).filter((part) => !source || isSame(part, source));
    const whyNot = (part: TableOrPartition): string | undefined => whySkipped(part, source !== undefined);
    const notes = lost.flatMap((part) =>
      whyNot(part) ? `${inWords(part)} lacks a shard and is left alone: ${whyNot(part)}.` : [],
    );
    const parts = lost.filter((part) => !whyNot(part));
    if (parts.length > 0) return inPlace(call, cluster, db, request, parts, true, notes);
    return {
      text: notes.join('\n') || `No shard${source ? ` of ${plainName(source)}` : ''} is lost.`,
      data: { replaced: [], warnings: notes },
    };
  }

  const readings = values ? await readingsOf(sql, source, values) : [source];
  if (values && isLive && !given) {
    const part = readings[0]!;
    const isLost = (await lostParts(sql)).some((each) => inWords(each) === inWords(part));
    if (!isLost && (await countRows(sql, part)) > 0)
      throw new Error(
        `${inWords(part)} is healthy and has rows, and a restore never overwrites those. To restore it into a table of its own, add --as.`,
      );
    return inPlace(call, cluster, db, request, [part], isLost);
  }

  const rules = cluster.config?.lifecycle ?? [];
  const names = namesFor(source, given, request.snapshot, rules);
  await firstFree(sql, names);
  const catalog = await catalogOf(call, cluster, db);
  return restoreBeside(call, db, catalog, await catalog.choose(readings, request.snapshot), names, rules);
}
