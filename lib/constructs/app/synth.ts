/** Has `app.synth()`, and so `cdk8s synth`, refuse what `plan` would refuse of the folder that it writes. */
import { YamlOutputType, type App } from 'cdk8s';
import type { Construct } from 'constructs';
import type { KubeObject } from '../../kube/object';
import { outputFile } from '../../output/folder';
import { findingLines, tell } from '../../output/report';
import { isEmptiedByCdk8s, notReviewed, review, undoEmptying } from '../../output/review';
import { DiskTree, NOTHING, proposed } from '../../output/tree';
import { synthesize } from './charts';

const FILE_PER_OBJECT: readonly unknown[] = [
  YamlOutputType.FILE_PER_RESOURCE,
  YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE,
];

const fileOf = ({ kind, metadata }: KubeObject): string => `${kind}.${metadata.name}.k8s.yaml`;

/** The objects in the order in which `plan` will read them. */
function objectsOf(app: App): KubeObject[] {
  const objects = [...synthesize(app)].flatMap((chart) => chart.objects);
  return FILE_PER_OBJECT.includes(app.yamlOutputType)
    ? objects.sort((a, b) => (fileOf(a) < fileOf(b) ? -1 : 1))
    : objects;
}

/** Prints the warnings, and returns a validation error if the change is refused. */
function refusals(app: App): string[] {
  const disk = new DiskTree(app.outdir);
  const file = outputFile(`app${app.outputFileExtension.replace(/(\.ya?ml)?$/, '.yaml')}`, NOTHING, objectsOf(app));
  const next = proposed(disk, [file], disk.paths);
  const { plan, notes } = review(disk, next, {}, false);
  if (!plan.refused) {
    tell({ lines: [...notes, ...findingLines(plan)], exitCode: 0 });
    return [];
  }
  undoEmptying(app.outdir);
  const isRemoval = plan.clusters.some(({ action }) => action === 'remove');
  const advice =
    isRemoval && isEmptiedByCdk8s(app.outdir)
      ? [`cdk8s synth deletes ${app.outdir}/.accept, so add the id of a removal to the accept of a cluster that stays.`]
      : [];
  return [['The change is refused, and nothing was written.', ...notes, ...findingLines(plan), ...advice].join('\n')];
}

/** It is said once in a process, since a test suite may call `synthYaml` for every case. */
const unsaid = [notReviewed('synthYaml() has no earlier render to compare with.')];

const unreviewed = new WeakMap<App, () => void>();

/**
 * cdk8s validates an App for `Testing.synth` and `chart.toJson()` too, and does not say who asks. Those must touch
 * neither Git nor the disk, so `synth` is wrapped to tell the validation that this call writes files.
 */
export function reviewAtSynthesis({ node }: Construct): void {
  const app = node.root as App;
  if (unreviewed.has(app) || typeof app.synth !== 'function') return;
  const [synth, synthYaml] = [app.synth.bind(app), app.synthYaml.bind(app)];
  unreviewed.set(app, synth);
  let isDue = false;
  app.synth = (): void => {
    isDue = true;
    synth();
  };
  app.synthYaml = (): string => {
    tell({ lines: unsaid.splice(0), exitCode: 0 });
    return synthYaml();
  };
  app.node.addValidation({
    validate: () => {
      if (!isDue) return [];
      // The review itself validates the App, and so does cdk8s again for each chart.
      isDue = false;
      return refusals(app);
    },
  });
}

/** `app.synth()` for an App that has passed its review in another folder. */
export const synthReviewed = (app: App): void => (unreviewed.get(app) ?? app.synth.bind(app))();
