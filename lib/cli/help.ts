/** What `--help` and the reference say of each command, beside its flags. */
import { join } from 'node:path';
import type { Command } from 'commander';
import { packageRoot } from '../base/files';
import { manual } from '../base/manual';

export interface CommandHelp {
  readonly group: string;
  /** What a user should know that no flag says. */
  readonly notes?: readonly string[];
  /** What each does, and the arguments that follow the command's name. */
  readonly examples: Readonly<Record<string, string>>;
  readonly exits: Readonly<Record<number, string>>;
  /** The part of the manual that shows it at work. */
  readonly page: string;
}

const START = 'Start a repository';
const CHANGE = 'Make a change';
const RUN = 'Work with a running cluster';
const RECOVER = 'Back up and recover';

const INTERRUPTED = { 130: 'it was stopped with Ctrl-C' };

export const HELP: Readonly<Record<string, CommandHelp>> = {
  init: {
    group: START,
    examples: {
      'Start a repository for Argo CD': '--name events --namespace data',
      'Start one for Flux, with two environments': 'databases --tool flux --environments dev,prod',
    },
    exits: { 0: 'the files were written', 1: 'an option is wrong, or a file is in the way' },
    page: 'deploying.md#start-a-repository',
  },
  import: {
    group: START,
    examples: {
      'Import a running StatefulSet': 'simple -n data -o cluster.yaml',
      "Import the official operator's resource": '-f operator.yaml -o cluster.yaml',
    },
    exits: { 0: 'the cluster file was written', 1: 'the input is wrong, or lacks a fact that an option has to give' },
    page: 'takeover.md',
  },
  schema: {
    group: START,
    examples: { 'Give your editor completion': '> cratedb.schema.json' },
    exits: { 0: 'the schema was printed', 1: 'an option is wrong' },
    page: 'cluster.md#render-the-manifests',
  },
  render: {
    group: CHANGE,
    examples: {
      'Render all cluster files': 'clusters -o rendered',
      'Check that the manifests are up to date': 'clusters -o rendered --check',
    },
    exits: {
      0: 'the manifests were written, or are up to date',
      1: 'the input is wrong, or --check finds the folder stale',
      2: 'a change is refused, and nothing was written',
    },
    page: 'cluster.md#render-the-manifests',
  },
  plan: {
    group: CHANGE,
    examples: {
      'Compare with the default branch': 'rendered',
      'Also ask the running clusters, and print a comment for a pull request': 'rendered --live --format markdown',
    },
    exits: {
      0: 'nothing is refused, though there may be warnings',
      1: 'the input is wrong, there is no baseline, or --live cannot reach a cluster',
      2: 'a change is refused',
    },
    page: 'plan.md#read-a-plan',
  },
  rehearse: {
    group: CHANGE,
    examples: {
      'Try a change on a blank server': 'rendered --url http://127.0.0.1:4200',
      'Keep a local node with your tables running': 'rendered --crate-home ~/crate --keep',
    },
    exits: {
      0: 'nothing failed, though some things may not have been tried',
      1: 'the rehearsal could not run',
      2: 'something in the change failed',
      ...INTERRUPTED,
    },
    page: 'plan.md#rehearse-sql',
  },
  status: {
    group: RUN,
    examples: {
      'Look at one cluster': 'events -n data',
      'Wait until a commit has arrived': './rendered/data/events --wait',
      'List all clusters': '-A',
    },
    exits: {
      0: 'each cluster has settled or, without --wait, is in progress',
      1: 'one is stuck, missing or unreadable, or --wait has run out of time',
    },
    page: 'operations.md#check-a-clusters-health',
  },
  sql: {
    group: RUN,
    notes: [
      'A script stops at its first error, and may be up to 16 MiB.',
      'A SET lasts until the command ends, and a cursor only for its statement.',
      'Give a statement with a password on standard input. The prompt saves no history.',
    ],
    examples: {
      'Open a prompt': 'events -n data',
      'Run one statement': "events -n data -c 'SELECT table_name, health FROM sys.health'",
    },
    exits: { 0: 'every statement succeeded', 1: 'one failed, and those before it stay done', ...INTERRUPTED },
    page: 'operations.md#run-sql',
  },
  converge: {
    group: RUN,
    notes: ['It works from the manifests that are applied, and not from your checkout.'],
    examples: { "Apply a password's new value at once": 'events -n data' },
    exits: { 0: 'the task succeeded', 1: 'it failed, could not start, or ran out of time', ...INTERRUPTED },
    page: 'operations.md#run-a-task-now',
  },
  backup: {
    group: RECOVER,
    notes: ['A snapshot that CrateDB has begun goes on after the timeout, and after Ctrl-C.'],
    examples: { 'Take a backup before a risky change': 'events -n data' },
    exits: {
      0: 'the backup is in the store',
      1: 'it failed, is incomplete, could not start, or ran out of time',
      ...INTERRUPTED,
    },
    page: 'backup.md#take-a-backup-now',
  },
  snapshots: {
    group: RECOVER,
    examples: { 'List the backups, newest first': 'events -n data' },
    exits: { 0: 'the list was printed', 1: 'the cluster or its store cannot be read', ...INTERRUPTED },
    page: 'backup.md#list-the-backups',
  },
  restore: {
    group: RECOVER,
    notes: [
      'Write a table as in SQL: the schema is doc unless you give one, and capitals need double quotes.',
      'Name a snapshot in a repository of your own as REPOSITORY.SNAPSHOT.',
    ],
    examples: {
      'Restore a table, beside the live one if there is one': 'events -n data --table iot.readings',
      'Restore one partition': 'events -n data --table iot.readings --partition day=2027-01-15',
      'Replace what was lost with a disk': 'events -n data --missing',
    },
    exits: { 0: 'the rows are back', 1: 'the restore failed or was refused', ...INTERRUPTED },
    page: 'recovery.md',
  },
  'repair-quorum': {
    group: RECOVER,
    examples: { 'See what a repair would keep and lose': 'events -n data --dry-run' },
    exits: {
      0: 'the quorum was repaired, or the dry run has ended',
      1: 'the repair failed, was refused, or was not confirmed',
      ...INTERRUPTED,
    },
    page: 'recovery.md#recover-a-lost-quorum',
  },
};

/** The lines of a shell script. */
export const exampleLines = (name: string, { examples }: CommandHelp): string[] =>
  Object.entries(examples).flatMap(([purpose, args]) => [`# ${purpose}`, `cdk8s-cratedb ${name} ${args}`]);

function afterFlags(name: string, help: CommandHelp): string {
  const section = (title: string, lines: readonly string[]): string =>
    `\n${title}:\n${lines.map((line) => `  ${line}\n`).join('')}`;
  const exits = Object.entries(help.exits).map(([code, meaning]) => `${code.padEnd(4)} ${meaning}`);
  const notes = help.notes ? section('Notes', help.notes) : '';
  return `${notes}${section('Examples', exampleLines(name, help))}${section('Exit codes', exits)}\nSee ${manual(help.page)}`;
}

/** Help lists the groups in the order of their first commands. */
export function addCommands(program: Command, commands: readonly Command[]): void {
  for (const command of commands) {
    const help = HELP[command.name()]!;
    program.addCommand(
      command.helpGroup(`${help.group}:`).addHelpText('after', () => afterFlags(command.name(), help)),
    );
  }
}

export const whereToGoOn = (): string => `
Each command's --help has examples and exit codes.
The manual starts at ${join(packageRoot(), 'README.md')}`;
