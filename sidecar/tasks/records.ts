/** What tasks leave on the state ConfigMap, for `status` and for each other. */
import type { TaskRecord } from '../contract';
import type { Context } from './step';

export function annotate(
  { kube, config }: Context,
  annotation: string,
  value: object | null,
  resourceVersion?: string,
): Promise<void> {
  return kube.patch('ConfigMap', config.stateConfigMap, {
    metadata: { resourceVersion, annotations: { [annotation]: value && JSON.stringify(value) } },
  });
}

export function writeRecord(
  context: Context,
  annotation: string,
  result: TaskRecord['result'],
  message: string,
): Promise<void> {
  const record: TaskRecord = { result, message, revision: context.config.revision, at: new Date().toISOString() };
  return annotate(context, annotation, record);
}
