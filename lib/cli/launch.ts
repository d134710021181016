/**
 * Starts the CLI from V8's compiled form of it, which the build saves. Compiling takes a quarter of a small render.
 * V8 ignores a cache that another version of it made.
 */
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';

const filename = `${__dirname}/cli-main.js`;

export const script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData: readFileSync(`${__dirname}/cli-main.cache`),
});

(script.runInThisContext() as (load: NodeJS.Require) => void)(require);
