/** plan against the real API server and StatefulSet controller. No pod is started, so no CrateDB is needed. */
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { toYaml } from '../../lib/base/yaml/write';
import { plan } from '../../lib/plan';
import { attempt, until } from '../support/process';
import { find, render } from '../support/render';
import { knobs, SEED, specOf, turns, type Knobs } from '../support/specs';
import { database } from './support/database';
import { installCrds, kubectl, suite } from './support/lab';

const STORIES = 180;

/** As the product writes them, so that the server's own YAML reader has its say. */
const asYaml = (objects: any[]) => objects.map((object) => `---\n${toYaml(object)}`).join('');
const sets = (objects: any[]) => objects.filter(({ kind }) => kind === 'StatefulSet');
const twin = (objects: any[], { kind, metadata }: any) => find(objects, kind, metadata.name);

/** The same object, but nothing runs. The controller still says which revision it would roll to. */
function idle(object: any) {
  if (object.kind === 'StatefulSet') return { ...object, spec: { ...object.spec, replicas: 0 } };
  return /Job$/.test(object.kind) ? { ...object, spec: { ...object.spec, suspend: true } } : object;
}

suite('plan and Kubernetes agree', {}, () => {
  const db = database('plan');
  const apply = (objects: any[], ...flags: string[]) =>
    kubectl(['apply', '-f', '-', ...flags], { input: asYaml(objects) });
  const inLab = (k: Knobs, name: string) =>
    render({ ...specOf(k), rollout: 'rolling' }, { name, namespace: db.namespace });

  beforeAll(() =>
    installCrds(
      'cert-manager/cert-manager.io_certificates.yaml',
      'prometheus-operator/monitoring.coreos.com_podmonitors.yaml',
      'prometheus-operator/monitoring.coreos.com_prometheusrules.yaml',
    ),
  );

  test("any valid spec is accepted, and the user's text is stored as written", async () => {
    const cases = fc.sample(knobs, { seed: SEED, numRuns: 60 });
    const objects = cases.flatMap((k, i) => inLab(k, `valid-${i}`));
    const flags = ['--server-side', '--dry-run=server', '--warnings-as-errors', '--validate=strict', '-o', 'json'];
    const { items } = JSON.parse(await apply(objects, ...flags));
    expect(items).toHaveLength(objects.length);
    for (const [i, { text }] of cases.entries())
      expect(find(items, 'StatefulSet', `crate-data-hot-valid-${i}`).spec.template.metadata.annotations.note).toBe(
        text,
      );
  });

  test('every update that plan passes is accepted, and restarts are reported exactly', async () => {
    const story = fc.tuple(knobs, turns, turns, fc.boolean());
    const stories = fc.sample(story, { seed: SEED, numRuns: STORIES }).map(([first, second, third, release], i) => {
      // Holds are rare among random turns, so every fourth story sets one and may release it.
      const [hold, then] =
        i % 4 === 0 ? [{ hold: true, restart: release ? 'held' : first.restart }, { hold: false }] : [];
      const steps = [first, { ...first, ...second, ...hold }, { ...first, ...second, ...hold, ...(then ?? third) }];
      return { renders: steps.map((k) => inLab(k as Knobs, `c${i}`)), flags: i % 2 ? ['--server-side'] : [] };
    });
    /** Objects that never change in a story say nothing about updates. */
    const relevant = ({ renders }: (typeof stories)[number], step: number) =>
      renders[step]!.filter(
        (object) =>
          object.kind === 'StatefulSet' ||
          renders.some((other) => twin(other, object) && !isDeepStrictEqual(twin(other, object), object)),
      );
    async function commit(active: typeof stories, step: number) {
      for (const flags of [[], ['--server-side']]) {
        const objects = active
          .filter((each) => each.flags.length === flags.length)
          .flatMap((each) => relevant(each, step));
        if (step > 0) await apply(sets(objects), '--dry-run=server', ...flags);
        await apply(objects.map(idle), ...flags);
      }
      return until('the controller', async () => {
        const { items } = await db.get('statefulsets');
        const seen = items.every((set: any) => set.status.observedGeneration === set.metadata.generation);
        return seen && new Map<string, string>(items.map((set: any) => [set.metadata.name, set.status.updateRevision]));
      }) as Promise<Map<string, string>>;
    }

    const tally = { passed: 0, refused: 0, restarts: 0, quiet: 0, releases: 0, immutable: 0 };
    // The revision that each group's pods would be at.
    const pods = await commit(stories, 0);
    let active = stories;
    for (const step of [1, 2]) {
      const planned = active.map((each) => ({ each, ...plan(each.renders[step - 1]!, each.renders[step]!) }));
      for (const { each, clusters } of planned) {
        if (!clusters[0]?.findings.some(({ rule }) => rule === 'disk-changed')) continue;
        const input = asYaml(sets(each.renders[step]!));
        const { stderr } = await attempt('kubectl', ['apply', '--dry-run=server', '-f', '-', ...each.flags], { input });
        expect(stderr).toMatch(/updates to statefulset spec .* are forbidden/);
        tally.immutable++;
      }
      const passed = planned.filter(({ refused }) => !refused);
      tally.passed += passed.length;
      tally.refused += planned.length - passed.length;
      active = passed.map(({ each }) => each);
      const revisions = await commit(active, step);

      for (const { each, clusters } of passed) {
        for (const set of sets(each.renders[step]!)) {
          const { name, labels } = set.metadata;
          const old = twin(each.renders[step - 1]!, set);
          const staying = Math.min(old?.spec.replicas ?? 0, set.spec.replicas);
          const isHeld = ({ spec }: any) => spec.updateStrategy.rollingUpdate.partition >= staying;
          const replaced = !isHeld(set) && pods.get(name) !== revisions.get(name);
          const said = clusters[0]?.restarts.find(({ group }) => group === labels['cloud.crate.io/node-name']);
          if (old && isHeld(old) && !isHeld(set)) {
            // Two renders cannot tell whether a held group missed a change, so a release is always reported.
            expect(said?.reasons, name).toContain('hold released');
            if (step === 1) expect(said?.certain, name).toBe(replaced);
            tally.releases++;
          } else {
            expect(said?.pods.length ?? 0, name).toBe(replaced ? staying : 0);
            tally[replaced ? 'restarts' : 'quiet']++;
          }
          if (staying === 0 || !isHeld(set)) pods.set(name, revisions.get(name)!);
        }
      }
    }
    console.log(JSON.stringify(tally));
    expect(tally.passed).toBeGreaterThanOrEqual(200);
    for (const count of Object.values(tally)) expect(count).toBeGreaterThan(0);
  });
});
