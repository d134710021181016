extends: base.yaml
metadata: {name: shop, environment: prod}
spec:
  migrations: {target: 1}
