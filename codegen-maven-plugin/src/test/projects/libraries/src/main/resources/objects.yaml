apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: events, labels: {team: a}}
spec:
  kafka:
    listeners:
      - {name: tls, port: 9093, type: internal, tls: true, authentication: {type: oauth, clientId: a}}
    config: {log.retention.hours: 24}
    storage: {type: jbod, volumes: [{id: 0, type: persistent-claim, size: 10Gi}]}
    resources: {limits: {cpu: 500m}}
    later: {added: [1]}
status:
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata: {name: brokers}
spec: {replicas: 3, roles: [broker], storage: {type: ephemeral}}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata: {name: orders}
spec: {partitions: 3, config: {retention.ms: 7200000000}}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaUser
metadata: {name: shop}
spec:
  authentication: {type: tls}
  authorization: {type: simple, acls: [{resource: {type: topic, name: orders}, operations: [Read]}]}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnect
metadata: {name: connect}
spec:
  bootstrapServers: events:9093
  build: {output: {type: docker, image: connect}, plugins: [{name: a, artifacts: [{type: jar, url: a.jar}]}]}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata: {name: source}
spec: {class: Source, tasksMax: 2, config: {topics: [a]}}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaBridge
metadata: {name: bridge}
spec: {bootstrapServers: "events:9093", http: {port: 8080}, logging: {type: inline, loggers: {root: INFO}}}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaMirrorMaker2
metadata: {name: mirror}
spec: {connectCluster: b, clusters: [{alias: b, bootstrapServers: "b:9092"}], mirrors: [{sourceCluster: a, targetCluster: b}]}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaRebalance
metadata: {name: even}
spec: {mode: add-brokers, brokers: [3], goals: [RackAwareGoal]}
---
apiVersion: core.strimzi.io/v1beta2
kind: StrimziPodSet
metadata: {name: pods}
spec: {selector: {matchLabels: {a: b}}, pods: [{kind: Pod, metadata: {name: a}}]}
---
apiVersion: login.example.com/v1
kind: Realm
metadata: {name: shop}
spec:
  realm: shop
  users: [{username: a, attributes: {floor: ["1"]}, credentials: [{type: password, secretData: "{}"}]}]
  clients: [{clientId: web, authorizationSettings: {resources: [{name: all, uris: [/*]}]}}]
  components: {keys: [{name: rsa, config: {priority: ["100"]}}]}
  clientProfiles: {profiles: [{name: strict}]}
---
apiVersion: pottery.example.com/v1
kind: Kiln
metadata: {name: north}
spec: {toleration: {key: hot, operator: Exists}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec: {replicas: 2}
