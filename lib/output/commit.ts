/** Changes many files as one: each is written aside, then renamed into place, and a failure puts all of them back. */
import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { explained, realPath } from '../base/files';
import { contentOf, type Difference, type Folder } from './folder';
import { removeEmpty, type Staging } from './staging';

/** A symbolic link may lead to another file system, which no rename can reach. The copy is then made beside the target. */
function move(from: string, to: string): void {
  try {
    fs.renameSync(from, to);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'EXDEV') throw cause;
    const beside = join(dirname(to), `.${basename(to)}.staged`);
    try {
      fs.copyFileSync(from, beside);
      fs.renameSync(beside, to);
    } finally {
      fs.rmSync(beside, { force: true });
    }
  }
}

/** The user knows the file by its own name, and not by that of its staged copy. */
function about<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw new Error(explained(Object.assign(cause as Error, { path })), { cause });
  }
}

interface Step {
  readonly path: string;
  readonly real: string;
  /** The new content, unless the file is to go. */
  readonly staged?: string;
  /** The old content, if there is any. */
  readonly backup?: string;
}

function prepare({ path, file, state }: Difference, staging: Staging): Step {
  const [staged, backup] = [file && staging.next(), state === 'missing' ? undefined : staging.next()];
  if (staged) fs.writeFileSync(staged, contentOf(file!));
  if (backup) fs.copyFileSync(path, backup, fs.constants.COPYFILE_FICLONE);
  return { path, real: realPath(path), staged, backup };
}

function apply({ path, real, staged, backup }: Step, undo: (() => void)[]): void {
  const created = backup ? undefined : fs.mkdirSync(dirname(real), { recursive: true });
  if (created) undo.push(() => removeEmpty(dirname(real), created));
  if (staged) move(staged, real);
  else fs.unlinkSync(real);
  undo.push(() => about(path, () => (backup ? move(backup, real) : fs.unlinkSync(real))));
}

/** What could not be undone, as sentences. One such file does not keep the others from being put back. */
const rollBack = (undo: readonly (() => void)[]): string[] =>
  undo.toReversed().flatMap((step) => {
    try {
      step();
      return [];
    } catch (cause) {
      return explained(cause);
    }
  });

export function commit(changes: readonly Difference[], stagingOf: (folder: Folder) => Staging): void {
  const undo: (() => void)[] = [];
  try {
    const steps = changes.map((change) => about(change.path, () => prepare(change, stagingOf(change.folder))));
    for (const step of steps) about(step.path, () => apply(step, undo));
  } catch (cause) {
    const stuck = rollBack(undo);
    const outcome = stuck.length > 0 ? `Some files could not be put back: ${stuck.join(' ')}` : 'Nothing was written.';
    throw new Error(`${explained(cause)} ${outcome}`, { cause });
  }
  for (const { folder, path } of changes.filter(({ state }) => state === 'left-over')) {
    // If the file was a symbolic link, that now leads nowhere.
    fs.rmSync(path, { force: true });
    removeEmpty(resolve(dirname(path)), `${resolve(folder.path)}/`);
  }
}
