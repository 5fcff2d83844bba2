apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: crates.controller.example.com
spec:
  group: controller.example.com
  scope: Namespaced
  names: {kind: Crate, plural: crates}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                colour: {type: string, default: brown}
                free: {type: object, x-kubernetes-preserve-unknown-fields: true}
                whole: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}}
                plain: {type: array, items: {type: string}}
                tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
                disk:
                  type: object
                  x-kubernetes-validations: [{rule: self.size >= oldSelf.size}]
                  properties:
                    size: {type: integer}
                    note: {type: string}
                nested:
                  type: object
                  properties:
                    tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
                slots:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [id]
                  items:
                    type: object
                    required: [id]
                    properties:
                      id: {type: integer}
                      label: {type: string}
            status: {type: object, additionalProperties: {type: string}}
