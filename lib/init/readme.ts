import { isSsh } from '../gitops/flux';
import { clusterFolder, deployFile, deployName, RENDERED, type Project } from './project';
import { clusterPath } from './yaml';

const TOOLS = { argocd: 'Argo CD', flux: 'Flux' };

export const sourceFile = (project: Project): string =>
  project.language === 'yaml' ? clusterPath(project) : 'main.ts';

function credentials(project: Project): string {
  if (project.tool === 'argocd') return 'If this repository is private, give Argo CD its credentials first.';
  if (!isSsh(project.repoUrl))
    return `If this repository is private, give the GitRepository a Secret first (\`${project.language === 'yaml' ? 'spec.secretRef' : 'secretName'}\`).`;
  return `Flux reads the deploy key from the Secret \`${deployName(project)}\` in \`${project.controllerNamespace}\`; \`flux create secret git\` makes one.`;
}

function anotherCluster(project: Project): string {
  const copy = project.language === 'yaml' ? `\`${clusterPath(project)}\`` : "the cluster's chart in `main.ts`";
  const deploy = project.language === 'yaml' ? `\`${deployFile(project)}\`` : 'the `deploy` chart';
  const handOver = project.fleet
    ? 'The ApplicationSet finds its folder.'
    : `Then copy ${deploy}, with a new name and path, and apply it.`;
  return `Copy ${copy} under a new name. Only one cluster of a namespace may have \`createNamespace\`.\n${handOver}`;
}

export const readme = (project: Project): string => `# CrateDB clusters

cdk8s-cratedb renders \`${sourceFile(project)}\` into \`${RENDERED}/\`, which ${TOOLS[project.tool]} applies.

## Deploy

A disk's size and storage class are fixed once the cluster exists, so look at them now. Until the first commit you can
change anything: edit, delete \`${RENDERED}/\` and render again.

${credentials(project)}

\`\`\`sh
npm install
npm run render
git add . && git commit -m "Add a CrateDB cluster" && git push origin HEAD:${project.branch}
kubectl apply -f ${deployFile(project)}
npx cdk8s-cratedb status ./${clusterFolder(project)} --wait
\`\`\`

The cluster is reachable inside Kubernetes only, at \`crate-${project.name}.${project.namespace}.svc\` on ports 4200 and 5432.
The password of the user \`system\` is in the Secret \`user-system-${project.name}\`.

## Change

Edit, run \`npm run render\`, and commit both the edit and \`${RENDERED}/\`. \`npm run plan\` says what a merge will restart.
The workflow posts the same on each pull request, and fails on stale manifests or a refused change. Make it a required check.

## Add a cluster

${anotherCluster(project)}
`;
