/** Plays one history on the nodes, and has the model judge each run of a task. */
import type { Release } from '../recorded/support/release';
import { Application } from './application';
import { prove, takeStock } from './audit';
import { firstFile, HOUR, type File } from './file';
import { judgeBackup, judgeConverge, judgeLifecycle } from './judge';
import { isWhole, Model } from './model';
import type { Node, Nodes } from './nodes';
import { ask, offered } from './operator';
import { Site, type Task } from './site';
import type { Follow, History, Step } from './steps';
import { Store } from './store';

const MOST_REMEDIES = 3;

class Play {
  readonly model = new Model();
  /** What happened, for a person who reads a failure. */
  readonly trace: string[] = [];
  readonly events = this.model.events;
  readonly store: Store;
  private readonly sites = new Map<Node, Site>();
  private readonly application = new Application(this.model);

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
    const blank = { live: [], ran: [], asked: [], users: 0, blank: true, firstPass: true };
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
        return site.cluster.ran.length > 0 && !site.cluster.broken && this.application[step.do](site, step);
      case 'migrate':
        file.migrations.push({ change: step.change, table: step.table, row: this.application.newRow(step) });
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
        return file.rule && this.lifecycle(site, step);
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

  private async restore(site: Site, step: Step & { do: 'restore' }) {
    const part = step.target && this.application.pathOf(step.target);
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
    const run = await this.run(site, step.byHand ? 'byHand' : 'backup', step, closed);
    judgeBackup(this.model, cluster, run, run.taken, closed);
  }

  private async lifecycle(site: Site, step: Step) {
    const run = await this.run(site, 'lifecycle', step);
    judgeLifecycle(this.model, site.cluster, run);
    if (!(await this.remedy(site, run.message, 'first'))) return;
    await this.commit(site);
    judgeLifecycle(this.model, site.cluster, await this.run(site, 'lifecycle'));
  }

  private async damage(how: 'files' | 'offline' | 'details') {
    const { model, store } = this;
    this.events.push(`damage: ${how}`);
    if (how === 'files') {
      await prove(model, store);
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
      if (run.result === 'done' || remedies === MOST_REMEDIES) return;
      if (!(await this.remedy(site, run.message, step?.follow))) return;
      site.commit();
    }
  }

  /** Gives whether the operator has done something. */
  private async remedy(site: Site, message: string, follow: Follow = 'none') {
    const remedy = follow !== 'none' && offered(site, this.model, message).at(follow === 'first' ? 0 : -1);
    if (!remedy) return false;
    this.trace.push(`  remedy: ${remedy.name}`);
    this.events.push(`remedy: ${remedy.name}`);
    await remedy.take(() => this.commit(site));
    return true;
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
    return { ...run, taken: await takeStock(model, store, site, task, closed) };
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
    await prove(model, store);
  } catch (cause) {
    model.fail('crash', cause instanceof Error ? (cause.stack ?? cause.message) : String(cause));
  }
  tell();
  store.mend();
  return { violations: model.violations, trace, events };
}
