// Bundles the sidecar and the CLI into build/. `npm run build` then compiles the library beside them.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { buildSync, type BuildOptions } from 'esbuild';

const common: BuildOptions = { bundle: true, platform: 'node', target: 'node20', minify: true, logLevel: 'warning' };

buildSync({
  ...common,
  entryPoints: ['sidecar/main.ts'],
  outfile: 'build/crate-control.js',
  // Optional native helpers of ws, which it does without.
  external: ['bufferutil', 'utf-8-validate'],
  banner: { js: '// crate-control, of cdk8s-cratedb (Apache-2.0). It bundles ws and lossless-json (both MIT).' },
  lineLimit: 400,
});

buildSync({
  ...common,
  entryPoints: ['lib/cli/main.ts'],
  outfile: 'build/cli-main.js',
  external: ['#sidecar'],
  banner: { js: '(function (require) {' },
  footer: { js: '})' },
});

buildSync({
  ...common,
  entryPoints: ['lib/cli/launch.ts'],
  outfile: 'build/cli.js',
  banner: { js: '#!/usr/bin/env node' },
});

// V8 compiles a function when it first runs, so the cache is saved after a render.
const CACHE = 'build/cli-main.cache';
const saveCache = `const { script } = require('./build/cli.js');
  process.on('exit', () => fs.writeFileSync('${CACHE}', script.createCachedData()));`;
writeFileSync(CACHE, '');
execFileSync(process.execPath, ['--eval', saveCache, 'render', 'examples/cluster.yaml']);
