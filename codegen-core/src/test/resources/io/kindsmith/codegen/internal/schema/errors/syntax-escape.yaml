pattern: "^\d+$"
