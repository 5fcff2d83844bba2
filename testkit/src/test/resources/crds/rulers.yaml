# v1 is stored, and strict. v0 takes nearly anything, so that a test can store what v1 would refuse.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: rulers.testkit.example.com
spec:
  group: testkit.example.com
  scope: Namespaced
  names: {kind: Ruler, plural: rulers}
  versions:
    - name: v0
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, x-kubernetes-preserve-unknown-fields: true}
            unit: {type: string}
            old: {type: string, default: only-in-v0}
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations:
            - rule: "!self.metadata.name.startsWith('kube-') && self.kind == 'Ruler'"
              message: the name is reserved
            - rule: "!has(self.status) || !has(self.status.ready) || self.status.ready <= self.spec.max"
              fieldPath: .status.ready
          properties:
            unit: {type: string, default: cm}
            status:
              type: object
              properties:
                ready: {type: integer, minimum: 0}
                phase:
                  type: string
                  maxLength: 8
                  x-kubernetes-validations: [{rule: "oldSelf != 'Done' || self == 'Done'"}]
            spec:
              type: object
              x-kubernetes-validations:
                - rule: "!has(self.min) || self.min <= self.max"
                  messageExpression: "'min %d is over max %d'.format([self.min, self.max])"
                - rule: "!has(self.namespace) || self.__namespace__ != self.a__dash__b__dot__c__slash__d__underscores__e"
                  reason: FieldValueForbidden
                  fieldPath: "['a-b.c/d__e']"
                - rule: "!has(self.note) || self.note != 'needs'"
                  reason: FieldValueRequired
                  fieldPath: ".limits['cpu.max']"
                  message: " is needed "
                - rule: "self.?note.orValue('') != 'twice'"
                  reason: FieldValueDuplicate
              properties:
                min: {type: integer}
                max: {type: integer}
                namespace: {type: string, maxLength: 9}
                a-b.c/d__e: {type: string, maxLength: 9}
                note: {type: string, nullable: true, maxLength: 9}
                id:
                  type: string
                  maxLength: 9
                  x-kubernetes-validations:
                    - {rule: self == oldSelf, messageExpression: "'was ' + oldSelf"}
                size:
                  type: integer
                  x-kubernetes-validations:
                    - rule: "oldSelf.hasValue() ? self >= oldSelf.value() : self == 1"
                      optionalOldSelf: true
                      message: starts at 1 and never shrinks
                ratio:
                  type: number
                  x-kubernetes-validations: [{rule: "type(self) == double && self < 2"}]
                fallback:
                  type: integer
                  x-kubernetes-validations:
                    - rule: self > 3
                      message: the fixed message
                      messageExpression: "['', ' ', 'two\\nlines'][self]"
                port:
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations: [{rule: "type(self) == string ? self.endsWith('%') : self < 100"}]
                careless:
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations: [{rule: self < 100}]
                day:
                  type: string
                  format: date
                  x-kubernetes-validations: [{rule: self.getDayOfWeek() != 0}]
                due:
                  type: string
                  format: date-time
                  x-kubernetes-validations: [{rule: "self < timestamp('2030-01-01T00:00:00Z')"}]
                wait:
                  type: string
                  format: duration
                  x-kubernetes-validations: [{rule: "self <= duration('36h')"}]
                data:
                  type: string
                  format: byte
                  maxLength: 12
                  x-kubernetes-validations: [{rule: "self == b'hi' || size(self) == 3"}]
                limits:
                  type: object
                  maxProperties: 4
                  additionalProperties:
                    type: integer
                    x-kubernetes-validations: [{rule: self > 0}, {rule: self >= oldSelf}]
                tags:
                  type: array
                  maxItems: 4
                  x-kubernetes-list-type: set
                  items: {type: string, maxLength: 4}
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                    - rule: "size(self + ['a']) == size(self) + ('a' in self ? 0 : 1)"
                args:
                  type: array
                  maxItems: 4
                  items:
                    type: string
                    maxLength: 4
                    x-kubernetes-validations: [{rule: "self != 'bad'"}]
                  x-kubernetes-validations: [{rule: self.isSorted()}]
                parts:
                  type: array
                  maxItems: 4
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, maxLength: 4}
                      count: {type: integer, default: 1, maximum: 50}
                    x-kubernetes-validations: [{rule: self.count >= oldSelf.count}, {rule: self.count != 13}]
                  x-kubernetes-validations: [{rule: size(oldSelf + self) <= 3}]
                frozen:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-validations: [{rule: self == oldSelf}, {rule: "!has(self.bad)"}]
                  properties:
                    bad: {type: boolean}
                    ports:
                      type: array
                      maxItems: 4
                      x-kubernetes-list-type: map
                      x-kubernetes-list-map-keys: [port]
                      items:
                        type: object
                        required: [port]
                        properties: {port: {type: integer}, open: {type: boolean}}
                template:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-validations: [{rule: "self.kind != 'Secret' || self.metadata.name == 's'"}]
                int32: {type: integer, format: int32}
                bounded: {type: number, minimum: 0.5, maximum: 2000000.5, multipleOf: 0.25}
                even: {type: integer, multipleOf: 2, maximum: 2000000, exclusiveMaximum: true}
                level: {type: integer, enum: [1, 2], nullable: true}
                word: {type: string, pattern: '^\pL+(?:-[[:digit:]])?$'}
                loose: {type: object, additionalProperties: true}
                filled: {type: array, items: {type: string, default: x}}
                amount:
                  x-kubernetes-int-or-string: true
                  anyOf: [{type: integer}, {type: string}]
                source:
                  type: object
                  properties:
                    git: {type: string}
                    oci: {type: string}
                    tag: {type: string}
                  oneOf:
                    - required: [git]
                    - {required: [oci], properties: {tag: {minLength: 2}}}
                  not: {required: [git, tag]}
                address:
                  type: string
                  anyOf: [{format: ipv4}, {format: ipv6}]
                  allOf: [{minLength: 3}, {maxLength: 12}]
