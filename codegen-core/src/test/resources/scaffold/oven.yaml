# This comment must survive.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ovens.kitchen.example.com
spec:
  group: kitchen.example.com
  names: {kind: Oven, plural: ovens}
  scope: Namespaced
  versions:
    - name: v1beta1
      served: true
      storage: false
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          description: "Ends a comment */ and is \\u002a/ {{kind}} ${user.home} <b>text"
          properties:
            spec:
              type: object
              required: [fuel, degrees, share, serial, checksum, lit, since, trays, port, source, "yes", labels]
              properties:
                fuel: {type: string, enum: ["no", gas]}
                degrees: {type: integer, minimum: 100, exclusiveMinimum: true, multipleOf: 25}
                share: {type: number, minimum: 0, maximum: 1, exclusiveMinimum: true, exclusiveMaximum: true}
                serial: {type: string, pattern: '^[A-Z]{2}-\d+\.oven$'}
                checksum: {type: string, pattern: '^sha1:[a-f0-9]{40}$'}
                lit: {type: boolean}
                since: {type: string, format: date-time}
                port: {x-kubernetes-int-or-string: true}
                "yes": {type: string, minLength: 12}
                labels: {type: object, minProperties: 1, additionalProperties: {type: string, maxLength: 3}}
                optional: {type: string}
                trays:
                  type: array
                  minItems: 2
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items: {type: object, required: [name], properties: {name: {type: string}}}
                source:
                  type: object
                  properties: {mains: {type: string}, bottle: {type: string}}
                  oneOf: [{required: [mains]}, {required: [bottle]}]
            status:
              type: object
              properties:
                conditions:
                  type: array
                  items:
                    type: object
                    required: [type, status, reason, message, lastTransitionTime]
                    properties:
                      type: {type: string}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      reason: {type: string}
                      message: {type: string}
                      lastTransitionTime: {type: string, format: date-time}
                      observedGeneration: {type: integer, format: int64}
    - name: v2
      served: false
      storage: false
      schema:
        openAPIV3Schema: {type: object}
