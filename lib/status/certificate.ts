/** Whether a generated certificate is renewed. `status` reads no Secret, so this rests on what converge has reported. */
import { EXPIRY_WARNING_DAYS } from '../../sidecar/shared/certificate';
import { DAY } from '../../sidecar/shared/time';
import { names } from '../kube/names';
import type { Note } from './findings';
import type { Observation } from './observe';
import { reasonsOf } from './records';

/** The last run counts whatever its commit, since this comes about when none has run for months. */
export function* certificateNotes({ config, records, name, namespace }: Observation): Iterable<Note> {
  const [valid] = config?.certificate?.kind === 'generated' ? reasonsOf(records.converge, 'certificate-valid') : [];
  if (!valid || Date.parse(valid.until) - Date.now() > EXPIRY_WARNING_DAYS * DAY) return;
  yield {
    id: 'certificate-expiring',
    caveat: 'its certificate has not been renewed',
    text: `The certificate is valid until ${valid.until}. Converge renews it, and last ran at ${records.converge?.at}. Find out why: kubectl -n ${namespace} describe cronjob ${names.task({ name }, 'converge')}`,
  };
}
