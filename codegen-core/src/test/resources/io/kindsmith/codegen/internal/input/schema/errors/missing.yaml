apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gaps.example.com
spec:
  names: {kind: Gap}
  versions:
    - name: v1
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: strays.example.com
spec:
  conversion: {strategy: None}
