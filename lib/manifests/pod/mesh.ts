/**
 * What keeps Istio, in sidecar and ambient mode, and Linkerd out of a pod that runs CrateDB. The superuser is trusted on
 * the pod's loopback, and a proxy that forwards from there would pass that trust to every client.
 */
export const NO_MESH = {
  labels: { 'sidecar.istio.io/inject': 'false', 'istio.io/dataplane-mode': 'none' },
  annotations: { 'linkerd.io/inject': 'disabled' },
} as const;
