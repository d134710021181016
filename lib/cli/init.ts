import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, relative, resolve, sep } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { manual } from '../base/manual';
import { ARGO_CD_NAMESPACE } from '../gitops/argo-cd';
import { repoUrlField } from '../gitops/fields';
import { FLUX_NAMESPACE } from '../gitops/flux';
import { projectFiles } from '../init';
import { BASE, CLUSTERS, deployFile, RENDERED, targetsOf, type Project } from '../init/project';
import { applyCommands } from '../init/readme';
import { WORKFLOW } from '../init/workflow';
import { dnsLabel } from '../spec/schema/kubernetes';
import { parsedAs } from './options';
import { render } from './render';

interface Options extends Pick<Project, 'tool' | 'language' | 'name' | 'namespace'> {
  readonly repo?: string;
  readonly branch?: string;
  readonly controllerNamespace?: string;
  readonly fleet?: boolean;
  readonly guard?: boolean;
  readonly environments?: readonly string[];
}

interface Described extends Project {
  /** False when `repoUrl` is the placeholder. */
  readonly hasAddress: boolean;
}

const PLACEHOLDER = 'https://git.example.com/team/databases.git';

/** A new repository often has these already. Its own are kept, with this advice. */
const KEPT: Readonly<Record<string, string>> = {
  'README.md': `After npm install, the next steps are in ${manual('deploying.md')}.`,
  '.gitattributes':
    'To fold generated files in a review, give package-lock.json the attribute linguist-generated there.',
  '.gitignore': 'Make sure that it lists node_modules, and for cdk8s synth, /dist/.',
};

/** What the Git repository around `folder` says, if there is one. The folder need not exist yet. */
function surroundings(folder: string): { prefix: string; origin?: string; branch?: string } {
  let cwd = resolve(folder);
  while (!existsSync(cwd)) cwd = dirname(cwd);
  const git = (...args: string[]): string | undefined => {
    const { status, stdout } = spawnSync('git', args, { cwd, encoding: 'utf8' });
    return status === 0 ? stdout.replace(/\n$/, '') : undefined;
  };
  const above = git('rev-parse', '--show-prefix');
  if (above === undefined) return { prefix: '.' };
  return {
    prefix: posix.join(above, ...relative(cwd, folder).split(sep), '.'),
    // A clone made with a token has it in the address.
    origin: git('config', 'remote.origin.url')?.replace(/^(https?:\/\/)[^/]*@/, '$1'),
    branch:
      git('symbolic-ref', '--short', 'refs/remotes/origin/HEAD')?.replace(/^origin\//, '') ??
      git('symbolic-ref', '--short', 'HEAD'),
  };
}

function describe(folder: string, options: Options): Described {
  if (options.fleet && options.tool === 'flux')
    throw new Error(
      '--fleet makes an Argo CD ApplicationSet. With Flux, leave it out and add a Kustomization for each cluster.',
    );
  const { prefix, origin, branch } = surroundings(folder);
  // The origin may be a folder, which no controller can read.
  const address = options.repo ?? repoUrlField().safeParse(origin).data;
  return {
    ...options,
    prefix,
    repoUrl: address ?? PLACEHOLDER,
    hasAddress: address !== undefined,
    branch: options.branch ?? branch ?? 'main',
    controllerNamespace: options.controllerNamespace ?? (options.tool === 'flux' ? FLUX_NAMESPACE : ARGO_CD_NAMESPACE),
    fleet: options.fleet ?? false,
    guard: options.guard ?? false,
    environments: options.environments ?? [],
  };
}

function environmentNames(text: string, earlier: readonly string[] = []): string[] {
  const names = [...earlier, ...text.split(',').map((name) => parsedAs(dnsLabel)(name.trim()))];
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice) throw new InvalidArgumentError(`It has ${twice} twice. Name each environment once.`);
  const reserved = names.find((name) => [BASE, RENDERED].includes(name));
  if (reserved) throw new InvalidArgumentError(`${reserved} is the name of a folder of the project. Choose another.`);
  return names;
}

/** Whether `path` exists, if only as a broken link, or has a file in place of one of its folders. */
function isTaken(path: string): boolean {
  try {
    lstatSync(path);
    return true;
  } catch (cause) {
    return (cause as NodeJS.ErrnoException).code === 'ENOTDIR';
  }
}

function warnings(project: Described, kept: readonly string[]): string[] {
  const { hasAddress, prefix, language } = project;
  const found = kept.map((path) => `${path} exists, and is left as it is. ${KEPT[path]}`);
  if (!hasAddress) {
    const file = language === 'yaml' ? targetsOf(project).map(deployFile).join(', ') : 'main.ts';
    found.push(
      `There is no --repo and no Git remote "origin" with an HTTP or SSH address. Replace ${PLACEHOLDER} in ${file}.`,
    );
  }
  if (project.tool === 'argocd' && project.environments.length > 0)
    found.push(
      `Argo CD has to know the Kubernetes clusters by the names ${project.environments.join(', ')}. Add each with: argocd cluster add CONTEXT --name NAME`,
    );
  if (prefix !== '.')
    found.push(`This is ${prefix}/ of a larger repository, and the paths say so. Move ${WORKFLOW} to its top.`);
  return found;
}

async function init(folder: string, options: Options): Promise<void> {
  const project = describe(folder, options);
  const files = projectFiles(project);
  const folders = project.language === 'yaml' ? [CLUSTERS, RENDERED] : [RENDERED];
  const taken = [...folders, ...Object.keys(files)].filter((path) => isTaken(join(folder, path)));
  const clashes = taken.filter((path) => !KEPT[path]);
  if (clashes.length > 0)
    throw new Error(`${clashes.join(', ')}: in the way in ${folder}, so nothing was written. Give init a new folder.`);

  const contents = Object.entries(files)
    .filter(([path]) => !taken.includes(path))
    .map(([path, content]) => [path, typeof content === 'string' ? content : content()] as const);
  for (const [path, content] of contents) {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { flag: 'wx' });
    if (!path.startsWith(`${RENDERED}/`)) console.log(`wrote ${file}`);
  }
  if (project.language === 'yaml')
    await render([join(folder, CLUSTERS)], { output: join(folder, RENDERED), split: true });
  console.log(`wrote ${join(folder, RENDERED)}`);
  for (const warning of warnings(project, taken)) console.error(`warning: ${warning}`);
  const apply = applyCommands(project).join(' and ');
  console.log(`\nNext${folder === '.' ? '' : `, in ${folder}`}: npm install, commit and push, then ${apply}`);
  console.log(`Without Argo CD or Flux, see ${manual('deploying.md#apply-with-kubectl')}`);
}

export const initCommand = (): Command =>
  new Command('init')
    .description('start a GitOps repository with one private cluster; never overwrites a file')
    .argument('[dir]', 'where to write', '.')
    .addOption(new Option('--tool <tool>', 'what applies the manifests').choices(['argocd', 'flux']).default('argocd'))
    .addOption(
      new Option('--language <language>', 'what describes the clusters')
        .choices(['yaml', 'typescript'])
        .default('yaml'),
    )
    .option('--name <name>', "the cluster's name", 'db')
    .option('-n, --namespace <name>', "the cluster's namespace", 'cratedb')
    .option('--repo <url>', 'the address that the controller reads the repository at (default: that of origin)')
    .option('--branch <name>', "the branch to deploy (default: origin's default, else the current one, else main)")
    .option('--controller-namespace <name>', 'where Argo CD or Flux runs (default: argocd, or flux-system)')
    .option(
      '--environments <names>',
      'the same cluster in several Kubernetes clusters, such as dev,prod',
      environmentNames,
    )
    .option('--fleet', 'an Argo CD ApplicationSet for every rendered cluster, in place of one Application')
    .option('--guard', "a cluster-wide admission policy that refuses to delete a database's claims or namespace")
    .action(init);
