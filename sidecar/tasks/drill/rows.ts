/** Whether the tables that had rows have come back with some. It needs no query of the user's. */
import { DRILL_RECORDS, type DrillRecord } from '../../shared/drill';
import { Failed } from '../../shared/step-error';
import type { Context } from '../runtime/context';
import { annotationOf, MOST_RECORDED_TABLES } from '../runtime/records';
import { inventory, nameOf } from '../store/contents';
import type { DrillSession } from './session';
import type { Source } from './snapshot';

/** The tables that held rows in the last drill which got as far as counting. */
export const tablesThatHadRows = async (context: Context): Promise<readonly string[] | undefined> =>
  (await annotationOf<DrillRecord>(context, DRILL_RECORDS.last)).value?.filled;

/** Gives the tables that hold rows, and the failure if one is empty that had rows at its backup or in the last drill. */
export async function checkRows(
  { sql }: DrillSession,
  { snapshot, filled: atBackup }: Source,
  before: readonly string[] = [],
): Promise<{ filled: string[]; failure?: Failed }> {
  const { tables, filled } = await inventory(sql);
  const empty = tables.map(nameOf).filter((table) => !filled.includes(table));
  const [lost, emptied] = [atBackup, before].map((had) => empty.filter((table) => had.includes(table)));
  const failure =
    lost!.length > 0
      ? new Failed({ code: 'drill-rows-lost', snapshot: snapshot.name, tables: lost! })
      : emptied!.length > 0
        ? new Failed({ code: 'drill-tables-emptied', snapshot: snapshot.name, tables: emptied! })
        : undefined;
  return { filled: filled.slice(0, MOST_RECORDED_TABLES), failure };
}
