# Set the image and settings.env, create the secret, and apply: docs/deployment.md has the commands.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources: [setup.yaml, api.yaml, workers.yaml]

images:
  - {name: outfitguru, newName: registry.example/outfitguru, newTag: set-me}

labels:
  - {pairs: {app.kubernetes.io/name: outfitguru}, includeSelectors: true}

# The ConfigMap's name ends in its hash, so a change of settings restarts the pods.
configMapGenerator:
  - name: outfitguru
    envs: [settings.env]
    options: {labels: {step: setup}}

patches:
  - {path: pod.patch.yaml, target: {kind: "Deployment|Job"}}
  - {path: role.patch.yaml, target: {kind: Deployment}}
