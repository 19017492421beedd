# promtool test rules alerts_test.yml
rule_files: [alerts.yml]

tests:
  - name: one alert for a dead letter, however many processes report it, until it is redriven
    interval: 1m
    input_series:
      - {series: 'outfitguru_processor_dead_letters{processor="gaps", instance="a"}', values: 0 2 2 0}
      - {series: 'outfitguru_processor_dead_letters{processor="gaps", instance="b"}', values: 0 2 2 0}
    alert_rule_test:
      - {alertname: DeadLetters, eval_time: 0m}
      - alertname: DeadLetters
        eval_time: 1m
        exp_alerts:
          - exp_labels: {processor: gaps, severity: warning}
            exp_annotations: {summary: "gaps has dead letters: 2", runbook: "docs/runbook.md#deadletters"}
      - {alertname: DeadLetters, eval_time: 3m}

  - name: a stuck outbox, but not a blip
    interval: 1m
    input_series:
      - {series: outfitguru_outbox_oldest_seconds, values: 0 70 0 0+60x10}
    alert_rule_test:
      - {alertname: OutboxStuck, eval_time: 1m}
      - {alertname: OutboxStuck, eval_time: 6m}
      - alertname: OutboxStuck
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "A committed event has waited 4m 0s to be published", runbook: "docs/runbook.md#outboxstuck"}

  - name: lag that grows or has no consumer, but not lag that shrinks, is small or is paused
    interval: 1m
    input_series:
      - {series: 'outfitguru_processor_lag{processor="growing"}', values: 2000+100x20}
      - {series: 'outfitguru_processor_lag{processor="dead"}', values: 3x20}
      - {series: 'outfitguru_processor_members{processor="dead"}', values: 0x20}
      - {series: 'outfitguru_processor_lag{processor="shrinking"}', values: 900000-1000x20}
      - {series: 'outfitguru_processor_lag{processor="small"}', values: 3x20}
      - {series: 'outfitguru_processor_members{processor="small"}', values: 1x20}
      - {series: 'outfitguru_processor_lag{processor="paused"}', values: 2000+100x20}
      - {series: 'outfitguru_processor_paused{processor="paused"}', values: 1x20}
    alert_rule_test:
      - {alertname: LagGrowing, eval_time: 9m}
      - alertname: LagGrowing
        eval_time: 10m
        exp_alerts:
          - exp_labels: {processor: growing, severity: warning}
            exp_annotations: {summary: "growing is not catching up, and its lag is 3000", runbook: "docs/runbook.md#laggrowing"}
          - exp_labels: {processor: dead, severity: warning}
            exp_annotations: {summary: "dead is not catching up, and its lag is 3", runbook: "docs/runbook.md#laggrowing"}

  - name: a slot that retains more than a gibibyte
    interval: 1m
    input_series:
      - {series: 'outfitguru_replication_slot_retained_bytes{slot="stalled"}', values: 2147483648x15}
      - {series: 'outfitguru_replication_slot_retained_bytes{slot="busy"}', values: 500000000x15}
    alert_rule_test:
      - {alertname: RetainedWAL, eval_time: 9m}
      - alertname: RetainedWAL
        eval_time: 10m
        exp_alerts:
          - exp_labels: {slot: stalled, severity: critical}
            exp_annotations: {summary: "The replication slot stalled retains 2GiB of WAL", runbook: "docs/runbook.md#retainedwal"}

  - name: processors that are held, paused, diverged or have lost records
    interval: 1m
    input_series:
      - {series: 'outfitguru_processor_held{processor="gaps"}', values: 0 1x5}
      - {series: 'outfitguru_processor_paused{processor="gaps"}', values: 0 1x70}
      - {series: 'outfitguru_processor_diverged{processor="gaps"}', values: 0 1}
      - {series: 'outfitguru_processor_lost_ranges{processor="gaps"}', values: 0 1}
    alert_rule_test:
      - {alertname: ProcessorHeld, eval_time: 2m}
      - alertname: ProcessorHeld
        eval_time: 3m
        exp_alerts:
          - exp_labels: {processor: gaps, severity: critical}
            exp_annotations: {summary: "gaps is failing repeatedly and is not committing offsets", runbook: "docs/runbook.md#processorheld"}
      - {alertname: ProcessorPaused, eval_time: 60m}
      - alertname: ProcessorPaused
        eval_time: 61m
        exp_alerts:
          - exp_labels: {processor: gaps, severity: warning}
            exp_annotations: {summary: "gaps has been paused for an hour", runbook: "docs/runbook.md#processorpaused"}
      - {alertname: ProcessorDiverged, eval_time: 0m}
      - alertname: ProcessorDiverged
        eval_time: 1m
        exp_alerts:
          - exp_labels: {processor: gaps, severity: critical}
            exp_annotations: {summary: "gaps has stopped because Kafka and the database have diverged", runbook: "docs/runbook.md#processordiverged"}
      - {alertname: LostRange, eval_time: 0m}
      - alertname: LostRange
        eval_time: 1m
        exp_alerts:
          - exp_labels: {processor: gaps, severity: critical}
            exp_annotations: {summary: "Retention deleted records before gaps read them", runbook: "docs/runbook.md#lostrange"}

  - name: a service that no process reaches, but not one that some do
    interval: 1m
    input_series:
      - {series: 'outfitguru_service_up{service="kafka", instance="a"}', values: 0x10}
      - {series: 'outfitguru_service_up{service="kafka", instance="b"}', values: 1 1 1 1 0x6}
    alert_rule_test:
      - {alertname: ServiceUnreachable, eval_time: 5m}
      - alertname: ServiceUnreachable
        eval_time: 6m
        exp_alerts:
          - exp_labels: {service: kafka, severity: critical}
            exp_annotations: {summary: "No process can reach kafka", runbook: "docs/runbook.md#serviceunreachable"}

  - name: each of the doctor's findings, once it has lasted
    interval: 1m
    input_series:
      - {series: 'outfitguru_doctor_findings{alert="UnsafeSetting", service="kafka"}', values: 0 1 1 1 0}
      - {series: 'outfitguru_doctor_findings{alert="AccessDenied", service="registry"}', values: 0 1 1 1 0}
      - {series: 'outfitguru_doctor_findings{alert="SetupRequired", service="postgres"}', values: 0 1 1 1 0}
      - {series: 'outfitguru_doctor_findings{alert="DatabaseReadOnly", service="postgres"}', values: 0 1 1 1 0}
      - {series: 'outfitguru_doctor_findings{alert="RegistryReset", service="registry"}', values: 0 1 1 1 0}
    alert_rule_test:
      - {alertname: UnsafeSetting, eval_time: 2m}
      - {alertname: UnsafeSetting, eval_time: 4m}
      - alertname: UnsafeSetting
        eval_time: 3m
        exp_alerts:
          - exp_labels: {service: kafka, severity: critical}
            exp_annotations: {summary: "A setting of kafka can lose or block events: run outfitguru doctor", runbook: "docs/runbook.md#unsafesetting"}
      - alertname: AccessDenied
        eval_time: 3m
        exp_alerts:
          - exp_labels: {service: registry, severity: critical}
            exp_annotations: {summary: "registry rejects the credentials, or a privilege is missing: run outfitguru doctor", runbook: "docs/runbook.md#accessdenied"}
      - alertname: SetupRequired
        eval_time: 3m
        exp_alerts:
          - exp_labels: {service: postgres, severity: critical}
            exp_annotations: {summary: "postgres is not set up for this release: run outfitguru doctor", runbook: "docs/runbook.md#setuprequired"}
      - alertname: DatabaseReadOnly
        eval_time: 3m
        exp_alerts:
          - exp_labels: {service: postgres, severity: critical}
            exp_annotations: {summary: "Postgres is read-only, so writes fail", runbook: "docs/runbook.md#databasereadonly"}
      - alertname: RegistryReset
        eval_time: 3m
        exp_alerts:
          - exp_labels: {service: registry, severity: critical}
            exp_annotations: {summary: "The registry has lost the schema ids that events are published with", runbook: "docs/runbook.md#registryreset"}
