apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: cheeses.shop.example.com
spec:
  group: shop.example.com
  scope: Namespaced
  names: {kind: Cheese, plural: cheeses, singular: cheese}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer, format: int32}
                image: {type: string}
                host: {type: string}
                room: {type: string}
                secret: {type: string}
                box: {type: object, properties: {width: {type: integer}}}
                timeoutMinutes: {type: integer, minimum: 0, maximum: 1000}
                retries: {type: string}
                weight: {type: number}
                serial: {type: integer}
                batch: {type: integer, format: int32}
                milk: {type: string, enum: [cow, goat]}
                config: {type: object, x-kubernetes-preserve-unknown-fields: true}
                ports:
                  type: array
                  items:
                    type: object
                    properties:
                      name: {type: string}
                      port: {type: integer, format: int32}
                routes:
                  type: array
                  items:
                    type: object
                    properties:
                      path: {type: string}
                      backend: {type: string}
                      method: {type: string, default: GET}
            status:
              type: object
              properties:
                ready: {type: integer, format: int32}
    - name: v1beta1
      served: true
      storage: false
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {type: integer, format: int32}
                minReplicas: {type: integer, format: int32}
                image: {type: string}
                rind: {type: string}
                cellar: {type: object, properties: {room: {type: string}, damp: {type: boolean}}}
                tls: {type: object, required: [secret], properties: {secret: {type: string}, strict: {type: boolean}}}
                box: {type: object, properties: {width: {type: integer}, wood: {type: string}}}
                hosts: {type: array, items: {type: string}}
                timeoutSeconds: {type: integer, minimum: 0, maximum: 60000}
                retries: {type: integer, format: int32}
                weight: {type: number}
                serial: {type: integer}
                batch: {type: integer}
                milk: {type: string, enum: [cow, goat, sheep]}
                config: {type: object, x-kubernetes-preserve-unknown-fields: true}
                ports:
                  type: array
                  items:
                    type: object
                    properties:
                      name: {type: string}
                      port: {type: integer, format: int32}
                      protocol: {type: string}
                routes:
                  type: array
                  items:
                    type: object
                    properties:
                      path: {type: string}
                      backend: {type: string}
                      method: {type: string}
                      priority: {type: integer, format: int32}
            status:
              type: object
              properties:
                ready: {type: integer, format: int32}
                phase: {type: string}
    - name: v1
      served: true
      storage: false
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {type: integer, format: int32}
                image: {type: string}
                origin: {type: string, nullable: true}
