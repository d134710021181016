import { compareMigrations, isWithin, type Migrations, type Schedule } from '../../../sidecar/shared/migrations';
import { isUndo, versionOf } from '../../sql/names';
import { readScript } from '../../sql/script';
import { UTC } from '../cron';
import type { Spec } from '../schema';
import { LATEST } from '../schema/migrations';

export interface TimedSchedule extends Schedule {
  readonly cron: string;
  readonly timeZone: string;
}

export const targetOf = ({ target }: NonNullable<Spec['migrations']>): string | undefined =>
  target === LATEST ? undefined : target;

/** The names and texts of the files that are not above the target. One without a version is among them, to be refused. */
export const filesWithin = (migrations: NonNullable<Spec['migrations']>): [string, string][] =>
  Object.entries(migrations.files ?? {}).filter(([name]) => isWithin(versionOf(name) ?? '0', targetOf(migrations)));

export function resolveMigrations({ migrations }: Spec): Migrations | undefined {
  if (!migrations) return undefined;
  const { baseline, resolve } = migrations;
  return {
    files: filesWithin(migrations)
      .filter(([name]) => !isUndo(name))
      .map(([name, text]) => ({ name, version: versionOf(name) ?? '0', statements: readScript(text).statements }))
      .sort((a, b) => compareMigrations(a.version, b.version)),
    target: targetOf(migrations),
    baseline,
    resolve: resolve?.length ? resolve : undefined,
  };
}

export const resolveSchedules = ({ schedules = [] }: Spec): TimedSchedule[] =>
  schedules.map(({ name, cron, timeZone = UTC, sql }) => ({
    name,
    cron,
    timeZone,
    statements: readScript(sql).statements,
  }));
