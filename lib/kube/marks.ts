/** The first lines by which rendered files are known. */
import { MANAGER } from './names';

/** It differs from the mark of a whole cluster's file, so that no reader takes one object for a cluster. */
const PART_MARK = `# Rendered by ${MANAGER}, one object a file.`;
export const PART_HEADER = Buffer.from(`${PART_MARK} Do not edit it.\n`);

export const isPart = (bytes: Buffer): boolean => bytes.subarray(0, PART_MARK.length + 3).includes(PART_MARK);

/** How the writer knows its own files. Every later release has to accept it. */
const MARK = `# Rendered by ${MANAGER}.`;
export const HEADER = Buffer.from(`${MARK} Edit the cluster file, not this one.\n`);
export const APP_HEADER = Buffer.from(`${MARK} Edit the cdk8s app, not this file.\n`);

/** Such a file holds one whole cluster. */
export const isRendered = (bytes: Buffer): boolean => bytes.subarray(0, MARK.length + 3).includes(MARK);

/** Whether render wrote a file, in either layout. */
export const isOutput = (bytes: Buffer): boolean => isRendered(bytes) || isPart(bytes);
