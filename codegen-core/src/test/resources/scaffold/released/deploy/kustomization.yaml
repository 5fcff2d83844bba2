apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

images:
  - name: controller
    newName: "dairy"
    newTag: "0.1.0-SNAPSHOT"

# Every "mvn package" rewrites the files in crds/. Comment out the line of a CRD that another project installs:
# "kubectl delete -k" removes each CRD listed here, and all its objects.
resources:
  - namespace.yaml
  - deployment.yaml
  - rbac/service-account.yaml
  - rbac/leader-election.yaml
  - crds/cheeses.shop.example.com-v1.yml
  - rbac/cheese.yaml
  # kindsmith:scaffold adds CRDs and roles above this line.
