# One relay is the leader and the other is a standby. A processor's replicas share its partitions.
apiVersion: apps/v1
kind: Deployment
metadata: {name: outfitguru-relay}
spec:
  replicas: 2
  selector: {matchLabels: {role: relay}}
  template:
    metadata: {labels: {role: relay}}
    spec:
      containers:
        - {name: outfitguru, args: [run, relay]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: outfitguru-gaps}
spec:
  replicas: 1
  selector: {matchLabels: {role: gaps}}
  template:
    metadata: {labels: {role: gaps}}
    spec:
      containers:
        - {name: outfitguru, args: [run, gaps]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: outfitguru-preferences}
spec:
  replicas: 1
  selector: {matchLabels: {role: preferences}}
  template:
    metadata: {labels: {role: preferences}}
    spec:
      containers:
        - {name: outfitguru, args: [run, preferences]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: outfitguru-history}
spec:
  replicas: 1
  selector: {matchLabels: {role: history}}
  template:
    metadata: {labels: {role: history}}
    spec:
      containers:
        - {name: outfitguru, args: [run, history]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: outfitguru-analytics}
spec:
  replicas: 1
  selector: {matchLabels: {role: analytics}}
  template:
    metadata: {labels: {role: analytics}}
    spec:
      containers:
        - {name: outfitguru, args: [run, analytics]}
