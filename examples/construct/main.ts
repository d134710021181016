import { App, Chart } from 'cdk8s';
import { CrateDb } from 'cdk8s-cratedb';

const app = new App();
new CrateDb(new Chart(app, 'events', { namespace: 'data' }), 'events', {
  createNamespace: true,
  cluster: { version: '6.4.3', exposure: 'clusterip' },
  nodes: { data: [{ replicas: 3, resources: { limits: { memory: '2Gi' }, disk: { size: '32Gi' } } }] },
});
app.synth();
