apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: twins.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Twin, plural: twins}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
