import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { renderCluster } from '../../lib/render';
import { ROOT } from './process';

export const RELEASED = join(ROOT, 'test/released');

/** The commit of each earlier release. */
export const COMMITS = { '0.1.0': 'e351423', '0.2.0': '1b1868e' };

/** False in a shallow clone, where a test that needs the release has to be skipped. */
export const hasCommit = (commit: string) => spawnSync('git', ['cat-file', '-e', commit], { cwd: ROOT }).status === 0;

export const documentsIn = (file: string): any[] =>
  parseAllDocuments(readFileSync(file, 'utf8'), { version: '1.1' }).map((document) => document.toJS());

/** The objects that a release wrote into a folder. */
export const objectsUnder = (folder: string): any[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.yaml'))
    .flatMap((name) => documentsIn(join(folder, name)));

/** Today's objects for valid cluster files. */
export const renderAll = (files: any[]): any[] =>
  files.flatMap((file) => {
    const { cluster, objects, problems } = renderCluster(file);
    if (!cluster) throw new Error(JSON.stringify(problems));
    return objects;
  });
