apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.testkit.example.com}
spec:
  group: testkit.example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets, shortNames: [wd]}
  versions:
    - name: v1
      served: true
      storage: true
      selectableFields: [{jsonPath: .spec.color}]
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas, labelSelectorPath: .status.selector}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {type: integer, default: 1, minimum: 0, maximum: 10}
                color: {type: string, enum: [red, green, blue]}
                note: {type: string, nullable: true, maxLength: 10}
                code: {type: string, pattern: "^[[:upper:]]+$", minLength: 2}
                ratio: {type: number, minimum: 0, exclusiveMinimum: true}
                port: {x-kubernetes-int-or-string: true}
                due: {type: string, format: date-time}
                extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
                settings: {type: object, additionalProperties: {type: string}, maxProperties: 2}
                pair: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}}
                args: {type: array, items: {type: string}, minItems: 1, maxItems: 3}
                tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
                template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                parts:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      size: {type: integer}
                      shape: {type: string, default: round}
            status:
              type: object
              properties:
                replicas: {type: integer}
                selector: {type: string}
                phase: {type: string}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: zones.testkit.example.com}
spec:
  group: testkit.example.com
  scope: Cluster
  names: {kind: Zone, plural: zones}
  versions:
    - name: v1
      served: true
      storage: true
      schema: &anything
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
    - name: v1beta1
      served: true
      storage: false
      schema: *anything
    - name: v1alpha1
      served: false
      storage: false
      schema: *anything
