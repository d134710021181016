/** Plays one history on the nodes, and has the model judge each run of a task. */
import type { Release } from '../recorded/support/release';
import { difference, minus, rowsOf, under, union } from './content';
import { createTable, DAY, firstFile, HOUR, insertRows, START, type File } from './file';
import { judgeBackup, judgeConverge, judgeLifecycle } from './judge';
import { isBackup, isWhole, Model, type Copy } from './model';
import type { Node, Nodes } from './nodes';
import { ask, offered } from './operator';
import { Site, type Task } from './site';
import type { Age, History, Step, Target } from './steps';
import { Store } from './store';

const MOST_REMEDIES = 3;

class Play {
  readonly model = new Model();
  /** What happened, for a person who reads a failure. */
  readonly trace: string[] = [];
  readonly events = this.model.events;
  readonly store: Store;
  private readonly sites = new Map<Node, Site>();
  private lastId = 0;

  constructor(
    private readonly nodes: Nodes,
    private readonly release: Release,
  ) {
    this.store = new Store(nodes.first.cluster.stores, nodes.second);
  }

  /** A blank cluster from a copy of the file, and its first converge. */
  async found(node: Node, file: File, step?: Step) {
    if (this.sites.has(node)) await node.cluster.wipe();
    const name = `cluster${++this.nodes.clusters}`;
    const blank = { live: [], ran: [], waived: [], asked: [], users: 0, blank: true, firstPass: true };
    const cluster = { ...blank, name, born: this.model.now, file: structuredClone(file) };
    const site = new Site(this.model, node, cluster, name, this.release);
    this.sites.set(node, site);
    await this.commit(site, step);
  }

  async step(step: Step) {
    const { model, nodes } = this;
    const site = (step.onSecond && this.sites.get(nodes.second)) || this.sites.get(nodes.first)!;
    const { file } = site.cluster;
    this.trace.push(JSON.stringify(step));
    this.events.push(`step: ${step.do}`);
    switch (step.do) {
      case 'wait':
        return void (model.now += step.hours * HOUR);
      case 'write':
      case 'drop':
        // An application gets in once the migrations have run.
        return site.cluster.ran.length > 0 && !site.cluster.broken && this[step.do](site, step);
      case 'migrate':
        file.migrations.push({ change: step.change, table: step.table, row: this.newRow(step) });
        return this.commit(site, step);
      case 'rule':
        site.cluster.firstPass ||= !file.rule || (file.rule === 'archive' && step.rule === 'drop');
        file.rule = step.rule;
        return this.commit(site, step);
      case 'restore':
        return this.restore(site, step);
      case 'converge':
        return this.converge(site, step);
      case 'backup':
        return this.backup(site, step);
      case 'lifecycle':
        return file.rule && judgeLifecycle(model, site.cluster, await this.run(site, 'lifecycle', step));
      case 'lose':
        return this.found(site.node, file, step);
      case 'second':
        return this.found(nodes.second, this.sites.get(nodes.first)!.cluster.file, step);
      case 'damage':
        return this.damage(step.how);
      case 'mend':
        model.outage = undefined;
        return this.store.mend();
    }
  }

  /** Really restores enough snapshots to hold all that is owed, and each that the rules keep. */
  async prove() {
    const { model } = this;
    const owed = union(...model.owed().map(({ rows }) => rows));
    for (const copy of model.copies) {
      if (copy.gone || copy.damaged || !(model.reasonToKeep(copy) || copy.content.some((row) => owed.includes(row))))
        continue;
      const { content, broken } = await this.store.restore(copy);
      const wrong = difference(rowsOf(copy.content), rowsOf(content)) ?? (broken && 'has a shard that fails');
      if (wrong) model.fail('unrestorable', `the restore of ${copy.name} ${wrong}`);
      this.events.push(`proved by a restore: ${copy.kind}`);
    }
  }

  private async write({ node, cluster }: Site, target: Target) {
    const rows = [this.newRow(target), this.newRow(target)];
    if (!cluster.live.includes(target.table)) await node.sql(createTable(target.table));
    if (!cluster.live.includes('events') && target.table === 'events') cluster.firstPass = true;
    // A killed pass may have left its block on the partition.
    const written = await node.sql(`${insertRows(...rows)} RETURNING id`).catch(() => []);
    if (written.length === 0) this.events.push('write: refused');
    cluster.live = [
      ...union([target.table], written.length > 0 ? rows : []),
      ...minus(cluster.live, [target.table]),
    ].sort();
  }

  private async drop({ node, cluster }: Site, target: Target) {
    if (!cluster.live.includes(target.table)) return;
    const stmt = target.age
      ? `DELETE FROM doc.events WHERE day = '${this.dayOf(target.age)}'`
      : `DROP TABLE doc.${target.table}`;
    if (await node.sql(stmt).catch(() => false))
      cluster.live = minus(cluster.live, under(cluster.live, this.pathOf(target)));
  }

  private async restore(site: Site, step: Step & { do: 'restore' }) {
    const part = step.target && this.pathOf(step.target);
    const names = this.model.stored(site.cluster).filter((copy) => part || isWhole(copy));
    const snapshot = (step.named !== undefined && names[step.named % names.length]?.name) || 'latest';
    ask(site, { snapshot, part });
    await this.commit(site, step);
    if (step.leave) return;
    ask(site);
    await this.commit(site);
  }

  private async backup(site: Site, step: Step & { do: 'backup' }) {
    const { cluster } = site;
    const closed = step.closed && !cluster.broken && cluster.live.includes(step.closed) ? step.closed : undefined;
    const known = this.model.copies.length;
    const run = await this.run(site, step.byHand ? 'byHand' : 'backup', step, closed);
    judgeBackup(this.model, cluster, run, this.model.copies.slice(0, this.model.copies.length - known), closed);
  }

  private async damage(how: 'files' | 'offline' | 'details') {
    const { model, store } = this;
    this.events.push(`damage: ${how}`);
    if (how === 'files') {
      await this.prove();
      model.loseFiles();
      return store.loseFiles();
    }
    const newest = model.copies.find((copy) => isWhole(copy) && !copy.gone);
    if (how === 'details' && !newest) return;
    model.outage = how;
    store.lock(how === 'details' ? newest : undefined);
  }

  private commit(site: Site, step?: Step) {
    site.commit();
    return this.converge(site, step);
  }

  private async converge(site: Site, step?: Step) {
    for (let remedies = 0; ; remedies++) {
      const run = await this.run(site, 'converge', remedies === 0 ? step : undefined);
      judgeConverge(this.model, site.cluster, run);
      if (run.result === 'done' || (step?.follow ?? 'none') === 'none' || remedies === MOST_REMEDIES) return;
      const remedy = offered(site, this.model, run.message).at(step!.follow === 'first' ? 0 : -1);
      if (!remedy) return;
      this.trace.push(`  remedy: ${remedy.name}`);
      this.events.push(`remedy: ${remedy.name}`);
      await remedy.take();
      site.commit();
    }
  }

  /** Runs a task, and tells the model what has become of the store. */
  private async run(site: Site, task: Task, step?: Step, closed?: string) {
    const { model, store } = this;
    const { cluster } = site;
    // Half a restore cannot be judged, so its Job gets its second try at once.
    const retry = task === 'converge' && (cluster.blank || cluster.file.request !== undefined);
    const run = await site.run(task, { kill: step?.kill, retry, closed });
    this.trace.push(
      `  ${task} on ${cluster.name}: ${run.wasKilled && retry ? 'killed, ' : ''}${run.result} ${run.message}`,
    );
    this.events.push(`${task}: ${run.result}`, ...new Set(run.codes.map((code) => `reason: ${code}`)));
    if (run.wasKilled && retry) this.events.push(`${task}: killed`);

    const stored = await store.list();
    for (const each of stored.filter(({ id }) => !model.copies.some((copy) => copy.id === id))) {
      const kinds = { backup: 'scheduled', byHand: 'manual', converge: 'safety', lifecycle: 'safety' } as const;
      const kind = each.name.startsWith('archive-') ? 'archive' : kinds[task];
      const { ran, file, live } = cluster;
      const copy: Copy = {
        ...each,
        kind,
        cluster,
        ran,
        basePath: file.basePath,
        time: site.timeOf(each.name),
        content: live,
      };
      if (isBackup(copy)) {
        copy.buries = model.mustHold(cluster);
        copy.incomplete = closed !== undefined || cluster.broken;
        if (closed) copy.content = minus(live, under(live, closed));
      }
      if (!isBackup(copy) || cluster.tainted || cluster.broken) {
        const { content, broken } = await store.restore(each);
        copy.damaged = broken;
        if (!copy.damaged || !isBackup(copy)) copy.content = content;
        if (broken && kind !== 'archive') this.events.push(`excused: a ${kind} snapshot shares files that were lost`);
      }
      model.add(copy);
      this.events.push(`snapshot taken: ${kind}`);
    }
    for (const { kind } of model.sawStore(
      cluster,
      stored.map(({ id }) => id),
    ))
      this.events.push(`snapshot deleted: ${kind}`);
    return run;
  }

  private dayOf(age: Age) {
    const times = { today: this.model.now, old: START - 40 * DAY, older: START - 41 * DAY, epoch: 19 * DAY };
    return new Date(times[age]).toISOString().slice(0, 10);
  }

  private pathOf({ table, age }: Target) {
    return age ? `${table}/${this.dayOf(age)}` : table;
  }

  private newRow({ table, age = 'today' }: Target) {
    return `${this.pathOf(table === 'events' ? { table, age } : { table })}/${++this.lastId}`;
  }
}

export async function play(nodes: Nodes, release: Release, { setup, steps }: History) {
  const history = new Play(nodes, release);
  const { model, trace, events, store } = history;
  await nodes.reset();
  let told = 0;
  const tell = () => {
    for (const { code, detail } of model.violations.slice(told)) trace.push(`  VIOLATION ${code}: ${detail}`);
    told = model.violations.length;
  };
  try {
    await history.found(nodes.first, firstFile(setup));
    for (const step of steps) {
      await history.step(step);
      tell();
    }
    await history.prove();
  } catch (cause) {
    model.fail('crash', cause instanceof Error ? (cause.stack ?? cause.message) : String(cause));
  }
  tell();
  store.mend();
  return { violations: model.violations, trace, events };
}

export type Outcome = Awaited<ReturnType<typeof play>>;
