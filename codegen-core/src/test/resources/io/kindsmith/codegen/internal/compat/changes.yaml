# Changes to the schema of one field. CompatTest checks the findings, and RealServerCompatTest the rest.
#
#   old, new   the field's schemas
#   finds      the ids of the findings, where $ is the field and #* any checksum
#   refused    values that the old schema stores and the new one refuses
#   changed    a value, what the old schema makes of it, and what the new one does
#   applied    what two managers apply in turn, the result under the old schema, and that under the new one
#   admitted   values that only the new schema stores
#   kept       values that both store alike

# Types
stringToInteger: {old: {type: string}, new: {type: integer}, finds: [TypeChanged $ integer], refused: [a]}
numberToInteger: {old: {type: number}, new: {type: integer}, finds: [TypeChanged $ integer], refused: [1.5]}
integerToNumber: {old: {type: integer}, new: {type: number}, finds: [TypeChanged $ number], admitted: [1.5], kept: [1]}
stringToIntOrString:
  old: {type: string}
  new: {x-kubernetes-int-or-string: true, maxLength: 1}
  finds: [TypeChanged $ int-or-string, LimitTightened $ maxLength=1]
  admitted: [1]
  refused: [ab]
intOrStringToString:
  {old: {x-kubernetes-int-or-string: true}, new: {type: string}, finds: [TypeChanged $ string], refused: [1]}
anyToObject:
  old: {x-kubernetes-preserve-unknown-fields: true}
  new: {type: object, x-kubernetes-preserve-unknown-fields: true}
  finds: [TypeChanged $ object]
  refused: [1]
itemsRetyped:
  old: {type: array, items: {type: string}}
  new: {type: array, items: {type: boolean}}
  finds: ['TypeChanged $[] boolean']
  refused: [[a]]
mapValuesRetyped:
  old: {type: object, additionalProperties: {type: string}}
  new: {type: object, additionalProperties: {type: integer}}
  finds: [TypeChanged $.* integer]
  refused: [{a: b}]
intOrStringSpeltOut:
  old: {x-kubernetes-int-or-string: true}
  new: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
  kept: [1, a]

# Fields
fieldRemoved:
  old: &ab {type: object, properties: {a: {type: string}, b: {type: string}}}
  new: &a {type: object, properties: {a: {type: string}}}
  finds: [FieldRemoved $.b]
  changed: [{a: p, b: q}, {a: p, b: q}, {a: p}]
oddFieldRemoved:
  old: {type: object, properties: {'acme.io/<a>, b': {type: string}}}
  new: {type: object}
  finds: ["FieldRemoved $['acme.io/%3Ca%3E%2C+b']"]
  changed: [{'acme.io/<a>, b': p}, {'acme.io/<a>, b': p}, {}]
fieldAdded: {old: *a, new: *ab, kept: [{}, {a: p}]}
objectWithRequiredFieldAdded:
  old: *a
  new:
    type: object
    properties: {a: {type: string}, b: {type: object, required: [c], properties: {c: {type: string}, d: {type: string, default: p}}}}
  kept: [{}, {a: p}]
fieldRequired:
  old: *a
  new: &requiredA {type: object, required: [a], properties: {a: {type: string}}}
  finds: [FieldRequired $.a]
  refused: [{}]
requiredFieldAdded: {old: {type: object}, new: *requiredA, finds: [FieldRequired $.a], refused: [{}]}
fieldNoLongerRequired: {old: *requiredA, new: *a, kept: [{a: p}], admitted: [{}]}
defaultedFieldRequired:
  old: &defaultA {type: object, properties: {a: {type: string, default: p}}}
  new: {<<: *defaultA, required: [a]}
  kept: [{}, {a: q}, {a: null}]
unknownFieldsPruned:
  old: &openA {<<: *a, x-kubernetes-preserve-unknown-fields: true}
  new: *a
  finds: [UnknownFieldsPruned $]
  changed: [{b: 1}, {b: 1}, {}]
unknownFieldsKept: {old: *a, new: *openA, kept: [{a: p}]}
unknownFieldDeclared:
  old: &open {type: object, x-kubernetes-preserve-unknown-fields: true}
  new: *openA
  finds: [TypeChanged $.a string]
  refused: [{a: 1}]
unknownFieldDeclaredAsAny:
  old: *open
  new: {<<: *open, properties: {a: {x-kubernetes-preserve-unknown-fields: true}}}
  kept: [{a: 1}, {a: {b: [{c: 1}]}}]
fieldUndeclared: {old: *openA, new: *open, finds: [FieldUndeclared $.a], kept: [{a: p}], admitted: [{a: 1}]}
listNoLongerPreserves:
  old: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object}}
  new: {type: array, items: {type: object}}
  finds: ['UnknownFieldsPruned $[]']
  changed: [[{a: 1}], [{a: 1}], [{}]]
mapToObject:
  old: &strings {type: object, additionalProperties: {type: string}}
  new: *a
  finds: [UnknownFieldsPruned $]
  changed: [{a: p, b: q}, {a: p, b: q}, {a: p}]
objectToMap: {old: *ab, new: *strings, kept: [{a: p, b: q}]}
unknownFieldsToMap: {old: *open, new: *strings, finds: [TypeChanged $.* string], refused: [{a: 1}]}
unknownFieldsToUntypedMap:
  old: *open
  new: {type: object, additionalProperties: true}
  finds: [UnknownFieldsPruned $.*]
  changed: [{a: {b: 1}}, {a: {b: 1}}, {a: {}}]
unknownFieldsForbidden:
  old: {type: object}
  new: {type: object, additionalProperties: false}
  finds: [UnknownChange $ additionalProperties=false]
  refused: [{a: 1}]

# Embedded resources
embedded:
  old: *open
  new: &resource {<<: *open, x-kubernetes-embedded-resource: true}
  finds: [EmbeddedResourceChanged $]
  refused: [{a: 1}]
noLongerEmbedded:
  old: &closedResource {<<: *a, x-kubernetes-embedded-resource: true}
  new: *a
  finds: [EmbeddedResourceChanged $]
  changed: [&pod {apiVersion: v1, kind: Pod, metadata: {name: abc}}, *pod, {}]
noLongerEmbeddedButOpen: {old: *resource, new: *open, kept: [*pod]}
builtInFieldsDeclared:
  old: *closedResource
  new: &spelt
    type: object
    x-kubernetes-embedded-resource: true
    required: [apiVersion, kind]
    properties: {a: {type: string}, apiVersion: {type: string}, kind: {type: string}, metadata: {type: object}}
  kept: [*pod]
builtInFieldsUndeclared: {old: *spelt, new: *closedResource, kept: [*pod]}
nameLimited:
  old: *resource
  new: {<<: *resource, properties: {metadata: {type: object, properties: {name: {type: string, maxLength: 2}}}}}
  finds: [LimitTightened $.metadata.name maxLength=2]
  refused: [*pod]

# Nulls and defaults
nullableRemoved:
  old: &nullableA {type: object, properties: {a: {type: string, nullable: true}}}
  new: *a
  finds: [NullableRemoved $.a]
  changed: [{a: null}, {a: null}, {}]
nullableItemsRemoved:
  old: {type: array, items: {type: string, nullable: true}}
  new: &list {type: array, items: {type: string}}
  finds: ['NullableRemoved $[]']
  refused: [[null]]
nullableAdded: {old: *a, new: *nullableA, kept: [{}, {a: p}]}
defaultAdded: {old: *a, new: *defaultA, finds: [DefaultAdded $.a p], changed: [{}, {}, {a: p}]}
defaultedFieldAdded:
  {old: {type: object}, new: {<<: *defaultA, required: [a]}, finds: [DefaultAdded $.a p], changed: [{}, {}, {a: p}]}
defaultRemoved: {old: *defaultA, new: *a, finds: [DefaultRemoved $.a], changed: [{}, {a: p}, {}]}
defaultChanged:
  old: *defaultA
  new: {type: object, properties: {a: {type: string, default: q}}}
  finds: [DefaultChanged $.a q]
  changed: [{}, {a: p}, {a: q}]
defaultRespelt:
  old: {type: object, properties: {a: {type: object, additionalProperties: {type: number}, default: {b: 1.50, c: 100}}}}
  new: {type: object, properties: {a: {type: object, additionalProperties: {type: number}, default: {c: 1e2, b: 1.5}}}}
  kept: [{}]

# Numbers
minimumAdded: {old: {type: integer}, new: {type: integer, minimum: 0}, finds: [LimitTightened $ minimum=0], refused: [-1]}
minimumRaised:
  {old: {type: number, minimum: 0}, new: {type: number, minimum: 0.5}, finds: [LimitTightened $ minimum=0.5], refused: [0.25]}
maximumLowered:
  {old: {type: integer, maximum: 9}, new: {type: integer, maximum: 5}, finds: [LimitTightened $ maximum=5], refused: [6]}
limitsExclusive:
  old: &closedRange {type: number, minimum: 0, maximum: 9}
  new: &openRange {<<: *closedRange, exclusiveMinimum: true, exclusiveMaximum: true}
  finds: [LimitTightened $ exclusiveMinimum=0, LimitTightened $ exclusiveMaximum=9]
  refused: [0, 9]
limitsInclusive: {old: *openRange, new: *closedRange, kept: [0.5, 8.5], admitted: [0, 9]}
limitsWidened: {old: *closedRange, new: {type: number, minimum: -1}, kept: [0, 9], admitted: [-1, 10]}
wholeLimitsRespelt:
  old: {type: integer, minimum: 1, maximum: 9, exclusiveMaximum: true}
  new: {type: integer, minimum: 0, exclusiveMinimum: true, maximum: 8}
  kept: [1, 8]
limitsAroundAnEnum: {old: &digits {type: integer, enum: [2, 4]}, new: {<<: *digits, minimum: 2, maximum: 4, multipleOf: 2}, kept: [2, 4]}
multipleOfAdded:
  {old: {type: integer}, new: {type: integer, multipleOf: 2}, finds: [LimitTightened $ multipleOf=2], refused: [3]}
multipleOfChanged:
  {old: {type: integer, multipleOf: 2}, new: {type: integer, multipleOf: 4}, finds: [LimitTightened $ multipleOf=4], refused: [2]}
multipleOfDivided: {old: {type: integer, multipleOf: 4}, new: {type: integer, multipleOf: 2}, kept: [4, -8], admitted: [2]}
int64ToInt32:
  old: &int64 {type: integer, format: int64}
  new: &int32 {type: integer, format: int32}
  finds: [FormatChanged $ int32]
  kept: [2147483647]
int32ToInt64: {old: *int32, new: *int64, kept: [2147483647]}
int64SpeltOut: {old: {type: integer}, new: *int64, kept: [9223372036854775807]}
int32WithinLimits: {old: &port {type: integer, minimum: 1, maximum: 65535}, new: {<<: *port, format: int32}, kept: [1, 65535]}
doubleToFloat:
  {old: {type: number, format: double}, new: {type: number, format: float}, finds: [FormatChanged $ float], kept: [1.5]}

# Sizes
lengthLimited:
  old: {type: string}
  new: &short {type: string, minLength: 1, maxLength: 2}
  finds: [LimitTightened $ minLength=1, LimitTightened $ maxLength=2]
  refused: ['', abc]
lengthWidened: {old: *short, new: {type: string, minLength: 0, maxLength: 3}, kept: [a, ab], admitted: ['', abc]}
lengthAroundAnEnum: {old: &modes {type: string, enum: [Fast, Slow]}, new: {<<: *modes, minLength: 4, maxLength: 4}, kept: [Fast, Slow]}
lengthOfAPattern: {old: &word {type: string, pattern: '^[a-z]+$'}, new: {<<: *word, minLength: 1}, kept: [a]}
lengthOfANumber: {old: {type: integer}, new: {type: integer, maxLength: 1}, kept: [100]}
itemsLimited:
  old: *list
  new: &pair {<<: *list, minItems: 1, maxItems: 2}
  finds: [LimitTightened $ minItems=1, LimitTightened $ maxItems=2]
  refused: [[], [a, b, c]]
itemsWidened: {old: *pair, new: {<<: *list, maxItems: 3, uniqueItems: false}, kept: [[a], [a, a]], admitted: [[]]}
propertiesLimited:
  old: *strings
  new: {<<: *strings, minProperties: 1, maxProperties: 1}
  finds: [LimitTightened $ minProperties=1, LimitTightened $ maxProperties=1]
  refused: [{}, {a: p, b: q}]
propertiesAsDeclared: {old: *requiredA, new: {<<: *requiredA, minProperties: 1, maxProperties: 1}, kept: [{a: p}, {a: p, b: q}]}

# Enums, patterns and formats
enumAdded: {old: {type: string}, new: *modes, finds: [EnumAdded $ Fast+Slow], refused: [Idle]}
enumValueReplaced: {old: *modes, new: {type: string, enum: [Fast, Idle]}, finds: [EnumValueRemoved $ Slow], refused: [Slow]}
enumValueAdded: {old: *modes, new: {type: string, enum: [Slow, Idle, Fast]}, kept: [Fast, Slow], admitted: [Idle]}
enumRemoved: {old: *modes, new: {type: string}, kept: [Fast], admitted: [Idle]}
enumOfBothBooleans: {old: {type: boolean}, new: {type: boolean, enum: [true, false]}, kept: [true, false]}
patternAdded: {old: {type: string}, new: *word, finds: ['PatternAdded $ #*'], refused: [A]}
patternChanged: {old: *word, new: {type: string, pattern: '^[a-c]+$'}, finds: ['PatternChanged $ #*'], refused: [d], kept: [a]}
patternOnAnEnum: {old: *modes, new: {<<: *modes, pattern: '^[A-Z]'}, finds: ['PatternChanged $ #*'], kept: [Fast, Slow]}
patternRemoved: {old: *word, new: {type: string}, kept: [a], admitted: [A]}
patternOfEverything: {old: {type: string}, new: {type: string, pattern: '^[a-z]*'}, kept: ['', A, "\n"]}
patternOfOneLine: {old: {type: string}, new: {type: string, pattern: '^.*$'}, finds: ['PatternAdded $ #*'], refused: ["a\nb"]}
formatAdded: {old: {type: string}, new: &time {type: string, format: date-time}, finds: [FormatTightened $ date-time], refused: [a]}
formatChanged: {old: *time, new: {type: string, format: date}, finds: [FormatTightened $ date], refused: [&noon '2030-01-01T12:00:00Z']}
formatRemoved: {old: *time, new: {type: string}, kept: [*noon], admitted: [a]}
formatRespelt: {old: *time, new: {type: string, format: datetime}, kept: [*noon]}
formatWidened:
  {old: {type: string, format: uuid4}, new: {type: string, format: uuid}, kept: [3f2b8c1e-9d4a-4c6b-8e1f-2a7d5b9c0e43]}
formatUnchecked: {old: {type: string}, new: {type: string, format: colour}, finds: [FormatChanged $ colour], kept: [a]}

# Server-side apply
listToSet:
  old: *list
  new: &set {<<: *list, x-kubernetes-list-type: set}
  finds: [ListTypeChanged $ set]
  refused: [[a, a]]
setToList: {old: *set, new: *list, finds: [ListTypeChanged $ atomic], applied: [[a], [b], [a, b], [b]]}
atomicSpeltOut: {old: *list, new: {<<: *list, x-kubernetes-list-type: atomic}, applied: [[a], [b], [b], [b]]}
listKeysChanged:
  old: &keyed
    {type: array, items: {<<: *ab, required: [a, b]}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a, b]}
  new: {<<: *keyed, x-kubernetes-list-map-keys: [a]}
  finds: ['ListTypeChanged $ map:a']
  refused: [&twins [{a: p, b: p}, {a: p, b: q}]]
listKeysReordered: {old: *keyed, new: {<<: *keyed, x-kubernetes-list-map-keys: [b, a]}, kept: [*twins]}
mapToAtomic:
  old: *strings
  new: &atomic {<<: *strings, x-kubernetes-map-type: atomic}
  finds: [MapTypeChanged $]
  applied: [{a: p}, {b: q}, {a: p, b: q}, {b: q}]
mapToGranular: {old: *atomic, new: *strings, finds: [MapTypeChanged $], applied: [{a: p}, {b: q}, {b: q}, {a: p, b: q}]}
granularSpeltOut:
  {old: *strings, new: {<<: *strings, x-kubernetes-map-type: granular}, applied: [{a: p}, {b: q}, {a: p, b: q}, {a: p, b: q}]}

# Conditions
ruleAdded:
  old: {type: integer}
  new: &positive {type: integer, x-kubernetes-validations: [{rule: self > 0}]}
  finds: ['CelRuleAdded $ #*']
  refused: [0]
ruleRemoved: {old: *positive, new: {type: integer}, kept: [1], admitted: [0]}
ruleReworded:
  {old: *positive, new: {type: integer, x-kubernetes-validations: [{rule: "self  >\n  0\n", message: too small}]}, kept: [1]}
spaceInARulesString:
  old: {type: string, x-kubernetes-validations: [{rule: "self == 'a b'"}]}
  new: {type: string, x-kubernetes-validations: [{rule: "self == 'a  b'"}]}
  finds: ['CelRuleAdded $ #*']
  refused: [a b]
ruleNowRunsOnCreate:
  old: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf}]}
  new: {type: integer, x-kubernetes-validations: [{rule: oldSelf.hasValue(), optionalOldSelf: true}]}
  finds: ['CelRuleAdded $ #*']
  refused: [1]
allOfAdded: {old: *ab, new: &both {<<: *ab, allOf: [&hasA {required: [a]}, &hasB {required: [b]}]}, finds: ['JunctorChanged $ #*'], refused: [{}]}
allOfShortened: {old: *both, new: {<<: *ab, allOf: [*hasB]}, kept: [{a: p, b: q}], admitted: [{b: q}]}
anyOfShortened:
  {old: &either {<<: *ab, anyOf: [*hasA, *hasB]}, new: &onlyA {<<: *ab, anyOf: [*hasA]}, finds: ['JunctorChanged $ #*'], refused: [{b: q}]}
anyOfLengthened: {old: *onlyA, new: *either, kept: [{a: p}], admitted: [{b: q}]}
oneOfLengthened:
  {old: {<<: *ab, oneOf: [*hasA]}, new: &one {<<: *ab, oneOf: [*hasA, *hasB]}, finds: ['JunctorChanged $ #*'], refused: [{a: p, b: q}]}
oneOfReordered: {old: *one, new: {<<: *ab, oneOf: [*hasB, *hasA]}, kept: [{a: p}, {b: q}]}
notAdded: {old: *ab, new: &notA {<<: *ab, not: *hasA}, finds: ['JunctorChanged $ #*'], refused: [{a: p}]}
notRemoved: {old: *notA, new: *ab, kept: [{}], admitted: [{a: p}]}

documented:
  old: {type: string, description: Old.}
  new: {type: string, description: New., title: Title, example: a, externalDocs: {url: 'https://example.com'}, nullable: false}
  kept: [a]
