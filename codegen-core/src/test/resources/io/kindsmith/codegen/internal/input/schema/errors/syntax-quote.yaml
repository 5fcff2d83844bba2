description: "never closed
type: string
