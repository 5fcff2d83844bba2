openapi: 3.0.0
paths:
  /apis/example.com/v1/links/{name}:
    get: {x-kubernetes-group-version-kind: {kind: Link}}
  /apis/example.com/v1/unnamed:
    get: {}
  /apis/example.com/v1/shapeless:
    get: {x-kubernetes-group-version-kind: {kind: Shapeless}}
  /apis/example.com/v1/Capitals:
    get: {x-kubernetes-group-version-kind: {kind: Capital}}
components:
  schemas:
    Link:
      x-kubernetes-group-version-kind: [{group: example.com, version: v1, kind: Link}]
      properties:
        remote: {$ref: 'https://example.invalid/link.json'}
        file: {$ref: 'schema.yaml#/spec'}
        gone: {$ref: '#/components/schemas/Gone'}
