import { PORTS } from '../../../sidecar/shared/contract';
import { longestGapHours } from '../../../sidecar/shared/cron';
import { error, warning, type Path, type Problem } from '../../base/problem';
import type { Cluster, Exposed } from '../cluster';
import type { ExposureSpec } from '../resolve/exposure';
import { hasOurKeystore, renewalGapHours } from '../resolve/tls';
import type { Spec } from '../schema';
import { serviceRules } from './service';

const at = (...path: Path): Path => ['spec', 'cluster', ...path];

function* allowListRules({ exposure: { mode, allowedCIDRs } }: Exposed): Iterable<Problem> {
  if (allowedCIDRs.length === 0) return;
  if (mode === 'gateway') {
    yield error(
      at('allowedCIDRs'),
      'would not be enforced: Gateway API routes have no allow-list. Remove it and restrict the Gateway, or use traefik or loadbalancer.',
    );
  } else if (mode === 'nodeport') {
    yield error(
      at('allowedCIDRs'),
      "would not be enforced: a NodePort has no allow-list. Remove it and use the hosts' firewall, or use traefik or loadbalancer.",
    );
  } else if (mode === 'clusterip') {
    yield warning(at('allowedCIDRs'), 'has no effect with exposure: clusterip. Remove it.');
  }
}

function* routeRules({ cluster: options }: ExposureSpec, { exposure }: Exposed): Iterable<Problem> {
  const [http, postgres] = exposure.routes;
  for (const mode of ['traefik', 'gateway'] as const) {
    if (options[mode] && exposure.mode !== mode)
      yield warning(at(mode), `has no effect without exposure: ${mode}. Set exposure to ${mode}, or remove it.`);
  }
  if (http && http.listener === postgres?.listener)
    yield error(
      at(exposure.mode),
      `sends HTTP and PostgreSQL to the same listener, "${http.listener}". Give each its own.`,
    );
  if (exposure.mode === 'gateway') {
    if (!options.gateway)
      yield error(at('gateway'), 'is required with exposure: gateway. Add it, with the name of the Gateway.');
    for (const { protocol, host } of exposure.routes) {
      if (options.gateway?.[protocol]?.kind === 'TLSRoute' && !host)
        yield error(at('gateway', protocol, 'kind'), 'TLSRoute needs ssl and externalDNS. Add them, or use TCPRoute.');
    }
  }
  const termination = exposure.mode === 'traefik' && options.traefik?.terminateTls;
  if (!termination) return;
  const path = at('traefik', 'terminateTls');
  if (options.ssl) yield error(path, 'sends plaintext to CrateDB, which refuses it under ssl. Keep one of them.');
  if (!options.externalDNS) yield error(path, 'needs a host name. Set externalDNS.');
  if (termination.secretName && termination.certResolver)
    yield error(path, 'has both secretName and certResolver. Keep one of them.');
}

/** What Traefik and external-dns must have, which no rendered object can give them. */
function* traefikNotes({ annotations, exposure }: Exposed): Iterable<Problem> {
  const { routes, traefik, allowedCIDRs, externalDNS, service } = exposure;
  if (!traefik.entryPoints) {
    const realAddress =
      allowedCIDRs.length > 0
        ? " The allow-list needs the client's real address, so give Traefik's Service externalTrafficPolicy: Local, or use the PROXY protocol."
        : '';
    yield warning(
      at('traefik', 'entryPoints'),
      `is not set, so Traefik's static configuration must have the entry points ${routes.map(({ listener }) => `"${listener}"`).join(' and ')}.${realAddress} Once Traefik is set up, name its entry points here.`,
    );
  }
  const keys = Object.keys({ ...annotations, ...service.annotations });
  if (externalDNS && !keys.some((key) => /^external-dns\.(alpha\.)?kubernetes\.io\/target$/.test(key)))
    yield warning(
      at('externalDNS'),
      `gets no DNS record, because external-dns cannot tell Traefik's address from a route. Add external-dns.kubernetes.io/target to service.annotations, with that address, or with "" if the record is made some other way.`,
    );
}

function* renewalRules({ ssl, tasks: { cron } }: Cluster): Iterable<Problem> {
  const hours = renewalGapHours(ssl?.certManager);
  if (cron && longestGapHours(cron) <= hours) return;
  yield error(
    ['spec', 'tasks', cron ? 'cron' : 'periodic'],
    `would let the nodes' certificate expire, since converge writes their keystore. Have it run at least every ${hours < 2 ? `${Math.floor(hours * 60)} minutes` : `${Math.floor(hours)} hours`}.`,
  );
}

function* sslRules(cluster: Cluster): Iterable<Problem> {
  const { ssl } = cluster;
  if (!ssl) return;
  const { generate, certManager, keystore, keystorePassword, keystoreKeyPassword } = ssl;
  const [first, second] = Object.entries({
    generate,
    certManager,
    'keystore fields': keystore ?? keystorePassword ?? keystoreKeyPassword,
  }).flatMap(([source, value]) => (value ? source : []));
  if (second) yield error(at('ssl'), `has both ${first} and ${second}. Keep one kind.`);
  else if (!generate && !certManager && !(keystore && keystorePassword))
    yield error(
      at('ssl'),
      'has no certificate. Add generate: true, certManager, or both keystore and keystorePassword.',
    );
  else if (hasOurKeystore(cluster)) yield* renewalRules(cluster);
}

function* portRules({ ports }: Exposed): Iterable<Problem> {
  if (new Set([ports.http, ports.postgres, PORTS.transport]).size < 3) {
    yield error(
      ['spec', 'ports'],
      `http (${ports.http}) and postgres (${ports.postgres}) must differ from each other and from ${PORTS.transport}. Change one.`,
    );
  }
}

/** The rules that also hold for CrateDbExposure alone. */
export function* exposedRules(spec: ExposureSpec, cluster: Exposed): Iterable<Problem> {
  yield* portRules(cluster);
  yield* allowListRules(cluster);
  yield* serviceRules(spec, cluster);
  yield* routeRules(spec, cluster);
  if (cluster.exposure.mode === 'traefik') yield* traefikNotes(cluster);
}

export function* exposureRules(spec: Spec, cluster: Cluster): Iterable<Problem> {
  yield* exposedRules(spec, cluster);
  yield* sslRules(cluster);
}
