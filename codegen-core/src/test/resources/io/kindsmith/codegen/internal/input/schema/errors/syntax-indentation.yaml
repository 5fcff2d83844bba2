spec:
    group: example.com
  scope: Cluster
