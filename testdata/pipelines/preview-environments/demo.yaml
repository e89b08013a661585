apiVersion: v1
kind: Namespace
metadata:
  name: preview-demo
  labels:
    environment: preview
    cleanup.kyverno.io/ttl: "2035-06-30" # its own date, in place of the default
  annotations:
    preapply.dev/expires-at: "2035-06-30T00:00:00Z"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
  namespace: preview-demo
spec:
  selector:
    matchLabels:
      app: storefront
  template:
    metadata:
      labels:
        app: storefront
    spec:
      containers:
        - name: storefront
          image: registry.example.com/storefront:2.4.0
          envFrom:
            - configMapRef:
                name: storefront-settings
