import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resultText } from '../../../lib/on-call/sql/format';
import { decodeScript, runScript, statementsOf } from '../../../lib/on-call/sql/script';
import { SqlError } from '../../../sidecar/shared/sql';
import { fakeCall } from '../../support/on-call';

const texts = (script: string) => statementsOf(script).map(({ text }) => text);

describe('splitting a script', () => {
  test.each([
    "SELECT 'a;''b;'",
    "SELECT 'ends in a backslash\\'",
    "SELECT E'a\\';b'",
    "SELECT e'a'';b'",
    "SELECT date'2027\\'",
    'SELECT "a;""b"',
    'SELECT `a;b`',
    "SELECT $$a;'b$$",
    'SELECT $x$a;$$;b$x$',
    'SELECT $1, 2 - 1, 4 / 2',
    "SELECT -- it's; a comment\n 1",
    'SELECT /* ; /* does not nest */ 1',
  ])('%j is one statement', (statement) => {
    expect(texts(`${statement}; SELECT 2`)).toEqual([statement, 'SELECT 2']);
  });

  test('comments and empty statements are left out, and each statement knows its line', () => {
    expect(statementsOf("-- first\r\n;;SELECT '\n';\n/* a\nb */ SELECT 2; -- last")).toEqual([
      { text: "SELECT '\n'", line: 2 },
      { text: 'SELECT 2', line: 5 },
    ]);
  });

  test.each(["'", '"', '/*', '$a$', "E'"])('an open %s stops the whole script', (opener) => {
    expect(() => statementsOf(`DROP TABLE t;\nSELECT ${opener} x; SELECT 2`)).toThrow(
      `The ${opener} on line 2 is never closed, so nothing was run.`,
    );
  });

  test('any text stays inside its quotes', () => {
    const text = fc.string({ unit: fc.constantFrom(...`'";\\$-/*e\n é`.split('')) });
    const statement = text.map((each) => `SELECT '${each.replaceAll("'", "''")}', "${each.replaceAll('"', '""')}"`);
    fc.assert(
      fc.property(fc.array(statement), (all) => {
        expect(texts(all.join(';'))).toEqual(all);
      }),
      { seed: 1 },
    );
  });
});

test('a script reads the same with a byte order mark, and is refused in another encoding', () => {
  const script = "SELECT 'é'";
  expect(decodeScript(Buffer.from(`\uFEFF${script}`))).toBe(script);
  for (const bytes of [Buffer.from(script, 'latin1'), Buffer.from(`\uFEFF${script}`, 'utf16le')])
    expect(() => decodeScript(bytes)).toThrow('The script is not UTF-8 text');
  expect(() => decodeScript(Buffer.alloc(16 * 1024 ** 2 + 1))).toThrow('larger than 16 MiB');
});

test('a value cannot break a row or steer the terminal', () => {
  const rows = [['a\n\u001b[2Jb', null, { k: [1] }, 0, 9e15]];
  expect(resultText({ columns: ['t', 'n', 'o', 'ts', 'far'], types: [4, 9, 12, 11, 11], rows, rowCount: 1 })).toBe(
    [
      't            n     o          ts                        far',
      'a\\n\\x1b[2Jb  NULL  {"k":[1]}  1970-01-01T00:00:00.000Z  9000000000000000',
      '(1 row)',
    ].join('\n'),
  );
});

describe('running a script', () => {
  const run = (world: ReturnType<typeof fakeCall>, script: string) =>
    runScript(world.call, statementsOf(script), () => undefined);

  test('a password is in no command line, progress or error', async () => {
    const world = fakeCall();
    world.rows = (stmt) => {
      if (stmt.includes('ALTER')) throw new SqlError(4000, 'no such user');
      return [];
    };
    const failure = await run(
      world,
      "CREATE USER a WITH (password = 'hunter2');\nALTER USER b SET (password = 'hunter2'); SELECT 1",
    ).catch((cause) => cause);
    expect([failure.message, failure.data.results.length]).toEqual(['Statement 2 of 3, on line 2: no such user', 1]);
    expect(world.statements).toHaveLength(2);
    expect([...world.commands, ...world.told].join()).not.toContain('hunter2');
  });

  test("a session's settings are sent again, and global ones are not", async () => {
    const world = fakeCall();
    const { exec } = world.call;
    let last = '';
    Object.assign(world.call, {
      exec: (pod: string, command: string[], options: any) => ((last = options.input), exec(pod, command, options)),
    });
    await run(world, 'set search_path = a; SET /* c */ GLOBAL x = 1; RESET GLOBAL x; SELECT 1');
    expect(last.split('\n').slice(0, -1)).toEqual(['{"stmt":"set search_path = a"}', '']);
  });

  test('a statement whose connection breaks is not sent again', async () => {
    const world = fakeCall();
    world.rows = () => {
      throw new Error('kubectl: curl: (52) Empty reply from server');
    };
    await expect(run(world, 'INSERT INTO t VALUES (1)')).rejects.toThrow('Empty reply');
    expect(world.statements).toHaveLength(1);
  });

  test('it asks a ready node, else a running one, and otherwise points to status', async () => {
    const world = fakeCall();
    const pods = world.objects.filter(({ kind }) => kind === 'Pod');
    const asked = async () => (await run(world, 'SELECT 1'), world.commands.at(-1)!.split(' ')[1]);
    pods[0].status = {};
    pods[1].status.conditions = [];
    expect(await asked()).toBe('crate-data-hot-db-2');
    pods[2].status = {};
    expect(await asked()).toBe('crate-data-hot-db-1');
    pods[1].status = {};
    await expect(asked()).rejects.toThrow('No node of data/db is running. To learn why: status');
  });
});
