import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RECOMMENDED_VERSION } from '../../../lib/spec/version';
import { ROOT } from '../../support/process';
import { problems, render } from '../../support/render';

const secret = { secretKeyRef: { name: 's', key: 'k' } };
const keys = { bucket: 'b', accessKeyId: 'id', secretAccessKey: secret };
const on = (version: string, rest: any = {}) => ({
  ...rest,
  cluster: { version, exposure: 'clusterip', ...rest.cluster },
});
const s3 = (aws: object) => ({ backups: { aws } });
const gcs = { bucket: 'b', projectId: 'p', clientId: 'c', clientEmail: 'e', privateKeyId: 'i', privateKey: secret };
const toGcs = { backups: { gcs } };
const toVolume = { backups: { volume: { claimName: 'backups' } } };
const restoring = { ...s3(keys), cluster: { restoreSnapshot: { snapshot: 'latest' } } };
const limitedUser = { users: [{ name: 'app', password: secret, grants: [] }] };

/** Every old line gets the warning that it is untested. */
const said = (severity: 'error' | 'warning', spec: any) =>
  problems(severity, spec).filter((message) => !message.includes('outside the tested lines'));

test.for<['error' | 'warning', any, RegExp, any]>([
  ['error', on('5.6.5'), /HTTP login with a password would fail/, on('5.7.2')],
  ['error', on('5.7.1'), /HTTP login with a password would fail/, on('5.7.2')],
  ['error', on('5.8.7', restoring), /needs CrateDB 5\.9/, on('5.9.13', restoring)],
  [
    'error',
    on('6.3.7', s3({ bucket: 'b', endpointUrl: 'https://store.example.com' })),
    /only with an endpoint at amazonaws\.com/,
    on('6.3.7', s3({ bucket: 'b', endpointUrl: 'https://s3.eu-west-1.amazonaws.com' })),
  ],
  ['warning', on('6.2.11', s3({ bucket: 'b' })), /not that of a service account/, on('6.2.11', s3(keys))],
  [
    'warning',
    on('6.2.11', s3({ ...keys, endpointUrl: 'https://store.example.com:9000/' })),
    /<bucket>\.store\.example\.com by/,
    on('6.2.11', s3({ ...keys, endpointUrl: 'http://192.0.2.1:9000' })),
  ],
  ['warning', on('6.4.1', s3(keys)), /S3 on ARM64/, on('6.4.2', s3(keys))],
  ['warning', on('6.3.6', s3(keys)), /S3 on ARM64 hosts\. Write 6\.3\.7/, on('6.3.7', s3(keys))],
  ['warning', on('6.4.2', limitedUser), /beyond the user's grants/, on('6.4.3', limitedUser)],
  ['warning', on('6.4.2', toGcs), /cannot log in.* Set cluster\.version to 6\.4\.1,/, on('6.4.1', toGcs)],
  ['warning', on('6.3.7', toGcs), /cannot log in.* Set cluster\.version to 6\.3\.6,/, on('6.3.6', toGcs)],
  ['warning', on('6.5.0', toGcs), /cannot log in.* Back up to a volume/, on('6.5.0', toVolume)],
  ['error', on('6.4.1', { backups: { gcs: { ...gcs, ca: secret } } }), /Remove it, or back up/, on('6.4.1', toGcs)],
  ['warning', on('6.2.8', toVolume), /hang every later backup.* Write 6\.2\.11/, on('6.2.9', toVolume)],
  ['warning', on('6.3.2', toGcs), /hang every later backup.* Write 6\.3\.6/, on('6.3.6', toGcs)],
  ['warning', on('5.10.8'), /no official image/, on('5.10.8', { cluster: { imageRegistry: 'example.com/crate' } })],
  ['warning', on('5.8.0'), /rolling upgrade from 5\.7\. Write 5\.8\.7/, on('5.8.7')],
  ['warning', on('5.8.4'), /ignored objects/, on('5.8.5')],
  ['warning', on('5.9.1'), /rolling upgrade from 5\.8\. Write 5\.9\.13/, on('5.9.2')],
  ['warning', on('5.10.11'), /replicate new records/, on('5.10.12')],
  ['warning', on('6.3.1'), /lose data/, on('6.3.2')],
  [
    'error',
    on('6.4.3', { cluster: { stopPauseSeconds: 291 } }),
    /Write 290, or set stopGracePeriodSeconds to 602/,
    on('6.4.3', { cluster: { stopPauseSeconds: 291, stopGracePeriodSeconds: 602 } }),
  ],
  ['warning', on('6.4.3', { openshift: {} }), /has no effect/, on('6.4.3', { openshift: {}, platform: 'openshift' })],
  [
    'warning',
    on('6.4.3', { platform: 'openshift', cluster: { imageRegistry: 'crate/crate' } }),
    /names no registry.*Write docker\.io\/crate\/crate,/,
    on('6.4.3', { platform: 'openshift', cluster: { imageRegistry: 'mirror:5000/crate' } }),
  ],
  [
    'warning',
    on('6.4.3', { platform: 'openshift', sidecar: { nodeImage: 'node:24.1' } }),
    /Write docker\.io\/library\/node:24\.1,/,
    on('6.4.3', { sidecar: { nodeImage: 'node:24.1' } }),
  ],
])('%s for %j, and nothing once it is mended', ([severity, spec, message, mended]) => {
  expect(said(severity, spec)).toEqual([expect.stringMatching(message)]);
  expect([...said('error', mended), ...said('warning', mended)]).toEqual([]);
});

test('S3 without keys is warned of where EKS Pod Identity cannot work', () => {
  const warnings = (version: string) => said('warning', on(version, s3({ bucket: 'b' }))).join();
  expect(warnings('6.4.1')).toMatch(/EKS Pod Identity\. Write 6\.4\.3/);
  expect(warnings('6.4.2')).toBe('');
});

test('the advice to upgrade does not lead a cluster with gcs to where it cannot log in', () => {
  expect(said('warning', on('6.4.1', { ...toGcs, ...limitedUser }))).toEqual([
    expect.stringContaining('Move the backups from gcs to another store, and upgrade to 6.4.3'),
  ]);
});

test('the examples and the manual start new clusters on the recommended release', () => {
  const files = ['docs', 'examples'].flatMap((folder) =>
    readdirSync(join(ROOT, folder)).flatMap((name) => (/\.(md|ya?ml|ts)$/.test(name) ? `${folder}/${name}` : [])),
  );
  // What `import` wrote has the release of the cluster that it read, and gcs needs an older one.
  const others = [...files, 'README.md', 'main.ts']
    .filter((file) => file !== 'examples/imported.yaml')
    .flatMap((file) =>
      [...readFileSync(join(ROOT, file), 'utf8').matchAll(/\bversion: ['"]?(6\.4\.\d+)(?! →|}\s+backups:\s+gcs:)/g)]
        .filter(([, version]) => version !== RECOMMENDED_VERSION)
        .map(([, version]) => `${file}: ${version}`),
    );
  expect(others).toEqual([]);
});

test('only a release that knows it gets the option for the cache of JavaScript functions', () => {
  const hasIt = (version: string) => JSON.stringify(render(on(version))).includes('userResourceCache');
  expect(['5.7.6', '5.9.13', '5.10.1', '6.4.3'].map(hasIt)).toEqual([false, false, true, true]);
});
