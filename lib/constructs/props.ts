import { isDeepStrictEqual } from 'node:util';
import type { Construct } from 'constructs';
import { error, SpecError, type Path } from '../base/problem';
import { plain, type OnLate, type Selection } from './input';

const produce: OnLate = (late, path, selection) =>
  plain('produce' in late ? late.produce() : late.resolve(), produce, path, selection);

const CHANGED =
  'is a Lazy whose value changed after it was used. Give it its final value before you read the attributes of this construct that depend on it.';

/**
 * The props of a construct. Which objects there are depends on their values, so a Lazy cannot be passed on to cdk8s.
 * Instead, work on props that hold one waits until its result is read, or else until synthesis.
 */
export class Props<T> {
  private readonly copy: unknown;
  private late = false;

  constructor(
    private readonly owner: Construct,
    props: object,
  ) {
    this.copy = plain(props, (late) => {
      this.late = true;
      return late;
    });
  }

  /** Whether the props hold a Lazy. */
  get isLate(): boolean {
    return this.late;
  }

  /** Runs `work` once on the selected fields, and returns a function that gives its result. */
  use<Result>(work: (props: T) => Result, selection: Selection = true): () => Result {
    if (!this.late) {
      const result = work(this.copy as T);
      return () => result;
    }
    const used: { path: Path; value: unknown; again: () => unknown }[] = [];
    const record: OnLate = (late, path, inner) => {
      const again = (): unknown => produce(late, path, inner);
      const value = again();
      used.push({ path, value, again });
      return value;
    };
    let done: { result: Result } | undefined;
    const result = (): Result => {
      if (done) return done.result;
      used.length = 0;
      done = { result: work(plain(this.copy, record, [], selection) as T) };
      return done.result;
    };
    this.owner.node.addValidation({
      validate: () => {
        const changed = done ? used.filter(({ value, again }) => !isDeepStrictEqual(again(), value)) : [];
        if (changed.length > 0)
          throw new SpecError(
            this.owner.node.path,
            changed.map(({ path }) => error(path, CHANGED)),
          );
        result();
        return [];
      },
    });
    return result;
  }
}
