/** Where a rendered folder keeps each cluster: in `<namespace>/<name>/`, below `<environment>/` if it has one. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { filesUnder } from '../base/files';
import { toYaml } from '../base/yaml/write';
import { clusterOf } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { ENVIRONMENT_LABEL, environmentOf } from '../spec/environment';
import { objectsIn } from './rendered';

export interface Place {
  readonly environment?: string;
  readonly namespace: string;
  readonly name: string;
}

/** A folder that is named after the environment is that environment's own, so `-o rendered/prod` writes where `-o rendered` does. */
export const folderOf = (top: string, { environment, namespace, name }: Place): string =>
  environment && environment !== basename(resolve(top)) ? join(environment, namespace, name) : join(namespace, name);

/** The visible entries of a folder, which may be a symbolic link. Anything that is no folder has none. */
export const entriesOf = (path: string): string[] =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(path)
        .filter((name) => !name.startsWith('.'))
        .sort()
        .map((name) => join(path, name))
    : [];

export const isYamlFile = (path: string): boolean =>
  path.endsWith('.yaml') && statSync(path, { throwIfNoEntry: false })?.isFile() === true;

/** A folder of that depth without the environment's label is the output of another render, and none of this one's business. */
function isOfEnvironment(file: string): boolean {
  const environment = basename(dirname(dirname(dirname(file))));
  return readFileSync(file, 'utf8').includes(toYaml({ [ENVIRONMENT_LABEL]: environment }).trimEnd());
}

/** The YAML files of each folder in which a render of `top` may have put a cluster. */
export function* storedClusters(top: string): Iterable<string[]> {
  for (const upper of entriesOf(top)) {
    for (const folder of entriesOf(upper)) {
      const entries = entriesOf(folder);
      yield entries.filter(isYamlFile);
      for (const inner of entries.filter((entry) => !entry.endsWith('.yaml'))) {
        const files = entriesOf(inner).filter(isYamlFile);
        if (files.some(isOfEnvironment)) yield files;
      }
    }
  }
}

/** The objects under a path, for a command that talks to one Kubernetes cluster. */
export function objectsOfOneEnvironment(path: string): unknown[] {
  const objects = filesUnder(path).flatMap((file) => [...objectsIn(file)]);
  const sets = (objects as KubeObject[]).filter((object) => clusterOf(object) && object.kind === 'StatefulSet');
  const environments = new Set(sets.map(({ metadata }) => environmentOf(metadata) ?? '(none)'));
  const remedy = 'Give the folder of one environment, and its Kubernetes cluster with --context.';
  if (environments.size > 1)
    throw new Error(`${path} holds the environments ${[...environments].join(', ')}. ${remedy}`);
  const ids = sets.map(({ metadata }) => `${metadata.namespace}/${metadata.name}`);
  const twice = ids.find((id, i) => ids.indexOf(id) < i);
  if (twice) throw new Error(`${path} holds the StatefulSet ${twice} twice. ${remedy}`);
  return objects;
}
