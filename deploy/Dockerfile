# From the repository's root: docker build --file deploy/Dockerfile --tag outfitguru .
FROM --platform=$BUILDPLATFORM golang:1.26.8-alpine3.24 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION=development
RUN --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /outfitguru ./cmd/outfitguru

# Only the job that registers the connector with Kafka Connect needs a shell.
FROM curlimages/curl:8.22.0 AS with-curl
COPY --from=build /outfitguru /outfitguru

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /outfitguru /outfitguru
USER 65532:65532
ENV OUTFITGURU_LISTEN=:8080
EXPOSE 8080
ENTRYPOINT ["/outfitguru"]
CMD ["run", "all"]
