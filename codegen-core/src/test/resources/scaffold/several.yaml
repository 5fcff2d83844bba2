apiVersion: v1
kind: Namespace
metadata: {name: not-a-crd}
---
# Cluster-scoped, deprecated, with no spec and no status, and named like a class that a reconciler uses.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: results.apis.example.com
spec:
  group: apis.example.com
  names: {kind: Result, plural: results}
  scope: Cluster
  versions:
    - name: v1
      served: true
      storage: true
      deprecated: true
      schema:
        openAPIV3Schema: {type: object, properties: {score: {type: integer}}}
---
# The same kind in another group, with a rule and with conditions of its own shape.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: results.3-int.example.com
spec:
  group: 3-int.example.com
  names: {kind: Result, plural: results}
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
              properties: {score: {type: integer}}
              x-kubernetes-validations: [{rule: "!has(self.score) || self.score > 0"}]
            status:
              type: object
              properties:
                conditions:
                  type: array
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      reason: {type: string}
                      message: {type: string}
                      severity: {type: string}
                      lastTransitionTime: {type: string, format: date-time}
