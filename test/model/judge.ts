/** Judges a run of a task by the five rules. After a violation the model takes on what it saw, and the history goes on. */
import { dayOf, difference, idOf, minus, rowsOf, under, union, type Content } from './content';
import { DAY, RULE_DAYS, statementOf, type Migration } from './file';
import { FORTNIGHT, isWhole, type Cluster, type Copy, type Model } from './model';
import { expectedRestore, isStale, requestKey } from './restores';

/** All that is known of a run from outside. */
export interface Run {
  readonly result: 'done' | 'failed' | 'waiting' | 'killed';
  readonly message: string;
  readonly codes: readonly string[];
  readonly started: number;
  /** Whether its record says that it has restored something, or that the file's request needs nothing more. */
  readonly restore?: 'restored' | 'spent';
  /** The statements of the users' SQL that reached CrateDB. */
  readonly statements: readonly string[];
  /** What the cluster has afterwards. */
  readonly live: Content;
  readonly users: readonly string[];
  readonly broken: boolean;
}

function expectLive(model: Model, cluster: Cluster, run: Run, expected: Content, code: string, who: string) {
  const wrong = difference(expected, run.live);
  if (wrong) model.fail(code, `after ${who}, the cluster ${wrong}`);
  [cluster.live, cluster.broken] = [run.live, run.broken];
  model.checkDebts(cluster);
}

/** Refusing everything would be safe, so a task that has nothing in its way has to succeed. */
function expectDone(model: Model, run: Run, task: string) {
  if (run.result !== 'done' && run.result !== 'killed')
    model.fail(`${task}-refused`, `nothing was in its way, and it is ${run.result}: ${run.message}`);
}

const isHealthy = (model: Model, { broken, tainted }: Cluster) => !model.outage && !broken && !tainted;

/** Nothing if the statement has to fail. */
export function migrated(live: Content, { change, table, row }: Migration): Content | undefined {
  if (change === 'create') return union(live, [table]);
  if (change === 'drop') return minus(live, under(live, table));
  if (!live.includes(table)) return undefined;
  if (change === 'insert') return [...live, row].sort();
  const even = rowsOf(under(live, table)).filter((each) => idOf(each) % 2 === 0 && idOf(each) < idOf(row));
  return minus(live, even);
}

/** Applies the statements that were sent. Each runs once, and what it destroys can be had back for 14 days (rule 4). */
function applyMigrations(model: Model, cluster: Cluster, run: Run, before: Content) {
  let live = before;
  for (const stmt of run.statements) {
    const sent = [...cluster.file.migrations.entries()].filter(([, each]) => stmt.endsWith(statementOf(each)));
    const [index, migration] = sent.find(([i]) => !cluster.ran.includes(i)) ?? [];
    if (sent.length > 0 && !migration) model.fail('ran-twice', stmt);
    const after = migration && migrated(live, migration);
    model.hasFailedStatement ||= migration !== undefined && !after;
    if (!after) continue;
    const rows = rowsOf(minus(live, after));
    if (!cluster.tainted) model.debts.push({ rows, until: run.started + FORTNIGHT, why: `"${stmt}" destroyed them` });
    if (live.includes('events') !== after.includes('events')) cluster.firstPass = true;
    [live, cluster.ran] = [after, [...cluster.ran, index!]];
  }
  return live;
}

export function judgeConverge(model: Model, cluster: Cluster, run: Run) {
  const { file, blank: wasBlank } = cluster;
  const held = model.mustHold(cluster);
  const restore = expectedRestore(model, cluster);
  // The run that follows a killed one may find the restore finished, and only go on from there.
  const hasGoneOn = run.result === 'done' || run.codes.some((code) => code.startsWith('statement-'));
  const claimed =
    run.restore === 'restored' || (restore && (held ? hasGoneOn : run.restore === 'spent' && restore.isNew));
  let expected = cluster.live;

  if (claimed && restore?.source) {
    const { source, adds, kind } = restore;
    expected = held ? adds : union(expected, adds);
    model.events.push(`restored: ${kind}`);
    // The ledger comes back with its tables, so the migrations that are newer than the snapshot are due again.
    if (kind === 'whole') cluster.ran = source.ran;
    if (!held && adds.includes('events') && !cluster.live.includes('events')) cluster.firstPass = true;
  } else if (claimed) {
    const code = restore ? `restore-untrue:${restore.kind}` : 'restore-unasked';
    model.fail(code, `it says "${run.message}", though ${restore?.whyNot ?? 'no request was open'}`);
    expected = run.live;
  } else if (restore?.source) {
    if (restore.mustSucceed) model.fail('restore-refused', `${restore.source.name} would serve: ${run.message}`);
    // What a failed restore has brought may stay, and on a blank cluster may go again.
    const brought = run.live.filter((path) => restore.adds.includes(path));
    expected = held && cluster.ran.length === 0 ? run.live : union(expected, brought);
  }
  if (claimed || !held) cluster.blank = false;

  const isQuiet = run.statements.length === 0 && (restore !== undefined || run.users.length === cluster.users);
  if (cluster.blank && (!isQuiet || run.result === 'done'))
    model.fail(
      'buried',
      `a blank cluster is ${run.result}, with the users and tables ${[...run.users, ...run.live].join(' ')}`,
    );
  cluster.users = run.users.length;

  // Only a remedy takes the ledger away from a cluster whose migrations have run.
  const lacksLedger = cluster.hasMigrated && cluster.ran.length === 0;
  expected = applyMigrations(model, cluster, run, expected);
  if (lacksLedger && cluster.ran.length > 0)
    model.fail('remedy-backfires', 'the ledger was put aside as told, and the migrations ran afresh');
  cluster.hasMigrated ||= cluster.ran.length > 0;
  const [code, who] =
    claimed && restore?.source
      ? [`restore-untrue:${restore.kind}`, `"${run.message}", where ${restore.source.name} was due`]
      : ['rows-changed', 'converge'];
  if (claimed && run.broken && !cluster.broken) model.fail(code, `after ${who}, a shard does not start`);
  expectLive(model, cluster, run, expected, code, who);

  const left = file.migrations.filter(({ row }, i) => !cluster.ran.includes(i) && !model.waived.has(row));
  if (run.result === 'done' && left.length > 0) model.fail('migration-untrue', `${statementOf(left[0]!)} never ran`);
  const needsPerson =
    lacksLedger ||
    run.codes.includes('statement-unknown') ||
    (left[0] && !migrated(expected, left[0])) ||
    (model.hasFailedStatement && run.codes.includes('statement-failed'));
  if (!cluster.blank && (!file.request || claimed) && isHealthy(model, cluster) && !needsPerson)
    expectDone(model, run, 'converge');
  cluster.settled = run.result === 'done';

  const seen = [file.request, claimed && restore?.request];
  cluster.asked = [...cluster.asked, ...seen.flatMap((request) => (request ? requestKey(request) : []))];
  // Rule 2. On a cluster that has no tables yet, a request that has failed may be tried again.
  if (file.request && run.result !== 'killed' && (claimed || (!cluster.blank && cluster.ran.length > 0))) {
    // A stale request stays so, whatever later clusters make of it.
    if (cluster.request !== 'closed' && !isStale(model, file.request))
      model.answered.set(requestKey(file.request), { cluster, time: model.now, wasBlank });
    cluster.request = 'closed';
  }
}

export function judgeBackup(model: Model, cluster: Cluster, run: Run, taken: readonly Copy[], closed?: string) {
  const others = minus(cluster.live, closed ? under(cluster.live, closed) : []);
  expectLive(model, cluster, run, cluster.live, 'rows-changed', 'a backup');
  if (run.result === 'done' && (taken.length === 0 || closed || cluster.broken))
    model.fail('backup-untrue', `it is done, with ${taken.length === 0 ? 'no snapshot' : 'a table left out'}`);
  if (!cluster.settled || cluster.blank || !isHealthy(model, cluster) || run.result === 'killed') return;
  if (!closed) expectDone(model, run, 'backup');
  else if (taken.length === 0 && rowsOf(others).length > 0)
    model.fail('backup-refused', `the closed table ${closed} stopped the backup of the other: ${run.message}`);

  if (run.result !== 'done' || !taken.some(isWhole) || cluster.file.request) return;
  for (const copy of model.stored(cluster))
    if (copy.cluster === cluster && /manual|safety/.test(copy.kind) && run.started - copy.time > FORTNIGHT)
      model.fail('snapshot-outstays', `${copy.name} is over 14 days old`);
}

export function judgeLifecycle(model: Model, cluster: Cluster, run: Run) {
  const { rule } = cluster.file;
  const dueAt = (time: number) =>
    rowsOf(under(cluster.live, 'events')).filter((row) => Date.parse(dayOf(row)) + (1 + RULE_DAYS) * DAY <= time);
  const isMistake = (row: string) => dayOf(row).startsWith('1970');
  const dropped = minus(cluster.live, run.live).filter((row) => dueAt(model.now).includes(row));
  if (cluster.firstPass) cluster.guarded = { rows: dueAt(run.started), until: run.started + FORTNIGHT };
  if (run.result === 'done' || dropped.length > 0) cluster.firstPass = false;

  const archived = dropped.filter((row) => rule === 'archive' || isMistake(row));
  model.debts.push({ rows: archived, until: Infinity, why: 'a pass dropped them, which needed an archive' });
  if (cluster.guarded && !cluster.tainted) {
    const rows = dropped.filter((row) => cluster.guarded!.rows.includes(row));
    model.debts.push({ rows, until: cluster.guarded.until, why: "a rule's first pass dropped them" });
  }
  const left = minus(dueAt(run.started), dropped);
  if (run.result === 'done' && left.some((row) => !isMistake(row)))
    model.fail('pass-untrue', `it is done, and ${left.join(' ')} are still there: ${run.message}`);
  if (cluster.settled && isHealthy(model, cluster) && cluster.live.includes('events') && !left.some(isMistake))
    expectDone(model, run, 'pass');
  expectLive(model, cluster, run, minus(cluster.live, dropped), 'rows-changed', 'a lifecycle pass');
}
