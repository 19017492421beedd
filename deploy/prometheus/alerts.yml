# Each alert has a heading of the same name in docs/runbook.md.
# Every process exports the same gauges, so each rule takes the maximum over them.
groups:
  - name: outfitguru
    rules:
      - alert: DeadLetters
        expr: max by (processor) (outfitguru_processor_dead_letters) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.processor }} has dead letters: {{ $value }}"
          runbook: docs/runbook.md#deadletters

      - alert: OutboxStuck
        expr: max(outfitguru_outbox_oldest_seconds) > 60
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "A committed event has waited {{ $value | humanizeDuration }} to be published"
          runbook: docs/runbook.md#outboxstuck

      # A backlog that is shrinking needs no action. A small one that does not change has no consumer.
      - alert: LagGrowing
        expr: |
          max by (processor) (outfitguru_processor_lag) >= max by (processor) (outfitguru_processor_lag offset 5m)
          and on (processor) (
            max by (processor) (outfitguru_processor_lag) > 1000
            or max by (processor) (outfitguru_processor_lag) > 0 and max by (processor) (outfitguru_processor_members) == 0
          )
          unless on (processor) max by (processor) (outfitguru_processor_paused) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.processor }} is not catching up, and its lag is {{ $value }}"
          runbook: docs/runbook.md#laggrowing

      - alert: RetainedWAL
        expr: max by (slot) (outfitguru_replication_slot_retained_bytes) > 2^30
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "The replication slot {{ $labels.slot }} retains {{ $value | humanize1024 }}B of WAL"
          runbook: docs/runbook.md#retainedwal

      - alert: ProcessorHeld
        expr: max by (processor) (outfitguru_processor_held) == 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.processor }} is failing repeatedly and is not committing offsets"
          runbook: docs/runbook.md#processorheld

      - alert: ProcessorPaused
        expr: max by (processor) (outfitguru_processor_paused) == 1
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.processor }} has been paused for an hour"
          runbook: docs/runbook.md#processorpaused

      - alert: ProcessorDiverged
        expr: max by (processor) (outfitguru_processor_diverged) == 1
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.processor }} has stopped because Kafka and the database have diverged"
          runbook: docs/runbook.md#processordiverged

      - alert: LostRange
        expr: max by (processor) (outfitguru_processor_lost_ranges) > 0
        labels: {severity: critical}
        annotations:
          summary: "Retention deleted records before {{ $labels.processor }} read them"
          runbook: docs/runbook.md#lostrange

      # Gauges that depend on the service are absent during the outage, so their alerts cannot fire.
      - alert: ServiceUnreachable
        expr: max by (service) (outfitguru_service_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "No process can reach {{ $labels.service }}"
          runbook: docs/runbook.md#serviceunreachable

      # The remaining alerts are findings of `outfitguru doctor`, which names the setting or privilege.
      - alert: UnsafeSetting
        expr: max by (service) (outfitguru_doctor_findings{alert="UnsafeSetting"}) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "A setting of {{ $labels.service }} can lose or block events: run outfitguru doctor"
          runbook: docs/runbook.md#unsafesetting

      - alert: AccessDenied
        expr: max by (service) (outfitguru_doctor_findings{alert="AccessDenied"}) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.service }} rejects the credentials, or a privilege is missing: run outfitguru doctor"
          runbook: docs/runbook.md#accessdenied

      - alert: SetupRequired
        expr: max by (service) (outfitguru_doctor_findings{alert="SetupRequired"}) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.service }} is not set up for this release: run outfitguru doctor"
          runbook: docs/runbook.md#setuprequired

      - alert: DatabaseReadOnly
        expr: max by (service) (outfitguru_doctor_findings{alert="DatabaseReadOnly"}) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "Postgres is read-only, so writes fail"
          runbook: docs/runbook.md#databasereadonly

      - alert: RegistryReset
        expr: max by (service) (outfitguru_doctor_findings{alert="RegistryReset"}) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "The registry has lost the schema ids that events are published with"
          runbook: docs/runbook.md#registryreset
