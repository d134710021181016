/** A resource saved with `kubectl get -o yaml` carries what the API server and controllers added to it. */
import { isMap } from '../base/json';

const SERVER_FIELDS =
  /^(uid|resourceVersion|generation|creationTimestamp|deletion\w+|managedFields|finalizers|ownerReferences|selfLink)$/;

/** The controllers' own notes on the resource. */
const BOOKKEEPING = /^(kubectl\.kubernetes\.io|kopf\.zalando\.org|operator\.cloud\.crate\.io)\//;

/** On our objects, these would tell a tool that they are part of what it applied before. A file's author may mean them. */
const APPLIERS =
  /^((argocd\.argoproj\.io|\w+\.toolkit\.fluxcd\.io|(meta\.)?helm\.sh)\/|app\.kubernetes\.io\/(instance|managed-by)$)/;

const without = (value: unknown, keys: RegExp): unknown =>
  isMap(value) ? Object.fromEntries(Object.entries(value).filter(([key]) => !keys.test(key))) : value;

export function asWritten({ status: _, ...file }: Record<string, unknown>): Record<string, unknown> {
  const metadata = without(file.metadata, SERVER_FIELDS);
  if (!isMap(metadata)) return file;
  const wasSaved = isMap(file.metadata) && Object.keys(file.metadata).length > Object.keys(metadata).length;
  const [labels, annotations] = [metadata.labels, metadata.annotations].map((map) =>
    without(wasSaved ? without(map, APPLIERS) : map, BOOKKEEPING),
  );
  return { ...file, metadata: { ...metadata, labels, annotations } };
}
