/** The fields of migrations and schedules. The statements themselves are told by `sqlLines`. */
import type { SqlStatement } from '../../../sidecar/shared/migrations';
import { shortHash } from '../../../sidecar/shared/naming';
import { names } from '../../kube/names';
import type { ClusterView } from '../../kube/reader';
import { listed, type Fields, type Reading } from './reading';

export const sqlOf = (statements: readonly SqlStatement[] = []): string[] => statements.map(({ sql }) => sql);

/** The checksum also changes when only a comment has moved the statements to other lines. */
const outline = (statements: readonly SqlStatement[]): string =>
  `${statements.length} statement(s), ${shortHash(statements.map(({ line, sql }) => ({ line, sql }))).slice(0, 6)}`;

function read({ config }: ClusterView): Fields {
  const { migrations, schedules = [] } = config ?? {};
  return {
    ...Object.fromEntries([
      ...(migrations?.files ?? []).map(
        ({ name, statements }) => [`migrations.files.${name}`, outline(statements)] as const,
      ),
      ...schedules.map(({ name, statements }) => [`schedule ${name}, sql`, outline(statements)] as const),
    ]),
    migrations: migrations?.files.length === 0 ? 'no files' : undefined,
    'migrations.baseline': migrations?.baseline,
    'migrations.resolve': listed(migrations?.resolve?.map(({ id, as }) => `id ${id} as ${as}`)),
  };
}

export const SQL_FIELDS: Reading<[ClusterView]> = {
  read,
  covers: /^ConfigMap\/\S+ data\.config\.json\.(migrations|schedules)\b/,
};

export function timingOf(cluster: ClusterView, name: string): { schedule?: string; timeZone?: string } {
  return cluster.objects.get(`CronJob/${names.schedule(cluster, name)}`)?.spec ?? {};
}

/** These are in the CronJobs, which a suspended cluster lacks. */
export const SCHEDULE_FIELDS: Reading<[ClusterView]> = {
  read: (cluster) =>
    Object.fromEntries(
      (cluster.config?.schedules ?? []).flatMap(({ name }) => {
        const { schedule, timeZone } = timingOf(cluster, name);
        return [
          [`schedule ${name}, cron`, schedule],
          [`schedule ${name}, timeZone`, timeZone === 'Etc/UTC' ? undefined : timeZone],
        ];
      }),
    ),
  covers: /^CronJob\/crate-sql-\S+ spec\.(schedule|timeZone)$/,
};
