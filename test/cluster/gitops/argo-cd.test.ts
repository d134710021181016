import { BOTH_LINES, onPath, suite } from '../support/lab';
import { ARGO_CD, argoApplication, argoCd } from './controllers';
import { story } from './story';

for (const [side, syncOptions] of Object.entries({ client: [], server: ['ServerSideApply=true'] })) {
  suite(`Argo CD with ${side}-side apply`, { ...BOTH_LINES, ...ARGO_CD, psql: onPath('psql') }, () => {
    story({
      tool: 'argocd',
      application: argoApplication('cratedb-db'),
      configure: ({ spec }) => spec.syncPolicy.syncOptions.push(...syncOptions),
      cascade: ({ metadata }) => (metadata.finalizers = ['resources-finalizer.argocd.argoproj.io']),
    });
    argoCd();
  });
}
