/** From paths on the command line to rendered clusters. */
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { explained, filesUnder, realPath } from '../base/files';
import { isMap } from '../base/json';
import { formatPath, isError } from '../base/problem';
import type { Entry, Located } from '../input';
import { ClusterFiles, linesOf, STDIN, textOf } from '../input/files';
import { withOldDefaults } from '../plan/rules/old-defaults';
import { renderCluster, type Rendering } from '../render';
import { Fleet } from '../render/fleet';
import type { Cluster } from '../spec/cluster';
import { fullName } from '../spec/environment';

export interface Defaults {
  readonly platform?: string;
  readonly namespace?: string;
}

export interface Rendered extends Pick<Rendering, 'objects' | 'rebuilt'> {
  /** The cluster file, merged with its bases and with the defaults of the command line. */
  readonly content: Readonly<Record<string, unknown>>;
  readonly cluster: Cluster;
}

const filled = (map: unknown, key: string, value: string | undefined): unknown =>
  isMap(map) && value ? { ...map, [key]: map[key] ?? value } : map;

/** `namespace/name`. A cluster with mistakes has its metadata only as written, which may not be fit to print. */
function nameOf(metadata: unknown): string | undefined {
  const { namespace, name } = (metadata ?? {}) as Record<string, unknown>;
  const parts = [namespace ?? 'default', name];
  return parts.every((part) => typeof part === 'string' && /^[\w.-]+$/.test(part)) ? parts.join('/') : undefined;
}

/** Renders one cluster at a time, and collects what there is to say. */
export class Inputs {
  readonly messages: string[] = [];
  errors = 0;
  /** Those of the errors that only ask for a field which had a default in earlier releases. */
  private unstated = 0;
  /** The inputs that were not rendered, because others extend them. */
  readonly bases: string[] = [];
  private readonly fleet = new Fleet();
  private readonly clusterFiles = new ClusterFiles();

  constructor(private readonly defaults: Defaults) {}

  /** Whether every cluster has been rendered, be it with the old default in place of a field that is now required. */
  get isComplete(): boolean {
    return this.errors === this.unstated;
  }

  private fail(message: string): void {
    this.messages.push(`error: ${message}`);
    this.errors++;
  }

  private tell(file: string, problems: readonly Located[], cluster?: string): void {
    this.messages.push(...linesOf(file, problems, cluster));
    this.errors += problems.filter(isError).length;
  }

  /** A file that may extend another is parsed at once, so that all bases are known before the first cluster is rendered. */
  private read(file: string): Iterable<Entry> {
    try {
      const text = textOf(file);
      if (text === undefined) this.messages.push(`warning: ${file} is rendered output, and is skipped.`);
      const entries = this.clusterFiles.entries(file, text ?? '');
      return text?.includes('extends') ? [...entries] : entries;
    } catch (cause) {
      this.fail(explained(cause));
      return [];
    }
  }

  private renderEntry(file: string, { cluster: written, problems: faults, locate }: Entry): Rendered | undefined {
    if (!written) {
      this.tell(file, faults);
      return undefined;
    }
    const metadata = filled(written.metadata, 'namespace', this.defaults.namespace);
    const content = { ...written, metadata, spec: filled(written.spec, 'platform', this.defaults.platform) };
    const { cluster, objects, problems, rebuilt } = renderCluster(content);
    const clashes = cluster ? this.fleet.add(cluster, objects) : [];
    const isNew = ({ path }: Located): boolean =>
      !faults.some((fault) => isError(fault) && formatPath(fault.path) === formatPath(path));
    const found = [...faults, ...[...problems, ...clashes].map(locate).filter(isNew)];
    this.tell(file, found, cluster ? fullName(cluster) : nameOf(metadata));
    if (cluster) return { content, cluster, objects, rebuilt };
    const asBefore = withOldDefaults(content, problems);
    const draft = asBefore && renderCluster(asBefore);
    if (!draft?.cluster) return undefined;
    this.unstated += problems.filter(isError).length;
    return { content, cluster: draft.cluster, objects: draft.objects };
  }

  private files(paths: readonly string[], output: string | undefined): string[] {
    const skipped = output !== undefined && existsSync(output) ? realPath(output) : undefined;
    const files = paths.flatMap((path) => {
      try {
        return path === STDIN ? path : filesUnder(path, { skip: (folder) => folder === skipped });
      } catch (cause) {
        this.fail(explained(cause));
        return [];
      }
    });
    return [...new Map(files.map((file) => [resolve(file), file])).values()];
  }

  /** After an error it goes on reading, to report the rest, but yields no more unless `isComplete`. */
  *render(paths: readonly string[], output?: string): Iterable<Rendered> {
    const inputs = this.files(paths, output).map((file) => ({ file, entries: this.read(file) }));
    for (const { file, entries } of inputs) {
      // In a cycle every file is a base, so one that cannot be merged is reported as if it were none.
      const isSound = !Array.isArray(entries) || (entries as Entry[]).every(({ cluster }) => cluster);
      if (isSound && this.clusterFiles.isBase(file)) {
        this.bases.push(file);
        continue;
      }
      for (const entry of entries) {
        const rendered = this.renderEntry(file, entry);
        if (rendered && this.isComplete) yield rendered;
      }
    }
  }
}
