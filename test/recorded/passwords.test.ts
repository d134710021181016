import { expect } from 'vitest';
import { stories, type Story } from './support/story';

const story = stories('passwords');
const user = (name: string, secret = name) => ({
  name,
  password: { secretKeyRef: { name: secret, key: 'k' } },
  grants: [],
});
const SOURCES =
  "SELECT regexp_replace(name, ':[0-9a-f]+$', '') FROM sys.roles WHERE name LIKE 'cdk8s:password:%' ORDER BY 1";

/** Runs converge, and gives the users whose password it has sent. */
async function sent(db: Story) {
  db.sent.length = 0;
  expect((await db.converge()).result).toBe('done');
  return db.sent.flatMap((stmt) => /^ALTER USER "(.*)" SET \(password/.exec(stmt)?.[1] ?? []);
}

story('once', 'a password is sent when its Secret changes or its user has none, and not otherwise', async (db) => {
  db.kube.putSecret('a', 'k', 'first');
  db.kube.putSecret('b', 'k', 'other');
  db.commit({ users: [user('a'), user('b')] });
  expect([await sent(db), await sent(db)]).toEqual([['system', 'a', 'b'], []]);

  db.kube.objects.delete('ConfigMap/crate-state-db');
  db.commit({ users: [user('a'), user('b')], roles: [{ name: 'readers' }] });
  expect(await sent(db)).toEqual([]);

  db.kube.putSecret('a', 'k', 'second');
  expect([await sent(db), await db.as('a:first'), await db.as('a:second')]).toEqual([['a'], 'no login', 'ok']);

  await db.sql('DROP USER a', 'ALTER USER system SET (password = NULL)');
  expect([await sent(db), await sent(db)]).toEqual([['system', 'a'], []]);
  expect([await db.as('a:second'), await db.as('system:made-up')]).toEqual(['ok', 'ok']);

  await db.sql('DROP USER b');
  db.commit({});
  await db.converge();
  expect(await db.column(SOURCES)).toEqual(['cdk8s:password:system']);
});

story('by-sql', 'a password that was changed by SQL goes back once its Secret is annotated', async (db) => {
  db.kube.putSecret('a', 'k', 'first');
  db.commit({ users: [user('a')] });
  await db.converge();
  await db.sql("ALTER USER a SET (password = 'theirs')");
  db.kube.put('Secret', 'a', { metadata: { annotations: { resend: 'now' } } });
  expect([await sent(db), await db.as('a:theirs'), await db.as('a:first')]).toEqual([['a'], 'no login', 'ok']);
});

story('restored', 'an old password that a restore by hand brings back is replaced', async (db) => {
  db.kube.putSecret('a', 'k', 'first');
  db.commit({ users: [user('a')] });
  await db.converge();
  await db.sql(
    "CREATE REPOSITORY own TYPE fs WITH (location = 'own')",
    'CREATE SNAPSHOT own.old ALL WITH (wait_for_completion = true)',
  );
  db.kube.putSecret('a', 'k', 'second');
  await db.converge();
  await db.sql('RESTORE SNAPSHOT own.old USERMANAGEMENT WITH (wait_for_completion = true)');
  expect(await db.as('a:first')).toBe('ok');
  expect([await sent(db), await db.as('a:first'), await db.as('a:second')]).toEqual([['a'], 'no login', 'ok']);
});

story('killed', 'a run that dies after it has set a password leaves no claim that the old one holds', async (db) => {
  db.kube.putSecret('a', 'k', 'first');
  db.kube.putSecret('b', 'k', 'second');
  db.commit({ users: [user('a')] });
  await db.converge();
  db.commit({ users: [user('a', 'b')] });
  await db.converge({ before: (stmt) => stmt.startsWith('CREATE ROLE "cdk8s:password:') });
  expect(await db.as('a:second')).toBe('ok');
  db.commit({ users: [user('a')] });
  expect([await sent(db), await db.as('a:first')]).toEqual([['a'], 'ok']);
});
