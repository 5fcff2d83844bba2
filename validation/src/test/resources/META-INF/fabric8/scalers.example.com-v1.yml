apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: scalers.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Scaler, plural: scalers}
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
              x-kubernetes-validations:
                - {rule: self.min <= self.max, message: is over max, fieldPath: .min, reason: FieldValueForbidden}
              properties:
                min: {type: integer, default: 1}
                max: {type: integer, default: 3, maximum: 10}
                target:
                  type: string
                  maxLength: 9
                  x-kubernetes-validations: [{rule: self == oldSelf, message: is immutable}]
            status:
              type: object
              properties:
                ready: {type: integer, minimum: 0}
