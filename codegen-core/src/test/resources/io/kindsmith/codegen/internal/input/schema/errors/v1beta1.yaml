apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata:
  name: olds.example.com
spec:
  group: example.com
  version: v1
