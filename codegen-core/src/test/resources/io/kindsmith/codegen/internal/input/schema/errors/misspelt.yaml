apiVersion: apiextension.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: slips.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Slip, plural: slips}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourcedefinition
metadata:
  name: typos.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Typo, plural: typos}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
