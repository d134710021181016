import { BOTH_LINES, onPath, suite } from '../support/lab';
import { FLUX, flux, fluxKustomization } from './controllers';
import { story } from './story';

suite('Flux with substitution on', { ...BOTH_LINES, ...FLUX, psql: onPath('psql') }, () => {
  story({
    tool: 'flux',
    application: fluxKustomization('cratedb-db'),
    configure: ({ spec }) => (spec.postBuild = { substitute: { TEAM: 'replaced', POD_IP: 'replaced' } }),
    cascade: ({ spec }) => (spec.deletionPolicy = 'Delete'),
  });
  flux();
});
