apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: websites.web.example.com
spec:
  group: web.example.com
  names: {kind: Website, plural: websites}
  scope: Namespaced
  versions:
    - name: v1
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
                host: {type: string}
                tier: {type: string, enum: [Free, Paid]}
                port: {x-kubernetes-int-or-string: true}
                aliases: {type: array, items: {type: string}}
            status:
              type: object
              properties:
                url: {type: string}
