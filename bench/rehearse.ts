// What a rehearsal costs beyond CrateDB's own work: `npm run bench:rehearse [-- RUNS]`. It needs CRATEDB_DISTS.
// Each side starts a node of its own, in the same way. One is the whole command, and the other sends the statements itself.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OwnNode } from '../lib/rehearse/node';
import { Server } from '../lib/rehearse/server';
import { release } from '../test/recorded/support/crate';
import { CLI } from './fleet';
import { machine, median, printTable } from './table';

const RUNS = Number(process.argv[2] ?? 3);
const FILES = 50;
const { home, version } = release();

/** Each five files create two tables and a view, add columns and write rows. */
function statementsOf(file: number): string[] {
  const n = Math.floor(file / 5);
  return [
    [
      `CREATE TABLE shop.kinds_${n} (id INT PRIMARY KEY, label TEXT NOT NULL)`,
      `INSERT INTO shop.kinds_${n} VALUES (1, 'small'), (2, 'large')`,
    ],
    [
      `CREATE TABLE shop.events_${n} (ts TIMESTAMPTZ NOT NULL, kind INT, amount DOUBLE CHECK (amount >= 0), tags TEXT[],
         details OBJECT AS (source TEXT), month AS date_trunc('month', ts)) PARTITIONED BY (month)`,
    ],
    [`ALTER TABLE shop.events_${n} ADD COLUMN unit TEXT`, `ALTER TABLE shop.kinds_${n} ADD COLUMN rank INT`],
    [`CREATE VIEW shop.totals_${n} AS SELECT kind, sum(amount) AS total FROM shop.events_${n} GROUP BY kind`],
    [`UPDATE shop.events_${n} SET unit = 'piece' WHERE unit IS NULL`],
  ][file % 5]!;
}

const folder = mkdtempSync(join(tmpdir(), 'bench-rehearse-'));
const cli = (...args: string[]): string =>
  execFileSync('node', [CLI, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' });

/** Renders a cluster of three nodes with that many files, into a folder named after their number. */
function render(count: number): string {
  const texts = Array.from({ length: count }, (_, i) => [`V${i + 1}__step.sql`, statementsOf(i).join(';\n')] as const);
  const spec = { cluster: { version }, migrations: count > 0 ? { files: Object.fromEntries(texts) } : undefined };
  const file = { apiVersion: 'cloud.crate.io/v1', kind: 'CrateDB', metadata: { name: 'bench' }, spec };
  writeFileSync(join(folder, 'cluster.yaml'), JSON.stringify(file));
  cli('render', 'cluster.yaml', '-o', `files-${count}`);
  return `files-${count}`;
}

const secondsSince = (start: number): number => (performance.now() - start) / 1000;

async function directly(): Promise<{ start: number; whole: number }> {
  const began = performance.now();
  const node = await OwnNode.start(home);
  try {
    const server = new Server(node.url, new AbortController().signal, node);
    await server.open();
    const start = secondsSince(began);
    for (let file = 0; file < FILES; file++) for (const statement of statementsOf(file)) await server.sql(statement);
    return { start, whole: secondsSince(began) };
  } finally {
    await node.stop();
  }
}

function rehearsal(before: string, after: string, added: number): number {
  const began = performance.now();
  const said = cli('rehearse', after, '--against', before, '--crate-home', home);
  const seconds = secondsSince(began);
  if (!said.includes(`${added} new migration(s)`)) throw new Error(`The rehearsal did other work:\n${said}`);
  return seconds;
}

async function main(): Promise<void> {
  const after = render(FILES);
  const cases = [FILES - 1, 0].map((merged) => ({ merged, before: render(merged), seconds: [] as number[] }));
  const direct = [];
  for (let run = 0; run < RUNS; run++) {
    direct.push(await directly());
    for (const { merged, before, seconds } of cases) seconds.push(rehearsal(before, after, FILES - merged));
  }
  const [start, whole] = [median(direct.map((each) => each.start)), median(direct.map((each) => each.whole))];
  const row = (what: string, seconds: number): Record<string, string> => ({
    [`${FILES} files`]: what,
    Seconds: seconds.toFixed(1),
    Ratio: (seconds / whole).toFixed(2),
  });
  console.log(`${machine()}, CrateDB ${version}. The median of ${RUNS} run(s).\n`);
  printTable([
    row(`the node's start (${start.toFixed(1)} s), and the statements sent directly`, whole),
    ...cases.map(({ merged, seconds }) => row(`rehearse, with ${FILES - merged} of them new`, median(seconds))),
  ]);
}

void main().finally(() => rmSync(folder, { recursive: true }));
