apiVersion: sdn.example.com/v1
kind: Network
metadata:
  name: office
spec:
  cidr: 192.168.0.0/16
  gateway: 192.168.0.1
