apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: networks.sdn.example.com
spec:
  group: sdn.example.com
  scope: Namespaced
  names:
    kind: Network
    plural: networks
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          description: A network that exists outside the cluster.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [cidr, gateway]
              properties:
                cidr:
                  description: The range of addresses, such as 192.168.0.0/16.
                  type: string
                gateway:
                  description: The address of the default gateway.
                  type: string
