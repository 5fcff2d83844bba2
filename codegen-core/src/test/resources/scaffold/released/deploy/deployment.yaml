apiVersion: apps/v1
kind: Deployment
metadata:
  name: "dairy"
  namespace: dairy-system
spec:
  # One replica leads, and the other stands by with warm caches.
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: "dairy"
  template:
    metadata:
      labels:
        app.kubernetes.io/name: "dairy"
    spec:
      serviceAccountName: "dairy"
      # Longer than the 30 seconds that running reconciles are given.
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: controller
          image: controller
          args: [--leader-elect, --health-port=8081]
          ports:
            - name: health
              containerPort: 8081
          startupProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: tmp
          emptyDir: {}
