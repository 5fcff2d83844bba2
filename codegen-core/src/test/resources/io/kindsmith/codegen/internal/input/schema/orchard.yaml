# An aggregated API with a full resource, a read-only one and one that can only be created.
openapi: 3.0.0
paths:
  /apis/orchard.example.com/v1/:
    get: {description: discovery}
  /apis/orchard.example.com/v1/namespaces/{namespace}/trees:
    get:
      parameters: [{$ref: '#/components/parameters/watch'}]
    post: {}
    delete: {}
  /apis/orchard.example.com/v1/namespaces/{namespace}/trees/{name}:
    get:
      x-kubernetes-group-version-kind: {group: orchard.example.com, version: v1, kind: Tree}
    put: {}
    delete: {}
    patch: &apply
      requestBody: {content: {application/apply-patch+yaml: {}}}
  /apis/orchard.example.com/v1/namespaces/{namespace}/trees/{name}/status:
    put: {}
    patch: *apply
  /apis/orchard.example.com/v1/namespaces/{namespace}/trees/{name}/scale:
    get:
      x-kubernetes-group-version-kind: {group: autoscaling, version: v1, kind: Scale}
    put: {}
  /apis/orchard.example.com/v1/climates:
    get:
      description: list objects of kind Climate
      parameters: [{name: watch}]
      responses: {200: {content: {application/json;stream=watch: {}}}}
  /apis/orchard.example.com/v1/climates/{name}:
    get:
      responses: {200: {content: {application/json: {schema: {$ref: '#/components/schemas/Climate'}}}}}
  /apis/orchard.example.com/v1/namespaces/{namespace}/harvests:
    post:
      x-kubernetes-group-version-kind: {group: orchard.example.com, version: v1, kind: Harvest}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Harvest'}}}}
components:
  parameters:
    watch: {name: watch, in: query}
  schemas:
    Tree:
      type: object
      x-kubernetes-group-version-kind: [{group: orchard.example.com, version: v1, kind: Tree}]
      properties:
        metadata:
          description: Its name.
          allOf: [{$ref: '#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta'}]
        trunk: {$ref: '#/components/schemas/Branch'}
    Branch:
      type: object
      properties:
        twigs: {type: array, items: {$ref: '#/components/schemas/Branch'}}
    Climate:
      deprecated: true
      x-kubernetes-group-version-kind: [{group: orchard.example.com, version: v1, kind: Climate}]
      properties:
        rain: {type: number}
    Harvest:
      description: One day's picking.
      allOf:
        - $ref: '#/components/schemas/Climate'
        - {required: [crates], properties: {crates: {type: integer}, notes: {}}}
    io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta:
      type: object
    Unused:
      $ref: 'unused.yaml#/Unused'
