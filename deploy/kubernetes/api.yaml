apiVersion: apps/v1
kind: Deployment
metadata: {name: outfitguru-api}
spec:
  replicas: 2
  selector: {matchLabels: {role: api}}
  template:
    metadata: {labels: {role: api}}
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {role: api}}
      containers:
        - name: outfitguru
          args: [run, api]
          # Requests keep arriving until every node has removed the pod from the service's endpoints.
          lifecycle: {preStop: {sleep: {seconds: 5}}}
---
apiVersion: v1
kind: Service
metadata: {name: outfitguru-api}
spec:
  selector: {role: api}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: outfitguru-api}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {role: api}}
