apiVersion: 1
providers:
  - {name: OutfitGuru, type: file, options: {path: /etc/outfitguru}}
