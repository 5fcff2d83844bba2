# What Crossplane adds to an XRD's schema, by sort of resource. XrdReader puts the XRD's default policies in.
parts:
  - &text {type: string}
  - &time {type: string, format: date-time}
  - &byName {type: object, required: [name], properties: {name: *text}}
  - &byLabels
    type: object
    required: [matchLabels]
    properties:
      matchLabels: {type: object, additionalProperties: *text}
  - &composition
    compositionRef: *byName
    compositionSelector: *byLabels
    compositionRevisionRef: *byName
    compositionRevisionSelector: *byLabels
    compositionUpdatePolicy: {type: string, enum: [Automatic, Manual]}
  - &resourcesAnywhere
    type: array
    x-kubernetes-list-type: atomic
    items:
      type: object
      required: [apiVersion, kind]
      properties: {apiVersion: *text, kind: *text, namespace: *text, name: *text}
  - &status
    conditions:
      type: array
      description: The latest observations of the resource, such as Synced and Ready.
      x-kubernetes-list-type: map
      x-kubernetes-list-map-keys: [type]
      items:
        type: object
        required: [lastTransitionTime, reason, status, type]
        properties:
          type: *text
          status: *text
          reason: *text
          message: *text
          lastTransitionTime: *time
          observedGeneration: {type: integer, format: int64}
  - &legacyStatus
    <<: *status
    connectionDetails: {type: object, properties: {lastPublishedTime: *time}}
    claimConditionTypes: {type: array, x-kubernetes-list-type: set, items: *text}
  - &synced {name: SYNCED, type: string, jsonPath: ".status.conditions[?(@.type=='Synced')].status"}
  - &ready {name: READY, type: string, jsonPath: ".status.conditions[?(@.type=='Ready')].status"}
  - &age {name: AGE, type: date, jsonPath: .metadata.creationTimestamp}
  - &columns
    - *synced
    - *ready
    - {name: COMPOSITION, type: string, jsonPath: .spec.crossplane.compositionRef.name}
    - {name: COMPOSITIONREVISION, type: string, jsonPath: .spec.crossplane.compositionRevisionRef.name, priority: 1}
    - *age

Namespaced:
  scope: Namespaced
  category: composite
  spec:
    crossplane:
      type: object
      description: How Crossplane composes this resource.
      properties:
        <<: *composition
        resourceRefs:
          type: array
          x-kubernetes-list-type: atomic
          items:
            type: object
            required: [apiVersion, kind]
            properties: {apiVersion: *text, kind: *text, name: *text}
  status: *status
  columns: *columns

Cluster:
  scope: Cluster
  category: composite
  spec:
    crossplane:
      type: object
      description: How Crossplane composes this resource.
      properties:
        <<: *composition
        resourceRefs: *resourcesAnywhere
  status: *status
  columns: *columns

LegacyCluster:
  scope: Cluster
  category: composite
  spec:
    <<: *composition
    resourceRefs: *resourcesAnywhere
    claimRef:
      type: object
      required: [apiVersion, kind, namespace, name]
      properties: {apiVersion: *text, kind: *text, namespace: *text, name: *text}
    writeConnectionSecretToRef:
      type: object
      required: [name, namespace]
      properties: {name: *text, namespace: *text}
  status: *legacyStatus
  columns:
    - *synced
    - *ready
    - {name: COMPOSITION, type: string, jsonPath: .spec.compositionRef.name}
    - {name: COMPOSITIONREVISION, type: string, jsonPath: .spec.compositionRevisionRef.name, priority: 1}
    - *age

Claim:
  scope: Namespaced
  category: claim
  spec:
    <<: *composition
    compositeDeletePolicy: {type: string, enum: [Background, Foreground]}
    resourceRef:
      type: object
      required: [apiVersion, kind, name]
      properties: {apiVersion: *text, kind: *text, name: *text}
    writeConnectionSecretToRef: *byName
  status: *legacyStatus
  columns:
    - *synced
    - *ready
    - {name: CONNECTION-SECRET, type: string, jsonPath: .spec.writeConnectionSecretToRef.name}
    - *age
