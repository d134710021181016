// Regenerates imports/ from the pinned CRDs, in the folder that LAB_CRDS names (CONTRIBUTING.md).
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';

const CRDS = [
  'traefik/traefik.io_ingressroutetcps.yaml',
  'traefik/traefik.io_middlewaretcps.yaml',
  'traefik/traefik.io_tlsoptions.yaml',
  'gateway-api/gateway.networking.k8s.io_tcproutes.yaml',
  'gateway-api/gateway.networking.k8s.io_tlsroutes.yaml',
  'cert-manager/cert-manager.io_certificates.yaml',
  'external-secrets/external-secrets.io_externalsecrets.yaml',
  'sealed-secrets/bitnami.com_sealedsecrets.yaml',
  'prometheus-operator/monitoring.coreos.com_podmonitors.yaml',
  'prometheus-operator/monitoring.coreos.com_prometheusrules.yaml',
  'flux/kustomize.toolkit.fluxcd.io_kustomizations.yaml',
  'argo-cd/application-crd.yaml',
  'argo-cd/applicationset-crd.yaml',
];

interface Schema {
  properties: Record<string, Schema>;
  items: Schema;
}

interface Crd {
  spec: { names: { kind: string }; versions: { storage: boolean; schema: { openAPIV3Schema: Schema } }[] };
}

/**
 * An ApplicationSet repeats the whole Application in each generator, which would make a binding of megabytes.
 * This keeps the Git generator, and leaves the template's spec to the binding of the Application.
 */
function trimApplicationSet(root: Schema): void {
  const { generators, template } = root.properties.spec!.properties;
  const git = generators!.items.properties.git!;
  delete git.properties.template;
  delete template!.properties.spec;
  generators!.items.properties = { git };
}

/** The CRD without upstream's prose, and with its stored version only. */
function stripped(file: string): string {
  const withoutProse = (key: unknown, value: unknown): unknown =>
    key === 'description' && typeof value === 'string' ? undefined : value;
  const crd = parse(readFileSync(file, 'utf8'), withoutProse) as Crd;
  crd.spec.versions = crd.spec.versions.filter((version) => version.storage);
  if (crd.spec.names.kind === 'ApplicationSet') trimApplicationSet(crd.spec.versions[0]!.schema.openAPIV3Schema);
  return JSON.stringify(crd);
}

const folder = process.env.LAB_CRDS;
if (!folder) throw new Error('Set LAB_CRDS to the folder of pinned CRDs; see CONTRIBUTING.md.');
const scratch = mkdtempSync(join(tmpdir(), 'crds-'));
const file = join(scratch, 'crds.yaml');
writeFileSync(file, CRDS.map((path) => stripped(join(folder, path))).join('\n---\n'));
execFileSync('cdk8s', ['import', file, '--no-save', '--no-check-upgrade'], { stdio: 'inherit' });
rmSync(scratch, { recursive: true });
