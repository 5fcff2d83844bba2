apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [x, y]
              properties:
                ports:
                  type: array
                size: {type: int}
                either: {type: [string, "null"]}
                untyped: {description: Anything.}
                shorthand: string
                shared: {$ref: '#/definitions/Shared'}
                pair:
                  type: array
                  items:
                    - type: string
                hosts:
                  type: array
                  items:
                    type: object
                    additionalProperties: {type: string, nullable: 'true', required: true}
