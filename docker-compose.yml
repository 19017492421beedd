# OutfitGuru on one machine, with each role as a service of its own. docs/deployment.md says how to use it.
name: outfitguru

x-outfitguru: &outfitguru
  build: {context: ., dockerfile: deploy/Dockerfile}
  environment:
    OUTFITGURU_DATABASE_URL: postgres://outfitguru:${POSTGRES_PASSWORD:-outfitguru}@postgres/outfitguru?sslmode=disable
    OUTFITGURU_KAFKA_BROKERS: kafka:19092
    OUTFITGURU_REGISTRY_URL: http://registry:8081
    OUTFITGURU_PUBLISHER: ${OUTFITGURU_PUBLISHER:-relay}
    OUTFITGURU_LISTEN: ":8080"
  read_only: true
  tmpfs: ["/tmp:size=512m,mode=1777"] # the API buffers exports here
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-patience: &patience {interval: 5s, timeout: 15s, retries: 5, start_period: 2m}

x-role: &role
  <<: *outfitguru
  depends_on:
    setup: {condition: service_completed_successfully}
  healthcheck:
    <<: *patience
    test: [CMD, /outfitguru, health]
  restart: unless-stopped
  stop_grace_period: 30s

services:
  postgres:
    image: postgres:17.11-alpine
    # Logical decoding is for Debezium, and the cap keeps a stalled connector from filling the disk.
    command: [postgres, -c, max_connections=300, -c, wal_level=logical, -c, max_slot_wal_keep_size=8GB]
    environment:
      POSTGRES_USER: outfitguru
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-outfitguru}
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256mb
    healthcheck:
      <<: *patience
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, outfitguru] # the server that creates the database has no TCP
    restart: unless-stopped

  kafka:
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: SERVICES://:19092,HOST://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: SERVICES://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: SERVICES:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: SERVICES
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      <<: *patience
      interval: 15s # each check starts a JVM
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
    restart: unless-stopped

  registry:
    image: confluentinc/cp-schema-registry:8.3.2
    depends_on:
      kafka: {condition: service_healthy}
    environment:
      SCHEMA_REGISTRY_HOST_NAME: registry
      SCHEMA_REGISTRY_LISTENERS: http://0.0.0.0:8081
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: PLAINTEXT://kafka:19092
    ports: ["127.0.0.1:8081:8081"]
    healthcheck:
      <<: *patience
      # Bash's own sockets, so that the image needs no curl.
      test: [CMD, bash, -c, 'exec 3<>/dev/tcp/registry/8081 && printf "GET /subjects HTTP/1.0\r\nHost: registry\r\n\r\n" >&3 && read -r _ status _ <&3 && [ "$$status" = 200 ]']
    restart: unless-stopped

  setup:
    <<: *outfitguru
    command: [setup]
    depends_on:
      postgres: {condition: service_healthy}
      kafka: {condition: service_healthy}
      registry: {condition: service_healthy}

  api:
    <<: *role
    command: [run, api]
    ports: ["127.0.0.1:8080:8080"]
  relay:
    <<: *role
    command: [run, relay]
  gaps:
    <<: *role
    command: [run, gaps]
  preferences:
    <<: *role
    command: [run, preferences]
  history:
    <<: *role
    command: [run, history]
  analytics:
    <<: *role
    command: [run, analytics]

  # OUTFITGURU_PUBLISHER=debezium docker compose --profile debezium up
  connect:
    profiles: [debezium]
    image: quay.io/debezium/connect:3.7.1.Final
    depends_on:
      kafka: {condition: service_healthy}
    environment:
      BOOTSTRAP_SERVERS: kafka:19092
      GROUP_ID: connect
      CONFIG_STORAGE_TOPIC: connect.configs
      OFFSET_STORAGE_TOPIC: connect.offsets
      STATUS_STORAGE_TOPIC: connect.statuses
      # The connector refers to the password, which so stays out of Connect's topics and its REST API.
      CONNECT_CONFIG_PROVIDERS: env
      CONNECT_CONFIG_PROVIDERS_ENV_CLASS: org.apache.kafka.common.config.provider.EnvVarConfigProvider
      OUTFITGURU_DATABASE_PASSWORD: ${POSTGRES_PASSWORD:-outfitguru}
    ports: ["127.0.0.1:8083:8083"]
    healthcheck:
      <<: *patience
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/connect/8083"]
    restart: unless-stopped

  connector:
    <<: *outfitguru
    profiles: [debezium]
    build: {context: ., dockerfile: deploy/Dockerfile, target: with-curl}
    depends_on:
      setup: {condition: service_completed_successfully}
      connect: {condition: service_healthy}
    entrypoint: [sh, -o, pipefail, -c]
    command:
      - >-
        /outfitguru debezium config --bare |
        curl --silent --show-error --fail-with-body --retry 10 --retry-all-errors
        --request PUT --json @- http://connect:8083/connectors/outfitguru-outbox/config

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v3.15.1
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./deploy/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    healthcheck:
      <<: *patience
      test: [CMD, /bin/promtool, check, ready]
    restart: unless-stopped

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:12.4.11
    depends_on:
      prometheus: {condition: service_healthy}
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true" # as a viewer
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/outfitguru/dashboard.json
      GF_PATHS_PROVISIONING: /etc/outfitguru/provisioning
    ports: ["127.0.0.1:3000:3000"]
    volumes: ["./deploy/grafana:/etc/outfitguru:ro"]
    healthcheck:
      <<: *patience
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:3000/api/health"]
    restart: unless-stopped

volumes:
  postgres:
  kafka:
  prometheus:
