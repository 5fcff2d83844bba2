```yaml
kind: List
```
