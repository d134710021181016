/** Programs that log in with each driver as the manual says, and print who they are and what they read. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { shortHash } from '../../../sidecar/shared/naming';
import { docTable } from '../../support/docs';
import { attempt, ROOT, run } from '../../support/process';

const PYPI = ['sqlalchemy-cratedb==0.45.0', 'SQLAlchemy==2.1.10', 'crate==2.3.0', 'psycopg[binary]==3.3.11'];
const NPM = 'pg@8.23.1';
const MAVEN = 'org.postgresql:postgresql:42.7.11';

const CACHE = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
const FOLDER = join(CACHE, 'cdk8s-cratedb', `drivers-${shortHash([PYPI, NPM, MAVEN])}`);
const JDK = process.env.LAB_JDK;

export const DRIVERS_NEED = {
  'python3, with venv': spawnSync('python3', ['-c', 'import venv, ensurepip']).status === 0,
  mvn: spawnSync('sh', ['-c', 'command -v mvn']).status === 0,
  LAB_JDK: JDK,
};

/** Only the first run asks the registries. */
export async function installDrivers() {
  const [done, options] = [join(FOLDER, 'installed'), { cwd: FOLDER }];
  if (existsSync(done)) return;
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  await run('python3', ['-m', 'venv', 'venv'], options);
  await run('venv/bin/pip', ['install', '--quiet', ...PYPI], options);
  await run('npm', ['install', '--prefix', '.', '--ignore-scripts', NPM], options);
  await run('mvn', ['--batch-mode', 'dependency:copy', `-Dartifact=${MAVEN}`, '-DoutputDirectory=jars'], options);
  writeFileSync(done, '');
}

/** The manual's code for the client whose row starts with this name. */
function connect(client: string) {
  const row = docTable('applications.md', 'clients').find(([name]) => /\w+/.exec(name!)![0] === client);
  if (!row) throw new Error(`The manual does not say how ${client} connects`);
  return row[1]!.slice(1, -1);
}

const QUERY = "SELECT current_user || ' ' || greeting FROM greetings";

const python = (code: string) => ['venv/bin/python', '-c', `from os import environ\n${code}`];
const node = (code: string) => ['node', '--input-type=module', '-e', code];

const PROGRAMS = {
  SQLAlchemy: () =>
    python(`from sqlalchemy import create_engine, text
print(${connect('SQLAlchemy')}.connect().execute(text("${QUERY}")).scalar())`),
  psycopg: () =>
    python(`import psycopg
print(${connect('psycopg')}.execute("${QUERY}").fetchone()[0])`),
  crate: () =>
    python(`from crate import client
cursor = ${connect('crate')}.cursor()
cursor.execute("${QUERY}")
print(cursor.fetchone()[0])`),
  pg: () =>
    node(`import pg from 'pg';
      const client = ${connect('pg')};
      await client.connect();
      console.log((await client.query({ text: "${QUERY}", rowMode: 'array' })).rows[0][0]);
      await client.end();`),
  JDBC() {
    const source = `import java.sql.DriverManager;
      class Login {
        public static void main(String[] args) throws Exception {
          var rows = ${connect('JDBC')}.createStatement().executeQuery("${QUERY}");
          rows.next();
          System.out.println(rows.getString(1));
        }
      }`;
    writeFileSync(join(FOLDER, 'Login.java'), source);
    return [join(JDK!, 'bin/java'), '-XX:TieredStopAtLevel=1', '-cp', 'jars/*', 'Login.java'];
  },
  'retry.mjs': () =>
    node(`import { sql } from ${JSON.stringify(join(ROOT, 'examples/retry.mjs'))};
      const giveUp = (error) => { throw error; };
      console.log((await sql("${QUERY}", [], giveUp)).rows[0][0]);`),
};

export const DRIVERS = Object.keys(PROGRAMS) as (keyof typeof PROGRAMS)[];

export function logIn(driver: keyof typeof PROGRAMS, env: Record<string, string>) {
  const [program, ...args] = PROGRAMS[driver]();
  return attempt(program!, args, { cwd: FOLDER, env: { LC_ALL: 'C.UTF-8', ...env } });
}
