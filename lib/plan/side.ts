/** One side of a change: the objects as they are, beside what today's renderer makes of the recorded cluster file. */
import { hides } from '../base/secrets';
import { ANNOTATIONS, isExtra, names } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { clusterView, type ClusterView, type StatefulSet } from '../kube/reader';
import { rebuild } from '../render/record';
import { diffObjects, ownObjects, placeOf, type ObjectDiff, type Objects } from './objects';

export interface Recorded {
  /** The merged cluster file, without its secrets, SQL and extra objects. */
  readonly file: Readonly<Record<string, unknown>>;
  /** What its fields give, without any podTemplate or patch. */
  readonly plain: Objects;
  /** What it gives with those. */
  readonly patched: Objects;
}

/** Hashes of other diffs. */
const HASH =
  /^StatefulSet\/.*\/(template|inputs|rollout)-hash$|config\.json\.(rollout\.marks\.|revision$)|^Job\/\S+ metadata\.name$|cloud\.crate\.io\/patches$/;

const withoutRevision = (args: unknown): string => String(args).replace(/,[0-9a-f]{10}$/, '');

/** Whether a diff changes only because others do. A Job's last argument is a hash of the tasks' configuration. */
export const isHash = (diff: ObjectDiff): boolean =>
  HASH.test(placeOf(diff)) ||
  (/^Job\/.*\[task\]\.args$/.test(placeOf(diff)) && withoutRevision(diff.before) === withoutRevision(diff.after));

/** A plan lists render's warnings by themselves. */
export const isWarnings = ({ object, path }: ObjectDiff): boolean =>
  object.startsWith('ConfigMap/crate-tasks-') && path === `metadata.annotations.${ANNOTATIONS.warnings}`;

/** A cdk8s Chart gives its namespace to every object, and Kubernetes drops that of a Namespace. */
const isDropped = ({ object, path }: ObjectDiff): boolean =>
  object.startsWith('Namespace/') && path === 'metadata.namespace';

/** Where `objects` are not as the cluster file says. `before` is the file's value, and `after` the real one. */
export const drift = (meant: Objects, objects: Objects): ObjectDiff[] =>
  diffObjects(meant, objects).filter(
    (diff) => !isWarnings(diff) && !isDropped(diff) && !(diff.path && hides(diff.before, diff.after)),
  );

/** Nothing is rendered until it is asked for, so a cluster that does not change costs nothing. */
export class Side {
  #read?: { readonly record?: Recorded; readonly objects: Objects };
  #drift?: ObjectDiff[];

  constructor(readonly view: ClusterView) {}

  /** The record as it is stored, whether or not it can be read. */
  get stored(): KubeObject | undefined {
    return this.view.objects.get(`ConfigMap/${names.record(this.view)}`);
  }

  /** Undefined for a folder of 0.1.0 or 0.2.0, a part that stands alone, and a record that today's schema refuses. */
  get record(): Recorded | undefined {
    return (this.#read ??= this.#load()).record;
  }

  /** Our objects. For a suspended cluster with a record, also those that it will have when it resumes. */
  get objects(): Objects {
    return (this.#read ??= this.#load()).objects;
  }

  /** Whatever the fields of the cluster file do not account for: a podTemplate, any patch, or another renderer. */
  get drift(): readonly ObjectDiff[] {
    return (this.#drift ??= this.record ? drift(this.record.plain, this.objects) : []);
  }

  #load(): { record?: Recorded; objects: Objects } {
    const { view } = this;
    const objects = ownObjects(view.objects.values());
    const rebuilt = rebuild(this.stored, view, view.suspended);
    if (!rebuilt) return { objects };
    const record = { file: rebuilt.file, plain: ownObjects(rebuilt.plain), patched: ownObjects(rebuilt.patched) };
    const waiting = ownObjects(rebuilt.waiting);
    return { record, objects: new Map([...objects, ...[...waiting].filter(([id]) => !objects.has(id))]) };
  }

  /** The cluster as it is once it has resumed. */
  asRunning(): ClusterView {
    const { view } = this;
    if (!view.suspended || !this.record) return view;
    const started = (object: KubeObject): KubeObject => {
      if (object.kind !== 'StatefulSet') return object;
      const { metadata, spec } = object as StatefulSet;
      const { [ANNOTATIONS.access]: _, ...annotations } = metadata.annotations ?? {};
      const replicas = Number(annotations[ANNOTATIONS.replicas] ?? 0);
      return { ...object, metadata: { ...metadata, annotations }, spec: { ...spec, replicas } };
    };
    const objects = [...Array.from(this.objects.values(), started), ...[...view.objects.values()].filter(isExtra)];
    return { ...clusterView(view.namespace, view.name, objects), suspended: false };
  }
}
