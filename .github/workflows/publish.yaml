name: Publish

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  publish:
    runs-on: ubuntu-latest
    env:
      IMAGE: ${{ vars.IMAGE }} # with its registry, and without a tag
      CDK8S_CHECK_UPGRADE: "false"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Check that the tag is the package's version
        run: |
          version=$(node -p 'require("./package.json").version')
          [ "$GITHUB_REF_NAME" = "v$version" ]
          echo "VERSION=$version" >> "$GITHUB_ENV"
      - run: npm ci
      - run: npm run lint && npm run typecheck && npm test && npm run test:package
      - uses: docker/setup-buildx-action@v3
      - name: Publish the image # first, since the package's manifests may name it
        env:
          REGISTRY_USER: ${{ vars.REGISTRY_USER }}
          REGISTRY_PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
        run: |
          printenv REGISTRY_PASSWORD | docker login "${IMAGE%%/*}" --username "$REGISTRY_USER" --password-stdin
          docker buildx build --platform linux/amd64,linux/arm64 -f sidecar/Dockerfile -t "$IMAGE:$VERSION" --push .
      - name: Publish the package
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          echo "${registry#https:}:_authToken=\${NPM_TOKEN}" >> ~/.npmrc
          npm publish
