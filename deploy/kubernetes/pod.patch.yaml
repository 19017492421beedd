# Applied to every pod: settings, secrets, resource limits and an unprivileged security context.
apiVersion: apps/v1
kind: Deployment
metadata: {name: any}
spec:
  template:
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # they would add variables that start with OUTFITGURU_
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: outfitguru
          image: outfitguru
          envFrom:
            - configMapRef: {name: outfitguru}
          env:
            - {name: GOMEMLIMIT, value: 800MiB}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: secrets, mountPath: /secrets, readOnly: true}
            - {name: temporary, mountPath: /tmp} # the API buffers exports here, up to 512 MiB
      volumes:
        - {name: temporary, emptyDir: {}}
        - name: secrets
          secret: {secretName: outfitguru, defaultMode: 0440}
