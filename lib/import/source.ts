/** The inputs of import, and the errors and warnings that it collects. */
import type { CrateDbFile } from '../spec/props.generated';

/** The command's options. Each one wins over what the objects say. */
export interface Overrides {
  /** The StatefulSet to import, where there are several. */
  readonly statefulSet?: string;
  /** `metadata.name`. */
  readonly name?: string;
  /** `metadata.namespace`, for objects that name none. */
  readonly namespace?: string;
  /** The container that runs CrateDB. */
  readonly container?: string;
  /** The Service that clients use. */
  readonly service?: string;
  /** The headless Service. */
  readonly discoveryService?: string;
  /** The claim template that holds the data. */
  readonly claimTemplate?: string;
  /** The folder that holds `nodes/`: absolute in the old container, or relative to the volume. */
  readonly dataPath?: string;
  /** The folder of the blob tables, likewise. */
  readonly blobsPath?: string;
  /** CrateDB's `cluster.name`. */
  readonly clusterName?: string;
  /** The release that is running. */
  readonly crateVersion?: string;
}

/** Collected, so that one run names every missing fact. No entry holds the value of a setting or a variable. */
export interface Remarks {
  /** Why no file can be written. */
  readonly errors: string[];
  /** What the file does not carry over. */
  readonly warnings: string[];
}

/** A map with no entry is a field left out. */
export const unlessEmpty = <T>(entries: readonly (readonly [string, T])[]): Record<string, T> | undefined =>
  entries.length > 0 ? Object.fromEntries(entries) : undefined;

export interface Imported {
  /** The cluster file. */
  readonly file: CrateDbFile;
  /** What the file does not carry over, and what changes for clients. */
  readonly warnings: readonly string[];
}
