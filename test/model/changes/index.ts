/** Reads the changes of this folder. Each file has one base, and the changes that are made to it. */
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';

interface Written {
  /** What the real tasks make of it. */
  readonly label: 'passes' | 'fails';
  /** For a failure that only the real cluster can show: how the line begins in which `rehearse` has to say so. */
  readonly untried?: string;
  /** A new migration, after all others. */
  readonly sql?: string;
  readonly files?: Record<string, string>;
  /** Each of its fields replaces that of the base. */
  readonly spec?: object;
}

interface Base {
  readonly files: Record<string, string>;
  readonly spec: object;
  /** What clients have sent since the base was applied. */
  readonly application: readonly string[];
  readonly changes: Record<string, Written>;
}

export interface Change extends Pick<Written, 'label' | 'untried'>, Pick<Base, 'application'> {
  readonly name: string;
  readonly before: any;
  readonly after: any;
}

const specOf = (spec: any, files: object) => ({
  ...spec,
  cluster: { version: '6.4.1', ...spec.cluster },
  nodes: { data: [{ name: 'hot', replicas: 1 }] },
  ...(Object.keys(files).length > 0 && { migrations: { ...spec.migrations, files } }),
});

function changesOf(file: string): Change[] {
  const { files, spec, application, changes }: Base = parse(readFileSync(join(__dirname, file), 'utf8'));
  return Object.entries(changes).map(([name, { label, untried, sql, ...change }]) => ({
    name: `${basename(file, '.yaml')}: ${name}`,
    before: specOf(spec, files),
    after: specOf({ ...spec, ...change.spec }, { ...files, ...change.files, ...(sql && { 'V9__change.sql': sql }) }),
    ...{ label, untried, application },
  }));
}

export const CHANGES = readdirSync(__dirname)
  .filter((file) => file.endsWith('.yaml'))
  .flatMap(changesOf);
