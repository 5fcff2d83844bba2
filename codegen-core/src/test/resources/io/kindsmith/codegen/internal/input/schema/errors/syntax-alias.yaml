a: &a [*a]
