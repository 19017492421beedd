global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: outfitguru
    # A service's name resolves to all of its replicas.
    dns_sd_configs:
      - {names: [api, relay, gaps, preferences, history, analytics], type: A, port: 8080}
    relabel_configs:
      - {source_labels: [__meta_dns_name], target_label: role}
