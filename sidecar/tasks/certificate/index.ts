/**
 * The step of converge that writes the nodes' keystore. All that it knows is in two Secrets, and each changes in one patch
 * that names the version read. So a killed run leaves nothing half done, and of two runs at once, one wins and the other
 * reads again.
 */
import type { CertificateConfig } from '../../shared/certificate';
import type { Reason } from '../../shared/reasons';
import type { Context } from '../runtime/context';
import { retryOnConflict } from '../runtime/records';
import { updateGenerated } from './generated';
import { updateIssued } from './issued';

export const convergeCertificate = (context: Context, config: CertificateConfig): Promise<Reason[]> =>
  retryOnConflict(context, () => (config.kind === 'generated' ? updateGenerated : updateIssued)(context, config));
