/** Which moves between releases CrateDB supports, from its release notes. The server itself lets most others through. */
import type { Store } from '../../../sidecar/shared/contract';
import { activeDrop, losesArchives } from '../../../sidecar/shared/lifecycle/contract';
import { compareVersions, isEarlier, lineOf } from '../../../sidecar/shared/version';
import { valueAt } from '../../base/json';
import { manual } from '../../base/manual';
import { names } from '../../kube/names';
import { named, objectsOf, taskConfigOf, type ClusterView } from '../../kube/reader';
import { crateContainerOf, imageOf } from '../../kube/reader/pod';
import { PACKAGE_VERSION } from '../../spec/package.generated';
import { faultOf, gcsRemedy, lacksGcsLogin, newestOf } from '../../spec/releases';
import { lacksBackups } from '../../status/backups';
import { groupTitle, newly, refuse, type Change, type Found } from '../change';
import { containersOf, podOf } from './folder';

/** Where the next line is not the next minor version. */
const NEXT_LINE: Readonly<Record<string, string>> = { '5.10': '6.0' };

/** The oldest release that can roll into a line, where that is not the first of the line before. */
const ROLLS_FROM: Readonly<Record<string, string>> = { '6.0': '5.10.1', '6.1': '6.0.2', '6.2': '6.1.2' };

const nextLine = (line: string): string => NEXT_LINE[line] ?? line.replace(/\d+$/, (minor) => `${Number(minor) + 1}`);

function* move(from: string, to: string, isSupervised: boolean, store?: Store['type']): Iterable<Found> {
  const setTo = (line: string): string =>
    `Set cluster.version to ${newestOf(line, store)}${store === 'gcs' ? '' : ` or a later ${line} release`}`;
  const viaRelease = (line: string): string => `${setTo(line)}, merge, and wait for the rollout. Then go on.`;
  const [fromLine, toLine] = [lineOf(from), lineOf(to)];
  const facts = [from, to];
  if (compareVersions(fromLine, toLine) > 0) {
    yield refuse(
      'downgrade',
      facts,
      `${to} cannot read the disks of ${from}: every restarted node would fail to start.`,
      `Stay on ${fromLine}. To go back, create a new cluster on ${to} and restore a snapshot from before the upgrade.${isSupervised ? ' If no node has begun the upgrade, as when it was refused, this revert is safe: "plan --live" checks that.' : ''}`,
    );
    return;
  }
  const oldest = ROLLS_FROM[toLine];
  if (toLine !== fromLine && toLine !== nextLine(fromLine)) {
    yield refuse(
      'skipped-version',
      facts,
      `${from} → ${to} skips ${nextLine(fromLine)}, and a rolling upgrade is supported to the next minor version only.`,
      viaRelease(compareVersions(from, ROLLS_FROM[nextLine(fromLine)] ?? from) < 0 ? fromLine : nextLine(fromLine)),
    );
  } else if (toLine !== fromLine && oldest && compareVersions(from, oldest) < 0) {
    yield refuse(
      'patch-first',
      facts,
      `${toLine} rolls from ${oldest} or later, not from ${from}.`,
      viaRelease(fromLine),
    );
  }
  const fault = faultOf(to);
  if (fault?.losesData) {
    yield refuse('data-loss-release', facts, `${to} ${fault.effect}.`, `${setTo(toLine)}.`);
  }
}

/** A snapshot is the only way back from a new minor version. */
function* wayBack({ before, after, kept }: Change): Iterable<Found> {
  const [old, next] = kept.find(([a, b]) => a.version && b.version && isEarlier(a.version, b.version)) ?? [];
  const store = after.config?.backup?.store;
  // Only the rollout task takes a snapshot before the first restart, and the old pods cannot write to a new volume.
  const isTooLate = store && !before.config?.backup && (after.rollout !== 'supervised' || store.type === 'fs');
  if (old && next && (isTooLate || lacksBackups(after.config, after.objects.values())))
    yield refuse(
      'upgrade-without-backups',
      [old.version, next.version],
      `The upgrade to ${lineOf(next.version!)} cannot be undone, and the cluster has no backups to go back to.`,
      `Stay on ${old.version} and name a store under spec.backups; merge, and wait. Then upgrade.${store ? '' : ' Or write backups: false, if its data may be lost.'}`,
    );
}

/** The tasks of 0.2.0, which recorded no cluster file, took archives on 6.0. Later ones wait for 6.1. */
function* oldArchives({ before, kept, history }: Change): Iterable<Found> {
  const leaves = kept.some(([{ version: a }, { version: b }]) => a && b && losesArchives(a) && isEarlier(a, b));
  if (!leaves) return;
  const earlier = history();
  for (const render of earlier ?? [[...before.objects.values()]]) {
    const objects = objectsOf([...render]);
    const config = taskConfigOf(objects, before.name);
    if (!config || !losesArchives(config.version) || named(objects, 'ConfigMap', names.record(before))) continue;
    // Without the history, a dry run may have come after the archives.
    const archived = config.lifecycle?.some((rule) =>
      earlier ? activeDrop(rule)?.archive : rule.steps.some(({ archive }) => archive),
    );
    if (archived)
      return yield refuse(
        'archives-unreadable',
        [],
        'A lifecycle rule has had archive: true on CrateDB 6.0, and no later release can restore the archives that it took there. They are the only copy of the partitions that were dropped.',
        `Stay on 6.0, list them with "snapshots --archives", and restore each that is from 6.0, as ${manual('reference/support.md#archives-on-60')} says. Then, or if there are none, accept this.`,
      );
  }
}

const runs = ({ objects }: ClusterView, image: string): boolean =>
  [...objects.values()]
    .flatMap((object) => podOf(object) ?? [])
    .some((pod) => containersOf(pod).some((each) => each.image === image));

/** The tasks run in that image too, so no code of this release would be there to notice. Earlier ones recorded no file. */
function* oldSidecar({ before, after, sides }: Change): Iterable<Found> {
  if (sides.before.stored) return;
  const image = valueAt(sides.after.record?.file.spec, ['sidecar', 'image']);
  if (typeof image !== 'string' || !runs(before, image) || !runs(after, image)) return;
  const { repository } = imageOf({ image });
  if (image !== `${repository}:${PACKAGE_VERSION}`)
    yield refuse(
      'stale-sidecar',
      [image],
      `sidecar.image is still ${image}, so the sidecars and tasks would run the code of an earlier release. That ignores what it does not know in these manifests.`,
      `Build this release's image, as ${manual('customizing.md#build-your-own-sidecar-image')} shows, and write "image: ${repository}:${PACKAGE_VERSION}" under spec.sidecar.`,
    );
}

export function* versionRules(change: Change): Iterable<Found> {
  const { before, after, kept } = change;
  yield* wayBack(change);
  yield* oldArchives(change);
  yield* oldSidecar(change);
  for (const [old, next] of kept) {
    const [from, to] = [old.version, next.version];
    if (!from || !to || from === to) continue;
    yield* move(from, to, before.rollout === 'supervised', after.config?.backup?.store.type);
    const [pinned, digest] = [old, next].map(({ template }) => imageOf(crateContainerOf(template)).digest);
    if (digest && digest === pinned) {
      yield refuse(
        'stale-digest',
        [from, to, digest],
        `The version changes from ${from} to ${to}, but the image's digest does not. The digest decides what runs, so the nodes would stay on ${from}.`,
        `Write the digest of ${to} after the version, or remove the digest.`,
      );
    }
    // The rules on supervision refuse this for another reason.
    if (after.suspended && after.rollout !== 'supervised' && compareVersions(lineOf(from), lineOf(to)) < 0) {
      yield refuse(
        'upgrade-while-suspended',
        [to],
        `No node starts on ${to} while the cluster is suspended, yet a later commit would take its disks for upgraded, and could skip ${lineOf(to)}.`,
        'Set the version in the commit that resumes the cluster, or after it.',
      );
    }
    if (old.held && !before.suspended) {
      yield refuse(
        'version-while-held',
        [old.name, from, to],
        `The version changes to ${to} while ${groupTitle(old)} is held from an earlier commit, so its nodes may not have reached ${from}.`,
        `Keep ${from} and remove that hold; merge and wait. Then set the new version and the hold in one commit.`,
      );
    }
  }
}

/** Also for a new cluster. It can be accepted, for an endpoint that needs no login or a release that has mended this. */
export const storeLoginRules = (change: Change): Found[] =>
  newly(change, function* ({ config }) {
    if (config?.backup?.store.type === 'gcs' && lacksGcsLogin(config.version))
      yield refuse(
        'store-login',
        ['gcs'],
        `CrateDB ${config.version} sends no login to Google Cloud Storage, so every backup and restore would fail.`,
        gcsRemedy(config.version),
      );
  });
