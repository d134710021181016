/** Where the warnings of constructs go. */
let collected: string[] | undefined;

/** `subject` is a construct's path, or a place in a file. */
export function warn(subject: string, message: string): void {
  if (collected) collected.push(`${subject}: warning: ${message}`);
  else process.emitWarning(`${subject}: ${message}`, 'CrateDbWarning');
}

/** While `action` runs, warnings go to `lines` as the CLI words them, and are no process warnings. */
export function collectingWarnings<T>(lines: string[], action: () => T): T {
  const outer = collected;
  collected = lines;
  try {
    return action();
  } finally {
    collected = outer;
  }
}
