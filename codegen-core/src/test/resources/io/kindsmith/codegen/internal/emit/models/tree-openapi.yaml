openapi: 3.0.0
info: {title: Trees, version: v1}
paths:
  /apis/shop.example.com/v1/trees/{name}:
    get:
      x-kubernetes-action: get
      x-kubernetes-group-version-kind: {group: shop.example.com, version: v1, kind: Tree}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/com.example.shop.v1.Tree"}}}
components:
  schemas:
    com.example.shop.v1.Tree:
      type: object
      x-kubernetes-group-version-kind: [{group: shop.example.com, version: v1, kind: Tree}]
      properties:
        apiVersion: {type: string}
        kind: {type: string}
        trunk: {$ref: "#/components/schemas/com.example.shop.v1.Branch"}
    com.example.shop.v1.Branch:
      type: object
      properties:
        branches: {type: array, items: {$ref: "#/components/schemas/com.example.shop.v1.Branch"}}
        graft: {$ref: "#/components/schemas/com.example.shop.v1.Tree"}
        leaf: {$ref: "#/components/schemas/com.example.shop.v1.Leaf"}
        knots: {$ref: "#/components/schemas/com.example.shop.v1.Knots"}
        owner: {$ref: "#/components/schemas/io.k8s.api.core.v1.LocalObjectReference"}
        weight: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.api.resource.Quantity"}
        grown: {$ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.Time"}
    com.example.shop.v1.Leaf:
      type: object
      properties: {green: {type: boolean}}
    com.example.shop.v1.Knots:
      type: array
      items: {$ref: "#/components/schemas/com.example.shop.v1.Knots"}
    io.k8s.api.core.v1.LocalObjectReference:
      type: object
      properties: {name: {type: string}, newer: {type: integer}}
    io.k8s.apimachinery.pkg.api.resource.Quantity:
      oneOf: [{type: string}, {type: number}]
    io.k8s.apimachinery.pkg.apis.meta.v1.Time: {type: string, format: date-time}
