import { describe, expect, test } from 'vitest';
import { plan, reviewedPlan } from '../../../lib/plan';
import { liveReviewer } from '../../../lib/plan/live';
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { CRASHED, liveCluster } from '../../support/live-cluster';
import { find, ids, problems, render } from '../../support/render';
import { GiB, growing } from './cloud';

const cap = (upTo?: string, disk: object = {}, group: object = {}) => ({
  backups: false,
  ...growing({ autoGrow: upTo && { upTo }, ...disk }, group),
});

/** A cluster whose claims have grown from 32Gi to `storage`, and whose first disk holds `used` gibibytes. */
function grown(spec: object, storage: string, used: number) {
  const db = liveCluster(spec);
  const size = parseQuantity(storage);
  for (const claim of db.claims) claim.spec.resources.requests = claim.status.capacity = { storage };
  for (const [i, node] of db.nodes.entries()) node.disks = [{ size, available: size - (i === 0 ? used : 1) * GiB }];
  return db;
}

describe('render', () => {
  test.each([
    [cap('16Gi'), /upTo: 16Gi is below the size of 32Gi/],
    [cap('64Gi', { growTo: '1Ti' }), /upTo: 64Gi is below the growTo of 1Ti/],
    [{ ...cap('1Ti'), tasks: { periodic: false } }, /autoGrow: needs converge to look at the disks regularly/],
    [growing({ autoGrow: {} }), /upTo/],
    [growing({ autoGrow: '1Ti' }), /autoGrow/],
  ])('refuses %j', (spec, message) => {
    expect(problems('error', spec)).toEqual([expect.stringMatching(message)]);
  });

  test('warns of a converge that runs less than hourly', () => {
    const at = (cron: string) => problems('warning', { ...cap('1Ti'), tasks: { cron } }).join();
    expect(at('0 */6 * * *')).toContain('over an hour');
    expect(at('@hourly')).not.toContain('over an hour');
  });

  test("adds one ConfigMap of code and the right to the group's own claims, and changes no pod", () => {
    const withCold = (spec: any) => ({ ...spec, nodes: { data: [...spec.nodes.data, { name: 'cold' }] } });
    const [plain, objects] = [cap(), cap('1Ti')].map((spec) => render(withCold(spec))) as [any[], any[]];
    const added = ids(objects).filter((id) => !ids(plain).includes(id) && !id.startsWith('Job/'));
    expect(added).toEqual(['ConfigMap/crate-runtime-db.growth']);
    expect(JSON.stringify(plain)).not.toContain('disk-samples');
    const rules = (some: any[]): any[] => find(some, 'Role', 'crate-tasks-db').rules;
    expect(rules(objects).filter((rule) => !JSON.stringify(rules(plain)).includes(JSON.stringify(rule)))).toEqual([
      {
        apiGroups: [''],
        resources: ['persistentvolumeclaims'],
        verbs: ['get', 'patch'],
        resourceNames: [0, 1, 2].map((ordinal) => `data0-crate-data-hot-db-${ordinal}`),
      },
    ]);
    expect(find(objects, 'StatefulSet').spec).toEqual(find(plain, 'StatefulSet').spec);
  });

  test("a drill's disk does not follow the cap, and a warning asks for its size", () => {
    const drilled = (spec: object, drill = {}) => ({ ...spec, backups: { volume: { claimName: 'backups' }, drill } });
    const outcome = (spec: object) => [
      /"storage":"(\w+)"/.exec(JSON.stringify(find(render(spec), 'CronJob', 'crate-drill-db')))![1],
      problems('warning', spec).filter((text) => text.includes('drill')),
    ];
    expect(outcome(drilled(cap('2Ti')))).toEqual(['96Gi', [expect.stringMatching(/96Gi.*Set resources.disk.size/)]]);
    expect(outcome(drilled(cap('2Ti'), { resources: { disk: { size: '1Ti' } } }))).toEqual(['1Ti', []]);
    expect(outcome(drilled(cap('64Gi', { growTo: '64Gi' })))).toEqual(['192Gi', []]);
  });
});

describe('plan', () => {
  test.each([
    ['added', cap(), cap('2Ti'), []],
    ['raised', cap('1Ti'), cap('2Ti'), []],
    ['raised by a slip of the unit', cap('64Gi'), cap('64Ti'), ['warning unusual-amount']],
    ['lowered', cap('2Ti'), cap('1Ti'), ['warning auto-grow-lowered']],
    ['removed', cap('2Ti'), cap(), ['warning auto-grow-lowered']],
    ['replaced by a growTo of the cap', cap('64Gi'), cap(undefined, { growTo: '64Gi' }), []],
  ])('the cap is %s', (_, before, after, expected) => {
    const { findings } = plan(render(before), render(after)).clusters[0]!;
    expect(findings.map(({ verdict, rule }) => `${verdict} ${rule}`)).toEqual(expected);
  });

  test('another spelling of the cap is no change', () => {
    expect(render(cap('1024GiB'))).toEqual(render(cap('1Ti')));
  });

  async function review(db: ReturnType<typeof liveCluster>, before: object, after: object, bytes = GiB) {
    const table = { schema: 'doc', name: 't', part: '', replicas: '1', filters: {} };
    const sql = (pod: string) => async (stmt: string) => {
      if (stmt.includes('sys.shards')) return db.nodes.map(({ name }) => ({ ...table, node: name, shards: 1, bytes }));
      if (stmt.includes('number_of_replicas')) return [table];
      return stmt.includes('max_shards') ? [{ most: 1000 }] : db.reader.sql(pod)<any>(stmt);
    };
    const whole = { before: render(before), after: render(after) };
    const files = { parts: [whole], whole, unread: [], guard: whole };
    return (await reviewedPlan(files, {}, () => liveReviewer(() => ({ ...db.reader, sql })))).clusters[0]!;
  }

  test('--live says what grows at once', async () => {
    const said = async (used: number) => JSON.stringify(await review(grown(cap(), '32Gi', used), cap(), cap('1Ti')));
    expect(await said(26)).toContain('autoGrow raises 3 claim(s) to 64Gi at once');
    expect(await said(16)).not.toContain('autoGrow raises');
  });

  test.each([
    [cap(), 'have grown to 128Gi. Set growTo: 128Gi.'],
    [cap('64Gi'), 'have grown to 128Gi. Set upTo: 128Gi.'],
    [cap(undefined, { growTo: '128Gi' }), 'No claim has grown past that'],
    [cap('128Gi'), 'No claim has grown past that'],
  ])('--live knows how far the claims have grown: %j', async (after, remedy) => {
    const { findings } = await review(grown(cap('1Ti'), '128Gi', 50), cap('1Ti'), after);
    expect(findings).toMatchObject([{ rule: 'auto-grow-lowered', remedy: expect.stringContaining(remedy) }]);
  });

  test('--live counts the cap as room for a drain', async () => {
    const rules = async (upTo: string) => {
      const [before, after] = [0, 2].map((drain) => cap(upTo, {}, { replicas: 5, drain })) as [object, object];
      return (await review(liveCluster(before), before, after, 20 * GiB)).findings.map(({ rule }) => rule);
    };
    expect(await rules('33Gi')).toEqual(['no-room']);
    expect(await rules('64Gi')).toEqual([]);
  });
});

describe('status', () => {
  test('gives the size that the disks have reached, and the growTo for a rebuilt cluster', async () => {
    expect((await liveCluster(cap('1Ti')).status()).text).toMatch(/^Disks of hot: 32Gi, growing up to 1Ti$/m);
    expect((await grown(cap('1Ti'), '128Gi', 50).status()).text).toMatch(/Disks of hot: 128Gi.* set growTo: 128Gi/);
    expect((await liveCluster().status()).text).not.toContain('Disks of');
  });

  test.each([
    ['85%', 67, false],
    ['85%', 69, true],
    ['50%', 41, true],
    ['5gb', 75, false],
  ])('with the low watermark %s, %iGi is near a cap of 100Gi: %s', async (low, used, isNear) => {
    const db = grown(cap('100Gi'), '100Gi', used);
    db.database.limits.watermark.low = low;
    const { data, state } = await db.status();
    expect([state, data.notes.some(({ id }) => id === 'disk-near-cap')]).toEqual(['settled', isNear]);
  });

  test('the remedy for a near cap ends the note, and a disk that can still grow far has none', async () => {
    const { text } = await grown(cap('100Gi'), '100Gi', 70).status();
    expect(text).toMatch(/but a disk is near its cap[^]*\[disk-near-cap\]: A disk of data-hot-0 holds 70%/);
    const upTo = /autoGrow.upTo: (\w+)/.exec(text)![1];
    expect((await grown(cap(upTo), '100Gi', 70).status()).text).not.toContain('near');
  });

  test('a full disk gets the remedy that fits', async () => {
    const next = async (db: ReturnType<typeof liveCluster>) => (await db.status()).data.stuck[0]!.next;
    expect(await next(grown(cap('1Ti'), '64Gi', 63))).toContain('cdk8s-cratedb converge db -n data');
    expect(await next(grown(cap('64Gi'), '64Gi', 63))).toContain('Set resources.disk.autoGrow.upTo: 128Gi in');
    const db = grown(cap('1Ti'), '64Gi', 63);
    db.claims[0].spec.resources.requests = { storage: '128Gi' };
    expect(await next(db)).toContain('Converge has asked for 128Gi already, and the claim still has 64Gi');
  });

  test.each([
    ['1Ti', { growTo: '128Gi' }],
    ['100Gi', { growTo: '100Gi' }],
    ['64Gi', { growTo: '128Gi', upTo: '128Gi' }],
  ])('a node that cannot start needs growTo, which renders under the cap of %s', async (upTo, edits) => {
    const db = grown(cap(upTo), '64Gi', 64);
    db.nodes.shift();
    db.breakPod(0, 'Caused by: java.io.IOException: No space left on device', CRASHED);
    const { next } = (await db.status()).data.stuck[0]!;
    const set = Object.fromEntries([...next.matchAll(/(growTo|upTo): (\w+)/g)].map(([, key, size]) => [key, size]));
    expect(set).toEqual(edits);
    expect(problems('error', cap(set.upTo ?? upTo, { growTo: set.growTo }))).toEqual([]);
  });
});
