/** Some code is in ConfigMaps that a task's pod does not wait for, since only some clusters have them. */
import { log, messageOf } from '../../shared/log';

/** For an import of such code that has failed. A process never sees files that came later, but the Job's next pod does. */
export function startAgain(cause: unknown): never {
  log.error(`This pod started without code that it needs, so it makes way for another: ${messageOf(cause)}`);
  process.exit(1);
}
