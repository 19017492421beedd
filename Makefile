VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo development)
LINT_VERSION := v2.15.0
LINT := bin/golangci-lint-$(LINT_VERSION)
PYTHON_TOOLS := bin/python-tools
WITH_KAFKA := go run ./internal/dev/kafka/cmd/kafka
# The packages whose tests use a broker or a registry.
BROKER_TESTS := ./schemas/registry ./processors ./producers/relay ./ops/... ./internal/... ./cmd/... ./connectors/debezium ./connectors/kafka/... ./examples
# Flags for go test, such as TESTFLAGS=-race.
TESTFLAGS ?=
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64
# What an archive holds besides the binary. A test checks that links in these files resolve within the archive.
DIST_FILES := README.md CHANGELOG.md CONTRIBUTING.md docs

.PHONY: dist bench bench-wide bench-isolation help build dev demo kafka test test-browser test-kafka test-faults lint generate drift

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  %-15s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

build: ## Write bin/outfitguru
	go build -ldflags '-X main.version=$(VERSION)' -o bin/outfitguru ./cmd/outfitguru

dist: ## Write an archive for each of PLATFORMS, and their checksums, to dist/
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		name=outfitguru-$(VERSION)-$$platform; \
		CGO_ENABLED=0 GOOS=$${platform%-*} GOARCH=$${platform#*-} \
			go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o dist/$$name/ ./cmd/outfitguru; \
		cp -R $(DIST_FILES) $(wildcard LICEN[CS]E*) dist/$$name; \
		tar -C dist -czf dist/$$name.tar.gz $$name; \
		rm -r dist/$$name; \
	done
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) *.tar.gz > SHA256SUMS

dev: build ## Run every role with local Postgres, broker and registry; pass flags in ARGS
	exec bin/outfitguru dev $(ARGS)

demo: build ## Run a sample scenario, and exit
	bin/outfitguru demo

kafka: ## Run Apache Kafka on 127.0.0.1:9092 (needs Java 17 and Maven)
	$(WITH_KAFKA) $(ARGS)

test: ## Run the tests, on real Postgres and the embedded broker
	go test -timeout 20m $(TESTFLAGS) ./...

test-browser: ## Run the console's tests in a real browser (needs chromium on PATH)
	go test -tags browser -count 1 -run Browser $(TESTFLAGS) ./api/console

test-kafka: ## Run the broker tests on Apache Kafka and Apicurio Registry (needs Java 17 and Maven)
	OUTFITGURU_TEST_REGISTRY=apicurio $(WITH_KAFKA) -- go test -tags kafka -count 1 -timeout 20m $(TESTFLAGS) $(BROKER_TESTS)
	go test -tags kafka -count 1 -run GeneratedRequests $(TESTFLAGS) ./api

test-faults: ## Inject faults under load, and check the guarantees; pass flags in ARGS (needs Java 17 and Maven)
	go run ./faults $(ARGS)

bench: ## Benchmark against Watermill and Debezium; QUICK=1 takes under five minutes (needs Linux, Java 17 and Maven)
	cd bench && go run ./cmd/compare $(if $(QUICK),-quick)

bench-wide: ## Time every route and command at two data sizes, and run ten minutes of load
	cd bench && go run ./cmd/wide $(ARGS)

bench-isolation: ## Measure one caller's p99 while another sends the most expensive input; pass flags in ARGS
	cd bench && go run ./cmd/isolation $(ARGS)

lint: $(LINT) $(PYTHON_TOOLS) ## Run go vet and golangci-lint, on tests too, and ruff and mypy on the Python example
	go vet -tags browser,kafka ./...
	$(LINT) run --build-tags browser,kafka
	cd bench && go vet ./... && ../$(LINT) run
	$(PYTHON_TOOLS)/bin/ruff check --no-cache examples/python
	$(PYTHON_TOOLS)/bin/ruff format --no-cache --check examples/python
	$(PYTHON_TOOLS)/bin/mypy --strict --cache-dir $(PYTHON_TOOLS)/cache examples/python

generate: ## Regenerate the OpenAPI and AsyncAPI documents and the schema digests
	go generate ./...

drift: generate ## Fail if a generated file, or go.mod, is out of date, or a schema is incompatible with an earlier version
	go run ./cmd/outfitguru schemas check
	go mod tidy -diff
	cd bench && go mod tidy -diff
	git diff --exit-code -- '*api.yaml' schemas/released.sha256

$(PYTHON_TOOLS): $(wildcard examples/python/requirements*.txt)
	python3 -m venv --clear $@ && $@/bin/pip install --quiet -r examples/python/requirements-lint.txt || { rm -rf $@; exit 1; }

$(LINT):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv bin/golangci-lint $@
