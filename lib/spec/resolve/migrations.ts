import { compareMigrations, type Migrations, type Schedule } from '../../../sidecar/shared/migrations';
import { isUndo, versionOf } from '../../sql/names';
import { readScript } from '../../sql/script';
import { UTC } from '../cron';
import type { Spec } from '../schema';

export interface TimedSchedule extends Schedule {
  readonly cron: string;
  readonly timeZone: string;
}

export function resolveMigrations({ migrations }: Spec): Migrations | undefined {
  if (!migrations) return undefined;
  const { files = {}, baseline, resolve } = migrations;
  return {
    files: Object.entries(files)
      .filter(([name]) => !isUndo(name))
      .map(([name, text]) => ({ name, version: versionOf(name) ?? '0', statements: readScript(text).statements }))
      .sort((a, b) => compareMigrations(a.version, b.version)),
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
