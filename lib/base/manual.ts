/**
 * Where a page of the manual is, such as `backup.md#take-a-backup-now`, for someone who has installed the package. Messages
 * reach pull requests, so this is the same on every machine. A test checks each page and anchor that is given here.
 */
export const manual = (page: string): string => `node_modules/cdk8s-cratedb/docs/${page}`;
