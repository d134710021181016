// Three ways to hand rendered clusters to a controller; use one. See docs/deploying.md.
import { App, Chart } from 'cdk8s';
import { ArgoCdApplication, ArgoCdApplicationSet, FluxKustomization } from 'cdk8s-cratedb';

const app = new App();
const repoUrl = 'https://git.example.com/team/databases.git';

// One cluster under Argo CD.
new ArgoCdApplication(new Chart(app, 'application'), 'events', {
  repoUrl,
  path: 'rendered/data/events',
  targetNamespace: 'data',
  serverSideApply: true,
});

// Every cluster in rendered/, under Argo CD.
new ArgoCdApplicationSet(new Chart(app, 'fleet'), 'cratedb', { repoUrl, revision: 'main' });

// One cluster under Flux, from the repository that Flux was bootstrapped with.
new FluxKustomization(new Chart(app, 'flux'), 'events', { path: 'rendered/data/events' });

app.synth();
