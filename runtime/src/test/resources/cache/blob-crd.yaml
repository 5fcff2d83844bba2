apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: blobs.cache.example.com
spec:
  group: cache.example.com
  scope: Namespaced
  names: {kind: Blob, plural: blobs}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                free: {x-kubernetes-preserve-unknown-fields: true}
                tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
