import { changesLedger, isWithin, LEDGER_SCHEMA, SQL_USER } from '../../../sidecar/shared/migrations';
import { error, isError, shown, warning, type Path, type Problem } from '../../base/problem';
import type { Fault } from '../../sql/mistakes';
import { FIRST_VERSION, isUndo, misnamed, versionOf } from '../../sql/names';
import { MAX_SQL_BYTES, MOST_FAULTS, readScript, TOO_MUCH_SQL } from '../../sql/script';
import type { Cluster } from '../cluster';
import { filesWithin, targetOf } from '../resolve/migrations';
import type { Spec } from '../schema';
import { tableRules } from './tables';

const AT = ['spec', 'migrations'];

/** For a folder, lib/input turns "line 3:" into the place in the file. */
const located = (path: Path, faults: readonly Fault[]): Problem[] =>
  faults.map(({ line, message }) => error(path, `line ${line}: ${message}`));

function* nameAndText(name: string, text: string, twin: string | undefined): Iterable<Problem> {
  const at = [...AT, 'files', name];
  if (isUndo(name)) return yield warning(at, 'is an undo migration, which never runs. To go back, write a new file.');
  if (!versionOf(name)) return yield error(at, misnamed(name));
  if (twin) yield error(at, `has the same version as ${twin}. Give the newer file the next number.`);
  const { statements, faults } = readScript(text);
  yield* located(at, faults);
  if (statements.length + faults.length === 0)
    yield warning(at, 'holds no statement, and cannot get one once it is merged. Write its SQL first, or remove it.');
}

function* targetRules(
  migrations: NonNullable<Spec['migrations']>,
  versions: ReadonlyMap<string, string>,
): Iterable<Problem> {
  const [at, target] = [[...AT, 'target'], targetOf(migrations)];
  const { files, baseline = '0' } = migrations;
  if (!files || target === undefined) return;
  const first = Object.keys(files).find((name) => versionOf(name) === FIRST_VERSION);
  if (target === '0' && first)
    yield error(
      at,
      `is 0, which means no file, and could be taken for ${first}. Name a later file, or give that one the version 0.1.`,
    );
  else if (target !== '0' && !versions.has(target))
    yield error(at, `${shown(target)} is the version of no file. Name one, 0 for none, or latest for all.`);
  else if (!isWithin(baseline, target))
    yield error(
      at,
      `is below migrations.baseline, which says that the tables have had version ${baseline}. Raise it to that.`,
    );
}

/** A file above the target is judged when the cluster gets it. */
function* fileRules(migrations: NonNullable<Spec['migrations']>): Iterable<Problem> {
  const { path, files, baseline, resolve = [] } = migrations;
  if (path !== undefined && files) yield error(AT, 'has both path and files. Keep one of them.');
  else if (path !== undefined) yield error([...AT, 'path'], 'has not been read. Give the files under files.');
  else if (!files) yield error(AT, 'names no files. Add path, with their folder.');
  const versions = new Map<string, string>();
  let errors = 0;
  for (const [name, text] of filesWithin(migrations)) {
    const version = versionOf(name) ?? name;
    for (const problem of errors < MOST_FAULTS ? nameAndText(name, text, versions.get(version)) : []) {
      errors += Number(isError(problem));
      yield problem;
    }
    versions.set(version, name);
  }
  yield* targetRules(migrations, versions);
  if (baseline === '0' && versions.has(FIRST_VERSION))
    yield error(
      [...AT, 'baseline'],
      `is 0, which means that the tables have had no file, and could be taken for ${versions.get(FIRST_VERSION)}. Give that file the version 0.1, and write "0.1" here if they have had it.`,
    );
  if (files && baseline !== undefined && baseline !== '0' && !Object.keys(files).map(versionOf).includes(baseline))
    yield error([...AT, 'baseline'], `${shown(baseline)} is the version of no file. Name one, or 0 for none.`);
  for (const [i, { id }] of resolve.entries())
    if (resolve.findIndex((other) => other.id === id) < i)
      yield error([...AT, 'resolve', i, 'id'], 'is decided twice. Keep one decision.');
}

function* scheduleRules({ schedules = [] }: Spec, cluster: Cluster): Iterable<Problem> {
  for (const [i, { name, sql }] of schedules.entries()) {
    const at = ['spec', 'schedules', i];
    if (schedules.findIndex((other) => other.name === name) < i)
      yield error([...at, 'name'], `${shown(name)} is used twice. Rename one.`);
    const faults = located([...at, 'sql'], readScript(sql).faults);
    yield* faults;
    if (faults.length === 0 && cluster.schedules[i]!.statements.length === 0)
      yield error([...at, 'sql'], 'holds no statement. Write one, or remove the schedule.');
  }
}

export function* migrationRules(spec: Spec, cluster: Cluster): Iterable<Problem> {
  const { migrations, schedules } = cluster;
  if (!migrations && schedules.length === 0) return;
  const at = migrations ? AT : ['spec', 'schedules'];
  if (spec.migrations) yield* fileRules(spec.migrations);
  yield* scheduleRules(spec, cluster);
  yield* tableRules(cluster);
  // As it is written in the ConfigMap, where each statement also takes lines of its own.
  if (Buffer.byteLength(JSON.stringify({ migrations, schedules }, null, 2)) > MAX_SQL_BYTES)
    yield error(at, TOO_MUCH_SQL);
  if (cluster.principals.some(({ name }) => name === SQL_USER))
    yield error(at, `runs as the user ${SQL_USER}, and the file has a user or role of that name. Rename that one.`);
  for (const { name, kind } of cluster.principals.filter(({ privileges }) => privileges.some(changesLedger)))
    yield error(
      ['spec', `${kind}s`, spec[`${kind}s`]!.findIndex((each) => each.name === name), 'grants'],
      `lets ${shown(name)} change the schema ${LEDGER_SCHEMA}, whose ledger keeps statements from running twice. Grant only DQL there.`,
    );
  const settings = [cluster.runtimeSettings, ...cluster.groups.map((group) => group.settings)];
  if (settings.some((each) => String(each['stats.enabled']) === 'false'))
    yield error(at, 'needs sys.jobs to see a statement that is running. Remove the setting stats.enabled.');
}
