description: `size` in bytes
