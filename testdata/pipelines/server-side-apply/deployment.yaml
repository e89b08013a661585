# Made by `kubectl create`, then changed by `kubectl set image` and scaled by an autoscaler.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  namespace: checkout
  managedFields:
    - manager: platform
      operation: Apply
      apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:selector: {}
          f:template:
            f:metadata:
              f:labels:
                .: {}
                f:app: {}
            f:spec:
              f:containers:
                k:{"name":"api"}:
                  .: {}
                  f:name: {}
                  f:image: {}
    - manager: kube-controller-manager
      operation: Update
      apiVersion: apps/v1
      subresource: scale
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:replicas: {}
spec:
  replicas: 5
  selector:
    matchLabels:
      app: api
  template:
    metadata:
      labels:
        app: api
    spec:
      containers:
        - name: api
          image: registry.example.com/checkout:1.8.2
