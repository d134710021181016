# Renders the cluster files in an Application's folder. See docs/deploying.md.
apiVersion: argoproj.io/v1alpha1
kind: ConfigManagementPlugin
metadata:
  name: cdk8s-cratedb
spec:
  generate:
    command: [sh, -c]
    args: ['cdk8s-cratedb render . --namespace "${ARGOCD_APP_NAMESPACE:-default}"']
