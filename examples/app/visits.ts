// A database and the application that uses it, in one chart. See docs/constructs.md.
import { join } from 'node:path';
import { Chart, Size } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { CrateDb, type DataGroup, type Input } from 'cdk8s-cratedb';

export interface VisitsProps {
  readonly namespace: string;
  /** The CrateDB release. */
  readonly version: string;
  /** The number and size of the database's nodes. */
  readonly nodes: Input<DataGroup>;
}

export class Visits extends Chart {
  constructor(scope: Construct, id: string, { namespace, version, nodes }: VisitsProps) {
    super(scope, id, { namespace });

    // You create this Secret yourself, so that the password stays out of Git.
    const password = { secret: kplus.Secret.fromSecretName(this, 'Password', 'visits-login'), key: 'password' };

    const db = new CrateDb(this, 'Database', {
      cluster: { version, exposure: 'clusterip' },
      nodes: { data: [nodes] },
      users: [{ name: 'visits', password, grants: [{ privileges: ['DQL', 'DML'], schema: 'doc' }] }],
    });

    const code = new kplus.ConfigMap(this, 'Code');
    code.addFile(join(__dirname, 'client.mjs'));
    const volume = kplus.Volume.fromConfigMap(this, 'CodeVolume', code);

    const client = (command: string, user: string, login: kplus.SecretValue): kplus.ContainerProps => ({
      name: command,
      image: 'docker.io/library/node:24.11.1-bookworm-slim',
      imagePullPolicy: kplus.ImagePullPolicy.IF_NOT_PRESENT,
      command: ['node', '/app/client.mjs', command],
      volumeMounts: [{ path: '/app', volume }],
      envVariables: {
        CRATE_URL: kplus.EnvValue.fromValue(db.httpUrl),
        CRATE_USER: kplus.EnvValue.fromValue(user),
        CRATE_PASSWORD: kplus.EnvValue.fromSecretValue(login),
      },
      resources: { cpu: { request: kplus.Cpu.millis(25) }, memory: { limit: Size.mebibytes(128) } },
      // Pod Security "restricted" asks for these.
      securityContext: {
        user: 1000,
        capabilities: { drop: [kplus.Capability.ALL] },
        seccompProfile: { type: kplus.SeccompProfileType.RUNTIME_DEFAULT },
      },
    });

    // The administrator `system` creates the table. The application itself may only read and write.
    const deployment = new kplus.Deployment(this, 'Web', {
      metadata: { name: 'visits' },
      replicas: 1,
      initContainers: [client('migrate', 'system', db.systemPassword)],
      containers: [
        {
          ...client('serve', 'visits', password),
          portNumber: 8080,
          // The port opens once the user can log in, which takes a while in a new cluster.
          startup: kplus.Probe.fromTcpSocket({ port: 8080, failureThreshold: 60 }),
        },
      ],
    });
    deployment.exposeViaService({ name: 'visits' });
  }
}
