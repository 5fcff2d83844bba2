required: [a, b
type: object
