maximum: .inf
