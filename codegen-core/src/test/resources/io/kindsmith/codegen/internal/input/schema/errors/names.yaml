apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: names.example.com
spec:
  group: ../Example
  scope: namespaced
  names: {kind: My Kind, plural: names}
  versions:
    - name: 1
      schema:
        openAPIV3Schema:
          type: object
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: other.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Other, plural: others}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
    - name: v1
      schema: {openAPIV3Schema: {type: string}}
