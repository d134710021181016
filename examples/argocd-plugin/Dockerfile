# The plugin's image. Build it in this folder, with the package's tarball from `npm pack` beside it.
FROM node:24-alpine
COPY cdk8s-cratedb-*.tgz /tmp/
RUN npm install --global --ignore-scripts /tmp/cdk8s-cratedb-*.tgz && rm /tmp/cdk8s-cratedb-*.tgz
COPY plugin.yaml /home/argocd/cmp-server/config/plugin.yaml
USER 999
