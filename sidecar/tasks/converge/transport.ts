/** Without `nodeToNode`, only the NetworkPolicy keeps strangers from joining, and many network plugins ignore it. */
import { CRATE_YML } from '../../shared/control';
import { TRANSPORT_OPEN_KEY } from '../../shared/tasks';
import type { Remarks, Session } from '../runtime/context';
import { podNames, runningPod } from '../runtime/pods';

/** A policy takes a moment to cover a new pod, and may be applied after the Job. */
const SETTLE_MS = 5000;

const WANTS_CERTIFICATE = /^ssl\.transport\.mode: "on"$/m;

/** A pod's own settings count, since it may be from before a change of the file. */
async function plainNodes(session: Session): Promise<string[]> {
  const pods = await Promise.all(podNames(session).map((name) => runningPod(session, name)));
  return pods.flatMap((pod) => (pod && !WANTS_CERTIFICATE.test(pod.annotations[CRATE_YML] ?? '') ? pod.address : []));
}

/** The task's own pod plays the stranger, since the policy admits only the nodes to port 4300. */
export async function testTransport(session: Session): Promise<Remarks> {
  const { config, clock, kube, sql, ping } = session;
  if (!ping) return;
  const addresses = await plainNodes(session);
  const anyAnswers = async (): Promise<boolean> =>
    (await Promise.all(addresses.map((address) => ping(address)))).includes(true);
  const isOpen = (await anyAnswers()) && (await clock.sleep(SETTLE_MS).then(anyAnswers));
  // Silence is the policy's doing only if a node was alive, before and after.
  if (!isOpen) await sql('SELECT 1');
  const { data = {} } = await kube.get('ConfigMap', config.stateConfigMap);
  if (Object.hasOwn(data, TRANSPORT_OPEN_KEY) !== isOpen)
    await kube.patch('ConfigMap', config.stateConfigMap, { data: { [TRANSPORT_OPEN_KEY]: isOpen ? 'true' : null } });
  return isOpen ? [{ code: 'transport-open' }] : [];
}
