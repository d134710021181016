/** What runs after the migrations: the views, the drill's queries, the lifecycle rules and the settings. */
import { randomBytes } from 'node:crypto';
import { DRILL_USER } from '../../sidecar/shared/drill';
import { tableOf } from '../../sidecar/shared/lifecycle/contract';
import { explain } from '../../sidecar/shared/reasons/words';
import { quoted, SqlError } from '../../sidecar/shared/sql';
import { stepErrorsOf } from '../../sidecar/shared/step-error';
import { convergeSettings } from '../../sidecar/tasks/converge/settings';
import type { DrillNode } from '../../sidecar/tasks/drill/node';
import { runQueries } from '../../sidecar/tasks/drill/queries';
import { drillSession } from '../../sidecar/tasks/drill/session';
import { periodOf } from '../../sidecar/tasks/lifecycle/period';
import { connect } from '../../sidecar/tasks/runtime/connect';
import { nearest } from '../base/nearest';
import { ofKind, type Catalog } from './catalog';
import type { Stage } from './stage';
import type { Script } from './types';
import { unlessRefused } from './wipe';

/** CrateDB checks a view only when it is created, and lets its tables change afterwards. */
export async function tryViews(stage: Stage, before: Catalog, now: Catalog): Promise<void> {
  for (const { name, path, definition = '' } of ofKind(now, 'view')) {
    const old = before.relations.get(name);
    await stage.server.sql(`SELECT * FROM ${quoted(...path)} LIMIT 10`).catch(async (cause: unknown) => {
      if (!(cause instanceof SqlError)) throw cause;
      const wasBroken = old?.definition === definition && old.columns.length === 0;
      await stage.judge({ source: `view ${name}`, sql: definition }, cause.message, wasBroken);
    });
  }
}

/** On made-up rows a query may well be false, so only what no rows could cure counts. */
export async function tryDrill(stage: Stage, script: Script, isOld: (query: string) => boolean): Promise<void> {
  const { server } = stage;
  const { queries } = script;
  const password = randomBytes(24).toString('hex');
  const node: DrillNode = {
    async post(body, _, user) {
      if (user !== DRILL_USER) return server.post(body);
      // A drill's own node trusts its user, and another server may not.
      await server.sql(`ALTER USER ${quoted(user)} SET (password = ?)`, [password]);
      return server.post(body, `${user}:${password}`);
    },
    restart: () => Promise.resolve(),
    ended: () => undefined,
  };
  const drill = { store: { type: 'fs', options: {} }, tables: [], queries, timeoutMinutes: 2 } as const;
  const session = drillSession(stage.tasks.context(stage.input(script)), drill, node, '');
  const errors = await runQueries(session).then(() => [], stepErrorsOf);
  server.check();
  for (const { reason } of errors) {
    if (reason.code !== 'drill-query-refused' && reason.code !== 'drill-query-untrue') {
      stage.add('error', { source: 'drill' }, explain(reason));
      continue;
    }
    const at = { source: `drill query ${reason.position}`, sql: queries[reason.position - 1]! };
    if (reason.code === 'drill-query-refused') await stage.judge(at, reason.detail, isOld(at.sql));
    else if (/several columns|no boolean/.test(reason.answer))
      await stage.judge(at, `it gives ${reason.answer}, and has to give one true`, isOld(at.sql));
  }
}

/** A dry run on empty tables, since a rule may hold the made-up row against its period. */
export async function tryRules(
  stage: Stage,
  script: Script,
  now: Catalog,
  isOld: (table: string) => boolean,
): Promise<void> {
  const rules = script.lifecycle ?? [];
  const sourceOf = (table: string): string => `lifecycle rule for ${table}`;
  for (const table of rules.map(tableOf).filter((name) => !now.relations.has(name))) {
    const guess = nearest(table, [...now.relations.keys()]);
    const words = `no such table exists after the migrations.${guess ? ` Did you mean ${guess}?` : ''}`;
    stage.add(stage.doubts.mayExist(table) ? 'untried' : 'error', { source: sourceOf(table) }, words);
  }
  const lifecycle = rules.flatMap((rule) =>
    now.relations.has(tableOf(rule)) ? { ...rule, dryRun: true as const } : [],
  );
  if (lifecycle.length === 0) return;
  for (const { table } of lifecycle) await stage.server.sql(`DELETE FROM ${quoted(...table)}`).catch(unlessRefused);
  const unfit = new Set<string | undefined>();
  for (const { reason } of await stage.tasks.lifecycle({ ...stage.input(script), lifecycle })) {
    const table = 'table' in reason ? reason.table : undefined;
    unfit.add(table);
    const source = table ? sourceOf(table) : 'lifecycle';
    stage.add(table && isOld(table) ? 'warning' : 'error', { source }, explain(reason));
  }
  for (const rule of lifecycle.filter((each) => !unfit.has(undefined) && !unfit.has(tableOf(each)))) {
    const period = periodOf(rule, now.relations.get(tableOf(rule))!.columns);
    if (!('stated' in period) || isOld(tableOf(rule))) continue;
    const times = period.timeColumns.join(' or ');
    const rows = times && `, or if a row's ${times} lies after the end of its period (${period.stated})`;
    const words = `the real rows have to confirm its period. A pass fails if ${rule.column} holds no dates${rows}. A dryRun on the cluster shows that.`;
    stage.add('untried', { source: sourceOf(tableOf(rule)) }, words);
  }
}

/** Makes these the server's run-time settings, in place of those that it was given before. */
export async function applySettings(stage: Stage, settings: Script['settings']): Promise<void> {
  await convergeSettings(await connect(stage.tasks.context({ version: '', principals: [], settings })));
}

/** They come last and are taken back at once, since many would keep one small node from working. */
export async function trySettings(stage: Stage, script: Script): Promise<void> {
  await applySettings(stage, script.settings).catch((cause: unknown) => {
    if (!(cause instanceof SqlError)) throw cause;
    stage.add('error', { source: 'cluster.settings' }, cause.message);
  });
  await applySettings(stage, stage.input(script).settings);
}
