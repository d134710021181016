import { describe, expect, test } from 'vitest';
import { MemoryKube } from '../../../lib/rehearse/kube';
import { SqlError } from '../../../sidecar/shared/sql';
import { stepErrorsOf } from '../../../sidecar/shared/step-error';
import { growDisks } from '../../../sidecar/tasks/converge/disks';
import { convergeDrain } from '../../../sidecar/tasks/converge/drain';
import { convergeSettings } from '../../../sidecar/tasks/converge/settings';

describe('settings', () => {
  /** A database that keeps roles and both layers of settings. Like CrateDB, it resets by prefix. */
  function database() {
    const roles = new Set<string>();
    const layers = { PERSISTENT: new Map<string, string>(), TRANSIENT: new Map<string, string>() };
    const sent: string[] = [];
    const converge = (settings: object, fail: (stmt: string) => Error | false = () => false) => {
      const sql = async (stmt: string, args: string[] = []) => {
        const failure = fail(stmt);
        if (failure) throw failure;
        sent.push(stmt);
        const names = [...stmt.matchAll(/"([^"]+)"/g)].map(([, name]) => name!);
        const [verb, , layer] = stmt.split(' ');
        if (verb === 'CREATE') roles.add(names[0]!);
        if (verb === 'DROP') roles.delete(names[0]!);
        if (verb === 'SET') names.forEach((name, i) => layers[layer as keyof typeof layers].set(name, args[i]!));
        if (verb === 'RESET')
          for (const values of Object.values(layers))
            for (const name of values.keys()) if (name.startsWith(names[0]!)) values.delete(name);
        return verb === 'SELECT' ? [...roles].map((name) => ({ name })) : [];
      };
      return convergeSettings({ sql, config: { settings } } as any);
    };
    const inForce = () => Object.fromEntries([...layers.PERSISTENT, ...layers.TRANSIENT]);
    return { roles, layers, sent, converge, inForce };
  }

  test('all are set in one statement for each layer, so a transient value hides none', async () => {
    const db = database();
    db.layers.TRANSIENT.set('low', '50%');
    await db.converge({ low: '91%', high: '93%' });
    expect(db.inForce()).toEqual({ low: '91%', high: '93%' });
    expect(Object.fromEntries(db.layers.PERSISTENT)).toEqual(db.inForce());
    expect(db.sent.filter((stmt) => stmt.startsWith('SET'))).toHaveLength(2);
  });

  test('one that leaves the file is reset, and one that was set by hand stays', async () => {
    const db = database();
    db.layers.PERSISTENT.set('theirs', '1');
    await db.converge({ ours: '2' });
    await db.converge({});
    expect([db.inForce(), db.roles.size]).toEqual([{ theirs: '1' }, 0]);
  });

  test('a reset does not take away a setting whose name begins alike', async () => {
    const db = database();
    await db.converge({ 'stats.jobs_log': '1', 'stats.jobs_log_size': '2' });
    await db.converge({ 'stats.jobs_log_size': '2' });
    expect(db.inForce()).toEqual({ 'stats.jobs_log_size': '2' });
  });

  test.for(['CREATE', 'SET GLOBAL PERSISTENT', 'SET GLOBAL TRANSIENT', 'RESET', 'DROP'])(
    'a run that dies at %s leaves nothing that the next one forgets',
    async (start) => {
      const db = database();
      await db.converge({ old: '1' });
      const dies = (stmt: string) => stmt.startsWith(start) && new Error('killed');
      await expect(db.converge({ next: '2' }, dies)).rejects.toThrow('killed');
      await db.converge({});
      expect([db.inForce(), db.roles.size]).toEqual([{}, 0]);
    },
  );

  test.for([
    [4000, []],
    [5000, ['cdk8s:setting:typo']],
  ] as const)('after a reset that fails with %s, the roles are %j', async ([code, roles]) => {
    const db = database();
    db.roles.add('cdk8s:setting:typo');
    const run = db.converge({}, (stmt) => stmt.startsWith('RESET') && new SqlError(code, 'refused'));
    expect([await run.then(() => true).catch(() => false), [...db.roles]]).toEqual([code === 4000, roles]);
  });
});

describe('disks', () => {
  class Claims extends MemoryKube {
    /** The API server's answer to each patch of the claim `a`. */
    refusal?: { status: number; body: string };

    protected override async send(method: string, kind: string, name: string, body?: string) {
      return (method === 'PATCH' && name === 'a' && this.refusal) || super.send(method, kind, name, body);
    }
  }

  /** Grows the claims `a` and `b` to 2Gi. `b` is bound and has 1Gi. */
  async function grow(a: { storage: string; phase?: string } | undefined, refusal?: Claims['refusal']) {
    const kube = Object.assign(new Claims(), { refusal });
    const put = (name: string, { storage, phase = 'Bound' }: NonNullable<typeof a>) =>
      kube.put('PersistentVolumeClaim', name, {
        spec: { storageClassName: 'fast', resources: { requests: { storage } } },
        status: { phase },
      });
    if (a) put('a', a);
    put('b', { storage: '1Gi' });
    const config = { groups: [{}, { grow: { claims: ['a', 'b'], size: '2Gi' } }] };
    const errors = await growDisks({ kube, config } as any).then(() => [], stepErrorsOf);
    return {
      sizes: [...kube.objects.values()].map(({ spec }) => spec.resources.requests.storage),
      errors: errors.map(({ reason, tries }) => [reason.code, tries]),
    };
  }

  test.for([
    ['1Gi', '2Gi'],
    ['2G', '2Gi'],
    ['2048Mi', '2048Mi'],
    ['10Gi', '10Gi'],
  ] as const)('a claim of %s ends at %s', async ([storage, size]) => {
    expect(await grow({ storage })).toEqual({ sizes: [size, '2Gi'], errors: [] });
  });

  test('a claim that is missing or not bound is waited for, and the others grow', async () => {
    expect(await grow(undefined)).toEqual({ sizes: ['2Gi'], errors: [['object-missing', Infinity]] });
    expect(await grow({ storage: '1Gi', phase: 'Pending' })).toEqual({
      sizes: ['1Gi', '2Gi'],
      errors: [['claim-unbound', Infinity]],
    });
  });

  test.for([
    [403, 'the storageclass that provisions the pvc must support resize', 'class-cannot-expand', 1],
    [403, 'exceeded quota', 'claim-refused', 1],
    [422, 'is invalid', 'claim-refused', 1],
    [500, 'etcd is down', 'api-refused', 15],
  ] as const)('%s "%s" is %s, and ends the step at try %s', async ([status, message, code, tries]) => {
    expect(await grow({ storage: '1Gi' }, { status, body: JSON.stringify({ message }) })).toEqual({
      sizes: ['1Gi', '2Gi'],
      errors: [[code, tries]],
    });
  });
});

describe('a live node that the file does not have', () => {
  async function converge(live: string[], replicas: number) {
    const kube = new MemoryKube();
    kube.objects.set('StatefulSet/hot', { metadata: {}, spec: { replicas }, status: { replicas: 2 } });
    let excluded = '';
    const sql = async (stmt: string, args: string[] = []) => {
      if (stmt.startsWith('SET GLOBAL')) excluded = args[0]!;
      if (stmt.includes('sys.nodes')) return live.map((name) => ({ id: name, name }));
      return stmt.includes('sys.cluster') ? [{ names: excluded }] : [];
    };
    const groups = [{ statefulSet: 'hot', nodePrefix: 'data-hot-', data: true, replicas: 1, drain: 0 }];
    const outcome = await convergeDrain({ sql, kube, config: { groups } } as any).catch(({ reason }) => reason.code);
    return [excluded, outcome];
  }

  test('is excluded although it was never drained, so that its stop is held', async () => {
    expect(await converge(['data-hot-0', 'data-hot-1', 'data-old-0', 'master-3'], 1)).toEqual([
      'data-hot-1,data-old-0',
      'nodes-stopping',
    ]);
  });

  test('is left alone while its StatefulSet asks for it', async () => {
    expect(await converge(['data-hot-0', 'data-hot-1'], 2)).toEqual(['', []]);
  });
});
