import { either, list, matching, object, required } from './fields';

export const drained = either(
  matching(/^[0-9a-f]{10}-[0-9a-f]{10}$/, 'the proof that "status" prints when the drain has finished'),
  object('AbandonedNodes', {
    abandon: required(
      list(matching(/^(data-[a-z0-9-]+|master)-\d+$/, "a node's name, such as data-hot-4")),
      'Every drained node that the commit removes. Any shard that is only there is given up.',
    ),
  }),
);

/** `abandon` as one text, like a proof. */
export const abandonment = (nodes: readonly string[]): string => `abandon ${nodes.toSorted().join(' ')}`.trimEnd();
