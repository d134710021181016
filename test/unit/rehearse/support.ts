import { changesIn } from '../../../lib/rehearse/changes';
import { render } from '../../support/render';

/** A spec whose migrations are these texts, as `V1__m.sql` and so on. */
export const withSql = (files: readonly string[], spec: any = {}) => ({
  ...spec,
  migrations: { ...spec.migrations, files: Object.fromEntries(files.map((sql, i) => [`V${i + 1}__m.sql`, sql])) },
});

/** The change from one spec to another. Without the first, the cluster is new. */
export const changeOf = (before: object | undefined, after: object) =>
  changesIn({ before: before ? render(before) : [], after: render(after) })[0]!;

export const user = (name: string, ...grants: object[]) => ({ name, password: { generate: true }, grants });
