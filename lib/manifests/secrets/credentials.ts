/** The sidecar's token, and the passwords of `system` and the users. */
import type { k8s } from 'cdk8s-plus-28';
import type { SealedSecretProps } from '../../../imports/bitnami.com';
import type { ExternalSecretProps } from '../../../imports/external-secrets.io';
import type { Credential, SecretKey } from '../../../sidecar/shared/contract';
import { filledMetadata, keptMetadata, metadata, names } from '../../kube/names';
import { object, when, type KubeObject } from '../../kube/object';
import type { Identity, Login, Secured } from '../../spec/cluster';
import type { SecretSourceSpec } from '../../spec/schema/access';

type Purpose = 'token' | 'systemPassword';

/**
 * The Sealed Secrets controller leaves a Secret alone unless that Secret invites it, so a switch would keep the old value.
 * With these it writes its key into ours, makes it again if it is deleted, and does not tie its life to the SealedSecret.
 */
const SEALED = {
  'sealedsecrets.bitnami.com/managed': 'true',
  'sealedsecrets.bitnami.com/patch': 'true',
  'sealedsecrets.bitnami.com/skip-set-owner-references': 'true',
};

/** No `data` at all: Git would own even an empty key, and reset it. */
export const emptySecret = (meta: KubeObject['metadata']): KubeObject =>
  object<k8s.KubeSecretProps>('v1', 'Secret', meta, { type: 'Opaque' });

const credentialOf = (source: SecretSourceSpec, own: SecretKey): Credential => ({
  ...(source.secretKeyRef ?? own),
  generated: Object.keys(source).length === 0,
});

export const userCredential = (cluster: Identity, { user, source }: Login): Credential =>
  credentialOf(source, { name: names.userSecret(cluster, user), key: 'password' });

export function credential(cluster: Secured, purpose: Purpose): Credential {
  const own =
    purpose === 'token'
      ? { name: names.control(cluster), key: 'token' }
      : { name: names.systemSecret(cluster), key: 'password' };
  return credentialOf(cluster.secrets[purpose] ?? {}, own);
}

function sourceObjects(
  cluster: Identity,
  { name, key, generated }: Credential,
  { externalSecret, sealedSecret }: SecretSourceSpec = {},
): KubeObject[] {
  if (externalSecret) {
    return [
      object<ExternalSecretProps>('external-secrets.io/v1', 'ExternalSecret', metadata(cluster, name), {
        spec: {
          secretStoreRef: { kind: 'SecretStore', ...externalSecret.secretStoreRef },
          // Orphan keeps the Secret when this object is pruned. The rest are the server's defaults, so that nothing shows as drift.
          target: { name, creationPolicy: 'Orphan', deletionPolicy: 'Retain' },
          data: [
            {
              secretKey: key,
              remoteRef: {
                ...externalSecret.remoteRef,
                conversionStrategy: 'Default',
                decodingStrategy: 'None',
                metadataPolicy: 'None',
              },
            },
          ],
        },
      }),
    ];
  }
  if (sealedSecret) {
    return [
      emptySecret(keptMetadata(cluster, name, SEALED)),
      object<SealedSecretProps>('bitnami.com/v1alpha1', 'SealedSecret', metadata(cluster, name), {
        spec: { encryptedData: { [key]: sealedSecret.encryptedData }, template: { metadata: { annotations: SEALED } } },
      }),
    ];
  }
  return when(generated, emptySecret(filledMetadata(cluster, name)));
}

export const secretObjects = (cluster: Secured, purpose: Purpose): KubeObject[] =>
  sourceObjects(cluster, credential(cluster, purpose), cluster.secrets[purpose]);

export const passwordObjects = (cluster: Identity, login: Login): KubeObject[] =>
  sourceObjects(cluster, userCredential(cluster, login), login.source);
