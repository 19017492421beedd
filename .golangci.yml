version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  exclusions:
    presets: [std-error-handling]
  settings:
    depguard:
      rules:
        below-the-edge:
          list-mode: lax
          files:
            - "${base-path}/producers/**"
            - "${base-path}/processors/**"
            - "${base-path}/schemas/**"
            - "${base-path}/connectors/**"
            - "${base-path}/ops/**"
            - "${base-path}/recommendation/**"
            - "!$test"
          deny:
            - {pkg: github.com/outfitguru/outfitguru/api, desc: imports go one way}
            - {pkg: github.com/outfitguru/outfitguru/internal/app, desc: imports go one way}
        below-ops:
          list-mode: lax
          files:
            - "${base-path}/producers/**"
            - "${base-path}/processors/**"
            - "${base-path}/schemas/**"
            - "${base-path}/connectors/**"
            - "${base-path}/recommendation/**"
            - "${base-path}/internal/telemetry/**"
            - "${base-path}/internal/consistency/**"
            - "!$test"
          deny:
            - {pkg: github.com/outfitguru/outfitguru/ops, desc: imports go one way}
        base:
          list-mode: lax
          files:
            - "${base-path}/internal/admission/**"
            - "${base-path}/internal/apierror/**"
            - "${base-path}/internal/backoff/**"
            - "${base-path}/internal/bisect/**"
            - "${base-path}/internal/column/**"
            - "${base-path}/internal/domain/**"
            - "${base-path}/internal/grace/**"
            - "${base-path}/internal/module/**"
            - "${base-path}/internal/postgres/**"
            - "${base-path}/internal/text/**"
            - "${base-path}/schemas/**"
            - "${base-path}/connectors/kafka/**"
            - "!$test"
          deny:
            - {pkg: github.com/outfitguru/outfitguru/producers, desc: the lowest layer imports nothing above it}
            - {pkg: github.com/outfitguru/outfitguru/processors, desc: the lowest layer imports nothing above it}
            - {pkg: github.com/outfitguru/outfitguru/ops, desc: the lowest layer imports nothing above it}
            - {pkg: github.com/outfitguru/outfitguru/api, desc: the lowest layer imports nothing above it}
            - {pkg: github.com/outfitguru/outfitguru/recommendation, desc: the lowest layer imports nothing above it}
        platform:
          list-mode: lax
          files:
            - "${base-path}/ops/**"
            - "${base-path}/processors/*.go"
            - "${base-path}/processors/store/**"
            - "${base-path}/processors/standalone/**"
            - "${base-path}/producers/*.go"
            - "${base-path}/producers/outbox/**"
            - "${base-path}/producers/relay/**"
            - "${base-path}/connectors/kafka/**"
            - "${base-path}/connectors/debezium/**"
            - "${base-path}/internal/consistency/**"
            - "${base-path}/internal/userdata/**"
            - "!$test"
          deny:
            - {pkg: github.com/outfitguru/outfitguru/internal/domain, desc: the platform does not know the domain}
            - {pkg: github.com/outfitguru/outfitguru/recommendation, desc: the platform does not know the domain}
            - {pkg: github.com/outfitguru/outfitguru/producers/wardrobe, desc: the platform does not know the domain}
            - {pkg: github.com/outfitguru/outfitguru/producers/wears, desc: the platform does not know the domain}
            - {pkg: github.com/outfitguru/outfitguru/producers/feedback, desc: the platform does not know the domain}
            - {pkg: github.com/outfitguru/outfitguru/producers/profile, desc: the platform does not know the domain}
            - {pkg: github.com/outfitguru/outfitguru/processors/analytics, desc: the platform does not know the domain}
            - {pkg: github.com/outfitguru/outfitguru/processors/gaps, desc: the platform does not know the domain}
            - {pkg: github.com/outfitguru/outfitguru/processors/history, desc: the platform does not know the domain}
            - {pkg: github.com/outfitguru/outfitguru/processors/preferences, desc: the platform does not know the domain}
        read-only-ops:
          list-mode: lax
          files:
            - "${base-path}/ops/status/**"
            - "${base-path}/ops/inspect/**"
            - "${base-path}/ops/verify/**"
            - "${base-path}/ops/doctor/**"
            - "!$test"
          deny:
            - {pkg: github.com/outfitguru/outfitguru/ops/repair, desc: reporting does not depend on repair}
            - {pkg: github.com/outfitguru/outfitguru/ops/recovery, desc: reporting does not depend on repair}
            - {pkg: github.com/outfitguru/outfitguru/ops/groups, desc: reporting does not depend on repair}
        edge:
          list-mode: lax
          files:
            - "${base-path}/api/**"
            - "!$test"
          deny:
            - {pkg: github.com/outfitguru/outfitguru/internal/app, desc: imports go one way}
            - {pkg: github.com/twmb/franz-go, desc: the API reaches Kafka only through ops}
            - {pkg: net/http/httptest, desc: it is for tests}
        processors:
          list-mode: lax
          files:
            - "${base-path}/processors/**"
            - "!$test"
          deny:
            - {pkg: github.com/outfitguru/outfitguru/producers, desc: a processor knows publishers only by their events}
          allow: [github.com/outfitguru/outfitguru/producers/outbox]
        producers:
          list-mode: lax
          files:
            - "${base-path}/producers/**"
            - "!$test"
          deny:
            - {pkg: github.com/outfitguru/outfitguru/processors, desc: a write does not know its subscribers}
            - {pkg: net/http, desc: HTTP belongs to package api}
        wardrobe:
          list-mode: lax
          files:
            - "${base-path}/producers/wardrobe/**"
            - "!$test"
          deny:
            - {pkg: github.com/outfitguru/outfitguru/producers/wears, desc: feedback imports wears and wears imports wardrobe}
            - {pkg: github.com/outfitguru/outfitguru/producers/feedback, desc: feedback imports wears and wears imports wardrobe}
        pure-rules:
          list-mode: lax
          files:
            - "${base-path}/schemas/*.go"
            - "${base-path}/internal/domain/**"
            - "${base-path}/recommendation/*.go"
            - "${base-path}/producers/feedback/commentparser/**"
            - "${base-path}/producers/relay/gaptracking/**"
            - "!$test"
          deny:
            - {pkg: github.com/jackc/pgx, desc: no SQL here}
            - {pkg: github.com/twmb/franz-go/pkg/kgo, desc: no Kafka here}
            - {pkg: net/http, desc: no HTTP here}
            - {pkg: github.com/outfitguru/outfitguru/producers/wardrobe, desc: use a port}
            - {pkg: github.com/outfitguru/outfitguru/processors, desc: use a port}
        checker:
          list-mode: lax
          files:
            - "${base-path}/faults/check/**"
          deny:
            - {pkg: github.com/outfitguru/outfitguru, desc: the checker shares no code with what it checks}
            - {pkg: github.com/twmb/avro, desc: the checker decodes with goavro}
    revive:
      rules:
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,testing.TB,*testing.B"}]
        - name: error-return
        - name: error-strings
        - name: exported
          arguments: [disableStutteringCheck]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: var-naming

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
