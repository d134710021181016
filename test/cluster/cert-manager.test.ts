import { X509Certificate } from 'node:crypto';
import { beforeAll, expect, test } from 'vitest';
import { until } from '../support/process';
import { CERT_MANAGER, certManager } from './support/controllers';
import { database } from './support/database';
import { applyObjects, CRATEDB, suite } from './support/lab';
import { green, nodeCount } from './support/observe';
import { servedBy } from './support/tls';
import { acrossStops, trustingGroup, underTraffic } from './support/traffic';

const resource = (namespace: string, kind: string, name: string, spec: object) => ({
  apiVersion: 'cert-manager.io/v1',
  kind,
  metadata: { name, namespace },
  spec,
});

const issuers = (namespace: string) => [
  resource(namespace, 'Issuer', 'self-signed', { selfSigned: {} }),
  resource(namespace, 'Certificate', 'ca', {
    isCA: true,
    commonName: 'ca',
    secretName: 'ca',
    issuerRef: { name: 'self-signed' },
  }),
  resource(namespace, 'Issuer', 'ca', { ca: { secretName: 'ca' } }),
];

for (const issuer of ['self-signed', 'ca']) {
  suite(`cert-manager's ${issuer} issuer, with nodeToNode`, { ...CRATEDB, ...CERT_MANAGER }, () => {
    const db = database(issuer, {
      cluster: { ssl: { certManager: { issuerRef: { name: issuer } }, nodeToNode: true } },
      nodes: { data: [trustingGroup()] },
    });
    const issued = async () => new X509Certificate(await db.secret('crate-tls-db', 'tls.crt')).serialNumber;
    /** Whether every node serves the Secret's certificate to a client that verifies it with the Secret's CA. */
    const allServeIt = async () => {
      const [ca, serial] = [await db.secret('crate-tls-db', 'ca.crt'), await issued()];
      const options = { servername: new URL(db.url).hostname, ca };
      return (await Promise.all((await db.pods()).map((pod) => servedBy(pod, options)))).every(
        (each) => each === serial,
      );
    };
    /** What `cmctl renew` does, and then the next converge. */
    const renew = async () => {
      const before = await issued();
      const value = { type: 'Issuing', status: 'True', reason: 'ManuallyTriggered' };
      const patch = JSON.stringify([{ op: 'add', path: '/status/conditions/-', value }]);
      await db.kubectl('patch', 'certificate', 'crate-tls-db', '--subresource=status', '--type=json', '-p', patch);
      await until('a new certificate', async () => (await issued()) !== before, 60);
      expect((await db.runTask('converge')).result).toBe('Complete');
    };
    certManager();

    beforeAll(async () => {
      await applyObjects(issuers(db.namespace));
      await db.deploy();
    });

    test('the nodes form a cluster, and serve the certificate', async () => {
      await nodeCount(db, 3);
      expect(await allServeIt()).toBe(true);
    });

    test('clients see a renewed one with no restart and no failed request', async () => {
      const before = await db.incarnations();
      const failures = await underTraffic(db, async () => {
        await renew();
        await until('the nodes to serve it', allServeIt, 90);
      });
      expect([failures, await db.incarnations()]).toEqual([[], before]);
    });

    test('a node that restarts during a renewal joins again', async () => {
      await acrossStops(db, async () => {
        await db.kubectl('delete', 'pod', 'crate-data-hot-db-2');
        await renew();
        await db.rolledOut(150);
        await green(db);
        await until('the nodes to serve it', allServeIt, 90);
      });
    });
  });
}
