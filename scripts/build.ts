// Bundles the sidecar and the CLI into build/. `npm run build` then compiles the library beside them.
import { buildSync, type BuildOptions } from 'esbuild';
import { buildRuntime } from './runtime';

const common: BuildOptions = { bundle: true, platform: 'node', target: 'node20', minify: true, logLevel: 'warning' };

buildSync({
  ...common,
  entryPoints: ['lib/cli/main.ts'],
  outfile: 'build/cli.js',
  external: ['./on-call.js', './program.js'],
  banner: { js: '#!/usr/bin/env node' },
});

buildSync({
  ...common,
  entryPoints: ['lib/cli/program.ts'],
  outfile: 'build/program.js',
  external: ['#sidecar', './on-call.js', './rehearsal.js'],
});

buildSync({
  ...common,
  entryPoints: ['lib/cli/on-call.ts'],
  outfile: 'build/on-call.js',
  external: ['#sidecar'],
  banner: {
    js: '// The on-call commands of cdk8s-cratedb (Apache-2.0). It bundles commander and lossless-json (both MIT).',
  },
});

buildSync({
  ...common,
  entryPoints: ['lib/cli/rehearsal.ts'],
  outfile: 'build/rehearsal.js',
  banner: { js: '// The tasks of cdk8s-cratedb (Apache-2.0), as its command rehearse runs them.' },
});

void buildRuntime(common);
