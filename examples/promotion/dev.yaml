extends: base.yaml
metadata: {name: shop, environment: dev}
