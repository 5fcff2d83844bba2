apiVersion: appcontroller.k8s.io/v1alpha1
kind: AppService
metadata:
  name: web
spec:
  deploymentName: web
  replicas: 1
