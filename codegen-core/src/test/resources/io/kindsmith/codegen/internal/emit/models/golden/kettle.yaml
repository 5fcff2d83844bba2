apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kettles.kitchen.example.com
spec:
  group: kitchen.example.com
  scope: Namespaced
  names: {kind: Kettle, plural: kettles}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          description: A kettle heats water.
          type: object
          properties:
            spec:
              type: object
              required: [degrees]
              properties:
                degrees: {type: integer, format: int32, minimum: 40, maximum: 100, description: How hot the water gets.}
                litres: {type: number, default: 1.5}
                keepWarm:
                  type: integer
                  nullable: true
                  description: |
                    Seconds for which to stay warm. `null` means for ever.

                    Mind that:
                    - it costs power
                    - a < b
                whistles: {type: array, items: {type: string, enum: [low, high-pitched]}}
                startAt: {type: string, format: date-time}
                power: {x-kubernetes-int-or-string: true}
                filters:
                  type: object
                  additionalProperties:
                    type: object
                    properties:
                      class: {type: string, maxLength: 20}
                      extra: {x-kubernetes-preserve-unknown-fields: true}
                hob:
                  type: object
                  required: [nodeSelectorTerms]
                  properties:
                    nodeSelectorTerms:
                      type: array
                      items:
                        type: object
                        properties:
                          matchFields:
                            type: array
                            items:
                              type: object
                              properties:
                                key: {type: string}
                                operator: {type: string}
