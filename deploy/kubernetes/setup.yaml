apiVersion: batch/v1
kind: Job
metadata:
  name: outfitguru-setup
  labels: {step: setup}
spec:
  backoffLimit: 4
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: outfitguru, args: [setup]}
