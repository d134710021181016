import { expect } from 'vitest';
import { files, killAfter, reasonOf, table } from './support/migrations';
import { stories, type Story } from './support/story';

const story = stories('functions');

const define = (result: string, type = 'INT') =>
  `CREATE OR REPLACE FUNCTION lib."F"(x ${type}) RETURNS INT LANGUAGE JAVASCRIPT AS 'function F(x) { return ${result}; }';`;

const results = async (db: Story) => (await db.column(`SELECT [lib."F"(0), lib."F"(['a']::TEXT[])]`))[0];

story('replaced', 'the new body of a function is in force when its migration is done', async (db) => {
  const first = `${define('1')} ${define('7', 'ARRAY(TEXT)')}`;
  db.commit({ migrations: files(first, define('}')) });
  expect([reasonOf(await db.converge()).code, await results(db)]).toEqual(['statement-failed', [1, 7]]);

  db.commit({ migrations: files(first, define('2')) });
  await db.converge({ before: killAfter('DROP FUNCTION') });
  expect([(await db.converge()).message, await results(db)]).toEqual(['migrations: at version 2', [2, 7]]);

  db.commit({ migrations: files(first, define('2'), define('3').replace('OR REPLACE ', '')) });
  expect([reasonOf(await db.converge()).code, await results(db)]).toEqual(['statement-failed', [2, 7]]);

  // One that was doubled by hand, and has other arguments, does not hold up this one.
  await db.sql(define('8', 'ARRAY(TEXT)'));
  db.commit({ migrations: files(first, define('2'), define('3')) });
  expect([(await db.converge()).message, (await results(db))[0]]).toEqual(['migrations: at version 3', 3]);
  await db.sql('DROP FUNCTION lib."F"(INT)', 'DROP FUNCTION lib."F"(ARRAY(TEXT))');
});

story('in-use', 'a function that a table calls is replaced, or else the migrations stop', async (db) => {
  const first = `${define('1')} ${table('t', 'id INT, n GENERATED ALWAYS AS lib."F"(id)')}`;
  db.commit({ migrations: files(first, define('2')) });
  const { code } = reasonOf(await db.converge());
  const [[result], [replaces]] = [
    await db.column('SELECT lib."F"(0)'),
    await db.column("SELECT version['number'] < '6.3' FROM sys.nodes"),
  ];
  expect([code, result]).toEqual(replaces ? ['migrated', 2] : ['function-kept', 1]);
  if (replaces) return;
  db.commit({ migrations: files(first, define('2').replaceAll(/\bF\b/g, 'G')) });
  expect([(await db.converge()).result, await db.column('SELECT lib."G"(0)')]).toEqual(['done', [2]]);
});
