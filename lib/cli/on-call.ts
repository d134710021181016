/** The commands that act on a live cluster. They are a bundle of their own, which the other commands never load. */
import { addAbortSignal } from 'node:stream';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { stringify } from 'lossless-json';
import { repairQuorum } from '../on-call/quorum';
import { restore, type RestoreRequest } from '../on-call/restore';
import { snapshots } from '../on-call/snapshots';
import { resultData, resultText } from '../on-call/sql/format';
import { decodeScript, LARGEST_SCRIPT_MIB, runScript, statementsOf } from '../on-call/sql/script';
import type { Result } from '../on-call/sql/session';
import { backup, converge } from '../on-call/tasks';
import { commandOnCluster, onCluster, type CallOptions } from './call';
import { addCommands } from './help';
import { ask, sqlPrompt } from './prompt';
import { emptyProgram, run } from './root';

type Timed = CallOptions & { readonly timeout: number };

const timeoutOption = (description: string, seconds: number): Option =>
  new Option('--timeout <seconds>', description).default(seconds).argParser((text) => {
    if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Write a whole number of seconds, from 1.');
    return Number(text);
  });

/** It stops reading just past the limit. */
async function standardInput(signal: AbortSignal): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of addAbortSignal(signal, process.stdin) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((size += chunk.length) > LARGEST_SCRIPT_MIB * 1024 ** 2) break;
  }
  return decodeScript(Buffer.concat(chunks));
}

const sqlCommand = (): Command =>
  commandOnCluster('sql', 'run SQL as the superuser: at a prompt, from -c, or from standard input')
    .option('-c, --command <sql>', 'the statements to run; may be repeated', (sql, earlier: string[] | undefined) => [
      ...(earlier ?? []),
      sql,
    ])
    .action((name: string, options: CallOptions & { command?: string[] }) =>
      onCluster(name, options, async (call, { print, quietly }) => {
        const json = options.format === 'json';
        const show = (result: Result): void => print(json ? stringify(resultData(result))! : resultText(result));
        if (!options.command && process.stdin.isTTY) return quietly(() => sqlPrompt(call, show));
        const scripts = options.command ?? [await standardInput(call.signal)];
        return { text: '', data: await runScript(call, scripts.flatMap(statementsOf), json ? () => undefined : show) };
      }),
    );

const backupCommand = (): Command =>
  commandOnCluster('backup', 'take a backup now, and wait for it')
    .addOption(timeoutOption('how long to wait', 3600))
    .action((name: string, options: Timed) => onCluster(name, options, (call) => backup(call, options.timeout)));

const snapshotsCommand = (): Command =>
  commandOnCluster('snapshots', 'list the snapshots with their time, state and tables')
    .option('--archives', 'list the archives of dropped partitions instead')
    .action((name: string, options: CallOptions & { archives?: boolean }) =>
      onCluster(name, options, (call) => snapshots(call, options)),
    );

const convergeCommand = (): Command =>
  commandOnCluster('converge', 'make users, settings and disks what the manifests say now, and wait for it')
    .addOption(timeoutOption('how long to wait', 3600))
    .action((name: string, options: Timed) => onCluster(name, options, (call) => converge(call, options.timeout)));

const restoreCommand = (): Command =>
  commandOnCluster('restore', 'restore a table, a partition, or all that has lost a shard')
    .addOption(
      new Option('--table <schema.table>', 'the table, as it is named in the snapshot').argParser((table, earlier) => {
        if (earlier !== undefined) throw new InvalidArgumentError('Restore one table at a time.');
        return table;
      }),
    )
    .option('--missing', 'replace the partitions and tables that have lost a shard, or with --table only its own')
    .option(
      '--partition <column=value>',
      'one partition of --table; repeat it for each partition column',
      (given, earlier: string[] | undefined) => [...(earlier ?? []), given],
    )
    .option('--accept-data-loss', 'replace a lost shard although a node is away that may still hold it')
    .option(
      '--snapshot <name>',
      'the snapshot or archive, or none to give lost shards up (default: the newest that holds what is asked for)',
    )
    .option(
      '--as <schema.table>',
      'the name to give it (default: its own, or TABLE_restored if that is taken; TABLE_archive_DAY for an archive)',
    )
    .action((name: string, options: CallOptions & RestoreRequest) =>
      onCluster(name, options, (call) => restore(call, options)),
    );

const repairCommand = (): Command =>
  commandOnCluster('repair-quorum', 'rebuild a suspended cluster that has lost its quorum around one surviving disk')
    .option('--survivor <pod>', 'the pod whose disk to keep (default: the one with the newest state)')
    .option('--dry-run', 'show the disks and the proposal, and change nothing')
    .option('--jdk-image <image>', "an image with a JDK at least as new as CrateDB's (default: Eclipse Temurin)")
    .addOption(timeoutOption('how long to wait for each disk', 600))
    .action((name: string, options: Timed & { survivor?: string; dryRun?: boolean; jdkImage?: string }) =>
      onCluster(name, options, (call, { quietly }) =>
        repairQuorum(call, {
          ...options,
          seconds: options.timeout,
          ask: (question) => quietly(() => ask(question, call.signal)),
        }),
      ),
    );

export const onCallCommands = (): Command[] =>
  [sqlCommand, backupCommand, snapshotsCommand, restoreCommand, convergeCommand, repairCommand].map((make) => make());

export function main(): void {
  const program = emptyProgram();
  addCommands(program, onCallCommands());
  run(program);
}
