// A small fleet. `npm run synth` renders it into dist/.
import { App, Chart } from 'cdk8s';
import { CrateDb } from './lib';

const app = new App();

// Three nodes, reachable inside Kubernetes only.
new CrateDb(new Chart(app, 'metrics', { namespace: 'data' }), 'metrics', {
  cluster: { version: '6.4.3', exposure: 'clusterip' },
  rollout: 'supervised',
  sidecar: { callers: [] },
});

// Dedicated masters and two tiers, behind a shared Traefik, with TLS, a user and nightly backups.
new CrateDb(new Chart(app, 'events', { namespace: 'data' }), 'events', {
  platform: 'aws',
  cluster: {
    version: '6.4.3',
    exposure: 'traefik',
    externalDNS: 'events.example.com',
    service: { annotations: { 'external-dns.kubernetes.io/target': 'traefik.example.com' } },
    allowedCIDRs: ['203.0.113.0/24'],
    ssl: { certManager: { issuerRef: { name: 'letsencrypt', kind: 'ClusterIssuer' } } },
  },
  rollout: 'supervised',
  sidecar: { callers: [] },
  nodes: {
    master: { replicas: 3 },
    data: [
      {
        name: 'hot',
        replicas: 4,
        resources: { limits: { cpu: 4, memory: '16Gi' }, disk: { size: '512Gi', storageClass: 'gp3' } },
      },
      {
        name: 'cold',
        replicas: 2,
        resources: { limits: { cpu: 2, memory: '8Gi' }, disk: { size: '2Ti', storageClass: 'st1' } },
      },
    ],
  },
  users: [
    {
      name: 'app',
      password: { secretKeyRef: { name: 'app-db', key: 'password' } },
      grants: [{ privileges: ['DQL', 'DML'], schema: 'doc' }],
    },
  ],
  backups: {
    aws: {
      bucket: 'events-backups',
      region: 'eu-west-1',
      accessKeyId: { secretKeyRef: { name: 'events-s3', key: 'id' } },
      secretAccessKey: { secretKeyRef: { name: 'events-s3', key: 'key' } },
    },
  },
});

app.synth();
