# From the package's root, after `npm run build`: docker build -f sidecar/Dockerfile -t crate-control .
FROM docker.io/library/node:24.11.1-bookworm-slim
COPY build/runtime/ /opt/crate-control/
USER 1000:1000
EXPOSE 5050
ENTRYPOINT ["node", "--max-semi-space-size=1", "--max-old-space-size=48", "/opt/crate-control/crate-control.js"]
