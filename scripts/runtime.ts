/**
 * Bundles the code that runs in the cluster into build/runtime/, and lists in parts.json which ConfigMap each file goes into.
 * The server is one file. The tasks share chunks, each named by a hash of its content and of all that it imports, so a
 * pod that sees ConfigMaps of two releases finds a file missing, and cannot run a mixture.
 */
import { rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build, type BuildOptions, type Metafile } from 'esbuild';
import type { Parts } from '../lib/manifests/pod/runtime';
import { TASK_NAMES, TASKS } from '../sidecar/shared/tasks';

const FOLDER = 'build/runtime';
const ROOT = 'tasks.mjs';
const NOTICE = '// crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).';

/** What is loaded on demand. A chunk that several of them use goes with the first. */
const LOADED = {
  ...Object.fromEntries(TASK_NAMES.map((name) => [name, `sidecar/tasks/${TASKS[name].source}`])),
  exec: 'sidecar/tasks/runtime/pod-exec.ts',
  certificate: 'sidecar/tasks/certificate/index.ts',
  growth: 'sidecar/tasks/growth/index.ts',
};

function partsOf({ outputs }: Metafile): Parts {
  const closure = (path: string): string[] => [
    path,
    ...outputs[path]!.imports.filter(({ kind, external }) => kind === 'import-statement' && !external).flatMap((each) =>
      closure(each.path),
    ),
  ];
  const always = closure(`${FOLDER}/${ROOT}`);
  const uses = Object.entries(LOADED).map(([name, source]) => {
    const entry = Object.keys(outputs).find((path) => outputs[path]!.entryPoint === source);
    if (!entry) throw new Error(`No task loads ${source}.`);
    return { name, paths: [...always, ...closure(entry)] };
  });
  const partOf = (path: string): string => {
    const users = uses.filter(({ paths }) => paths.includes(path));
    if (!users[0]) throw new Error(`${outputs[path]!.entryPoint ?? path} is loaded on demand. Add it to TASKS.`);
    // Every cluster has converge, which would be the largest by far with all that it shares.
    return users[0].name === 'converge' && users.length > 1 ? 'shared' : users[0].name;
  };
  const files: Record<string, string[]> = {};
  for (const path of Object.keys(outputs).sort()) (files[partOf(path)] ??= []).push(basename(path));
  const needs = uses.map(({ name, paths }) => [name, [...new Set(paths.map(partOf))].sort()]);
  return { files, needs: Object.fromEntries(needs) as Parts['needs'] };
}

export async function buildRuntime(common: BuildOptions): Promise<void> {
  rmSync(FOLDER, { recursive: true, force: true });
  const options = { ...common, outdir: FOLDER, lineLimit: 400 };
  await build({
    ...options,
    entryPoints: { 'crate-control': 'sidecar/main.ts' },
    banner: { js: NOTICE },
    plugins: [
      {
        name: 'tasks',
        setup: (plugin) =>
          plugin.onResolve({ filter: /^\.\/tasks\/index\.js$/ }, () => ({ path: `./${ROOT}`, external: true })),
      },
    ],
  });
  const { metafile } = await build({
    ...options,
    entryPoints: { tasks: 'sidecar/tasks/index.ts' },
    format: 'esm',
    splitting: true,
    outExtension: { '.js': '.mjs' },
    metafile: true,
    // Optional native helpers of ws, which it does without.
    external: ['bufferutil', 'utf-8-validate'],
    // ws is CommonJS, and asks for Node's own modules with require.
    banner: { js: `${NOTICE}\nimport{createRequire}from"node:module";const require=createRequire(import.meta.url);` },
  });
  writeFileSync(`${FOLDER}/parts.json`, `${JSON.stringify(partsOf(metafile), null, 2)}\n`);
}
