import { manual } from '../base/manual';
import { isSsh } from '../gitops/flux';
import { when } from '../kube/object';
import { RENDERER } from './package';
import {
  clusterFolder,
  deployFile,
  deployName,
  GUARD_FILE,
  RENDERED,
  targetsOf,
  type Project,
  type Target,
} from './project';
import { basePath, clusterPath } from './yaml';

const TOOLS = { argocd: 'Argo CD', flux: 'Flux' };

const listed = (items: readonly string[]): string => items.map((item) => `\`${item}\``).join(', ');
const sourceFiles = (project: Project): string =>
  listed(project.language === 'yaml' ? targetsOf(project).map(clusterPath) : ['main.ts']);

/** A Kustomization goes to the Kubernetes cluster that it is for. An Application goes to Argo CD's, and names the other. */
const applyCommand = (target: Target): string =>
  `kubectl ${target.environment && target.tool === 'flux' ? `--context ${target.environment} ` : ''}apply -f ${deployFile(target)}`;

/** The guard goes to the Kubernetes cluster of the database, whichever tool applies that. */
const guardCommand = ({ environment }: Target): string =>
  `kubectl ${environment ? `--context ${environment} ` : ''}apply -f ${GUARD_FILE}`;

export const applyCommands = (project: Project): string[] =>
  targetsOf(project).flatMap((target) => [...when(project.guard, guardCommand(target)), applyCommand(target)]);

const GUARD = `
\`${GUARD_FILE}\` refuses to delete the claims of any CrateDB cluster, or a namespace that holds one, until they are
annotated. Each refusal gives the command. It is cluster-wide, so it needs an administrator, and Kubernetes 1.30 or later.
`;

const statusCommand = (target: Target): string =>
  `npx --no-install cdk8s-cratedb status ./${clusterFolder(target)}${target.environment ? ` --context ${target.environment}` : ''} --wait`;

function environments(project: Project): string {
  if (project.environments.length === 0) return '';
  const base = project.language === 'yaml' ? `\`${basePath(project)}\`` : '`base` in `main.ts`';
  const controller =
    project.tool === 'flux'
      ? 'Each runs its own Flux. Never apply the Kustomizations of two environments to one Kubernetes cluster.'
      : `Argo CD has to know each under that name: \`argocd cluster add CONTEXT --name ${project.environments[0]}\`, with \`--in-cluster\`
for the one that it runs in. If each has its own Argo CD, apply only that environment's file there.`;
  return `Each environment (${listed(project.environments)}) is a Kubernetes cluster of its own, and ${base} holds what they share.
The commands below take an environment's name for the name of its kubectl context.
${controller}

`;
}

function credentials(project: Project): string {
  if (project.tool === 'argocd') return 'If this repository is private, give Argo CD its credentials first.';
  if (!isSsh(project.repoUrl))
    return `If this repository is private, give the GitRepository a Secret first (\`${project.language === 'yaml' ? 'spec.secretRef' : 'secretName'}\`).`;
  return `Flux reads the deploy key from the Secret ${listed(targetsOf(project).map(deployName))} in \`${project.controllerNamespace}\`; \`flux create secret git\` makes one.`;
}

function anotherCluster(project: Project): string {
  const copy = project.language === 'yaml' ? sourceFiles(project) : "the cluster's chart in `main.ts`";
  const deploy =
    project.language === 'yaml'
      ? listed(targetsOf(project).map(deployFile))
      : `the chart ${listed(targetsOf(project).map(deployName))}`;
  const handOver = project.fleet
    ? 'The ApplicationSet finds its folder.'
    : `Then copy ${deploy}, with a new name and path, and apply it.`;
  const once = project.tool === 'flux' ? ' Only one cluster of a namespace may have `createNamespace`.' : '';
  return `Copy ${copy} under a new name.${once}\n${handOver}`;
}

export const readme = (project: Project): string => `# CrateDB clusters

cdk8s-cratedb renders ${sourceFiles(project)} into \`${RENDERED}/\`, which ${TOOLS[project.tool]} applies.
The renderer itself is \`${RENDERER}\`, so every clone renders the same bytes.
After \`npm install\`, its manual starts at \`${manual('getting-started.md')}\`.

## Deploy

A disk's size and storage class are fixed once the cluster exists, so look at them now. Each render is judged
against the default branch of this Git repository, so until the cluster is there, you can change anything.

${environments(project)}${credentials(project)}

\`\`\`sh
npm install
npm run render
git add . && git commit -m "Add a CrateDB cluster" && git push origin HEAD:${project.branch}
${applyCommands(project).join('\n')}
${targetsOf(project).map(statusCommand).join('\n')}
\`\`\`

The cluster is reachable inside Kubernetes only, at \`crate-${project.name}.${project.namespace}.svc\` on ports 4200 and 5432,
with TLS. Its CA is \`ca.crt\` in the Secret \`crate-tls-${project.name}.nodes\`.
The password of the user \`system\` is in the Secret \`user-system-${project.name}\`.
${project.guard ? GUARD : ''}
## Change

Edit, run \`npm run render\`, and commit both the edit and \`${RENDERED}/\`. \`npm run plan\` says what a merge will restart.
The workflow posts the same on each pull request, and fails on stale manifests or a refused change. Make it a required check.
If \`${project.branch}\` is not the remote's default branch, run \`git remote set-head origin ${project.branch}\` in each clone.

## Add a cluster

${anotherCluster(project)}
`;
