/** Reads how a pod, or a pod template, runs CrateDB. */
import { posix } from 'node:path';
import { ANNOTATIONS, CONTAINERS } from '../names';
import type { Container, PodTemplate } from '../object';

export interface Image {
  /** As written, with its registry if it names one. */
  readonly repository: string;
  readonly tag?: string;
  readonly digest?: string;
  /** The tag, if it names one release. `latest` and `6.4` do not. */
  readonly version?: string;
}

export function imageOf({ image = '' }: Pick<Container, 'image'> = {}): Image {
  const [, repository = '', tag, digest] = /^(.*?)(?::([^/:@]+))?(?:@(.*))?$/s.exec(image) ?? [];
  return { repository, tag, digest, version: /^\d+\.\d+\.\d+/.test(tag ?? '') ? tag : undefined };
}

/** Docker Hub's `crate` has several spellings, from the short name to `docker.io/library/crate`. */
export const isOfficialImage = ({ repository }: Image): boolean =>
  /^((index\.|registry-1\.)?docker\.io\/)?(library\/)?crate$/.test(repository);

export const crateContainerOf = ({ spec }: Pick<PodTemplate, 'spec'>): Container | undefined =>
  spec?.containers?.find(({ name }) => name === CONTAINERS.crate);

export type Mount = NonNullable<Container['volumeMounts']>[number];

/** The innermost mount that a path of the container lies on. */
export const mountOf = (path: string, { volumeMounts = [] }: Container): Mount | undefined =>
  volumeMounts
    .filter(({ mountPath }) => !/^\.\.(\/|$)/.test(posix.relative(mountPath, path)))
    .sort((a, b) => b.mountPath.length - a.mountPath.length)
    .at(0);

/** The crate.yml of one of our pods, with each value as written there, which is JSON. */
export function settingsOf({ metadata }: Pick<PodTemplate, 'metadata'>): Record<string, string> {
  const lines = metadata?.annotations?.[ANNOTATIONS.config]?.matchAll(/^([^:\n]+): (.*)$/gm) ?? [];
  return Object.fromEntries([...lines].map(([, setting, value]) => [setting!, value!]));
}
