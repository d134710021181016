/** How a new repository depends on this package: by a copy of its own, since no registry is known to have it. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createTar } from 'nanotar';
import { packageRoot } from '../base/files';
import { PACKAGE_VERSION } from '../spec/package.generated';
import { RENDERED, type Files } from './project';

export const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export const RENDERER = `renderer/cdk8s-cratedb-${PACKAGE_VERSION}.tgz`;
/** Also that of a later release. */
export const RENDERER_TARBALLS = `${posix.dirname(RENDERER)}/*.tgz`;

/** The running copy of the package, as `npm pack` would make it. */
function tarball(): Buffer {
  const root = packageRoot();
  const isFile = (path: string): boolean => statSync(join(root, path)).isFile();
  const under = (path: string): string[] =>
    isFile(path)
      ? [path]
      : readdirSync(join(root, path), { recursive: true, encoding: 'utf8' })
          .map((name) => posix.join(path, ...name.split(sep)))
          .filter(isFile);
  const { files } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as { files: string[] };
  const entries = ['package.json', 'LICENSE', ...files]
    .flatMap(under)
    .sort()
    .map((path) => ({ name: `package/${path}`, data: readFileSync(join(root, path)) }));
  return gzipSync(createTar(entries, { attrs: { mtime: 0 } }));
}

export const rendererFiles = (): Files => ({
  [RENDERER]: tarball,
  // The usual .gitignore of a Node project leaves tarballs out.
  [`${posix.dirname(RENDERER)}/.gitignore`]: '!*.tgz\n',
});

export const packageJson = (scripts: Record<string, string>, dependencies: Record<string, string> = {}): string =>
  json({
    private: true,
    scripts: { ...scripts, plan: `cdk8s-cratedb plan ${RENDERED}` },
    devDependencies: { 'cdk8s-cratedb': `file:${RENDERER}`, ...dependencies },
  });
