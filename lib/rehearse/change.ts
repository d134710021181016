/** The rehearsal of one change, on a blank server. */
import { tableOf } from '../../sidecar/shared/lifecycle/contract';
import { same } from '../base/json';
import { someOf } from '../base/text';
import { classify } from '../sql/classify';
import { BLANK, ofKind, readCatalog, type Catalog } from './catalog';
import { tryDrill, tryRules, trySettings, tryViews } from './checks';
import { Effect } from './effect';
import { historyOf, relationsNamedBy, type History } from './history';
import { newReadings, readingsIn } from './readers';
import { fill } from './rows';
import type { Server } from './server';
import { forecast, shardWarnings, withUnknownGrowth } from './shards';
import { Stage } from './stage';
import { namesIn } from './statements';
import type { Change, Result, Script } from './types';

const sqlOf = (scripts: readonly { statements: readonly { sql: string }[] }[]): string[] =>
  scripts.flatMap(({ statements }) => statements.map(({ sql }) => sql));

/** The statements of the migrations and the schedules, on both sides. */
export const allSqlOf = ({ before, after }: Change): string[] =>
  [before, after].flatMap((side) => sqlOf([...(side?.migrations?.files ?? []), ...(side?.schedules ?? [])]));

const counted = (count: number, what: string): string[] => (count > 0 ? [`${count} ${what}`] : []);

class Run {
  private readonly stage: Stage;
  private readonly history: History;
  private readonly ran: string[] = [];
  /** The tables that have been offered a row. */
  private readonly offered = new Set<string>();

  constructor(
    private readonly server: Server,
    private readonly change: Change,
    private readonly progress: (words: string) => void,
  ) {
    const shardsMatter = allSqlOf(change).some((sql) => /number_of_shards/i.test(sql));
    this.stage = new Stage(server, progress, shardsMatter);
    this.history = historyOf(change);
  }

  async result(): Promise<Result> {
    const { stage, ran, server } = this;
    const { clusters, before: old, after: script } = this.change;
    const before = old ? await this.rebuild(old) : BLANK;
    const readings = old ? await readingsIn(server.sql, before, old.principals) : [];

    const files = this.history.added;
    stage.doubts.hasOtherTables ||= this.history.hasOtherTables;
    this.progress('the change');
    const isDone = await stage.migrate(script);
    ran.push(...counted(files.length, 'new migration(s)'), ...counted(script.principals.length, 'user(s) and role(s)'));
    const now = await readCatalog(server.sql);
    const effect = new Effect(before, now, sqlOf(files));
    stage.findings.push(...effect.tableWarnings(script, old));
    const result = { clusters, version: script.version, ran, effects: effect.lines, findings: stage.findings };
    if (!isDone) {
      stage.add('untried', { source: 'migrations' }, 'they stop at the error, so nothing after it was run.');
      return result;
    }

    for (const { name, statements } of files) await stage.noteRisks(name, statements);
    stage.findings.push(
      ...effect.danglingNames(script, (name) => stage.doubts.mayExist(name)),
      ...newReadings(readings, await readingsIn(server.sql, now, script.principals)),
    );
    await this.useTables(before, now, effect);
    if (script.nodeSettings.length > 0)
      stage.add('untried', { source: 'cluster.settings' }, `the server ran without ${script.nodeSettings.join(', ')}.`);
    const tables = ofKind(now, 'table');
    if (tables.length === 0) return result;
    stage.findings.push(...shardWarnings({ tables, script }, old && { tables: ofKind(before, 'table'), script: old }));
    const vague = withUnknownGrowth(tables, script).flatMap(({ name }) => (effect.touches([name]) ? name : []));
    if (vague.length > 0)
      stage.add(
        'untried',
        { source: 'shards' },
        `${someOf(vague)} may have more partitions than the forecast counts, since not every partition column is a known period.`,
      );
    return { ...result, shards: forecast(tables, script) };
  }

  /** Brings the server to where the real cluster is, with a row in each table. */
  private async rebuild(old: Script): Promise<Catalog> {
    const { stage } = this;
    const { merged, edited, corrected, hasOtherTables } = this.history;
    stage.doubts.hasOtherTables = hasOtherTables;
    stage.doubts.name(relationsNamedBy(old));
    const next = this.change.after.migrations;
    // A baseline makes some of the change's own files merged ones.
    const script = { ...old, migrations: old.migrations?.files.length ? old.migrations : next };
    this.progress('what is merged');
    await stage.replay(script, merged);
    await this.addRows(await readCatalog(this.server.sql));
    if (edited.length > 0) {
      await stage.replay(script, [...merged, ...edited], edited[0]);
      await this.addRows(await readCatalog(this.server.sql));
    }
    if (corrected)
      stage.add(
        'warning',
        corrected,
        'this was run as the correction of a statement that has failed. A cluster on which the old one has succeeded stops here.',
      );
    if (!old.migrations?.files.length && next?.files.length && next.baseline === undefined)
      stage.add(
        'untried',
        { source: 'migrations' },
        'these are its first. If the cluster has tables already, they need migrations.baseline.',
      );
    this.ran.push(...counted(merged.length + edited.length, 'merged migration(s)'));
    return readCatalog(this.server.sql);
  }

  private async addRows(catalog: Catalog): Promise<void> {
    const { migrations, schedules } = this.change.after;
    const copies = sqlOf([...(migrations?.files ?? []), ...schedules]).map((sql) => classify(sql));
    const targets = copies.flatMap(({ source, writes }) =>
      source && source.kind !== 'update' ? writes!.join('.') : [],
    );
    const tables = ofKind(catalog, 'table').filter(({ name }) => !this.offered.has(name));
    this.progress('made-up rows');
    this.stage.doubts.inUse(catalog);
    for (const [name, words] of await fill(this.server.sql, tables, new Set(targets))) {
      this.offered.add(name);
      this.stage.add(
        'untried',
        { source: `table ${name}` },
        `it took no made-up row, and so was tried empty: ${words}`,
      );
    }
  }

  /** Runs all that depends on the tables. What failed before the change too does not fail it. */
  private async useTables(before: Catalog, now: Catalog, effect: Effect): Promise<void> {
    const { stage, ran } = this;
    const { before: old, after: script } = this.change;
    const { schedules, queries, lifecycle = [], settings } = script;
    const views = ofKind(now, 'view');
    const isOld = (isSame: boolean | undefined, names: Iterable<string>): boolean =>
      isSame === true && old?.version === script.version && !effect.touches(names);

    if ([schedules, queries, views].flat().length > 0) await this.addRows(now);
    this.progress('views, queries, schedules and rules');
    // A schedule may delete the rows, so it comes after what only reads them.
    await tryViews(stage, before, now);
    await tryDrill(stage, script, (query) => isOld(old?.queries.includes(query), namesIn(query)));
    for (const schedule of schedules) {
      const statements = sqlOf([schedule]);
      const isSame = old?.schedules.some((each) => same(sqlOf([each]), statements));
      const names = namesIn(statements.join('\n;'));
      await stage.schedule(script, schedule, { isNew: !isSame, isOld: isOld(isSame, names) });
    }
    const ruleFor = (side: Script | undefined, table: string): unknown =>
      side?.lifecycle?.find((rule) => tableOf(rule) === table);
    await tryRules(stage, script, now, (table) => isOld(same(ruleFor(old, table), ruleFor(script, table)), [table]));
    const isSet =
      Object.keys(settings).length > 0 && !(same(old?.settings, settings) && old?.version === script.version);
    if (isSet) await trySettings(stage, script);
    ran.push(
      ...counted(views.length, 'view(s)'),
      ...counted(queries.length, 'drill query(s)'),
      ...counted(schedules.length, 'schedule(s)'),
      ...counted(lifecycle.length, 'lifecycle rule(s)'),
      ...counted(isSet ? Object.keys(settings).length : 0, 'setting(s)'),
    );
  }
}

export const rehearseChange = (server: Server, change: Change, progress: (words: string) => void): Promise<Result> =>
  new Run(server, change, progress).result();
