apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: charts.example.com
spec:
  group: "{{ .Values.group }}"
  scope: Namespaced
  names: {kind: Chart, plural: charts}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
