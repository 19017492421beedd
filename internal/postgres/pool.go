package postgres

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// ParsePoolConfig is [pgxpool.ParseConfig] with the connection settings that every OutfitGuru pool needs.
func ParsePoolConfig(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, err
	}
	config.BeforeConnect = preferWritableHost
	// pgx sends Go strings as they are, whatever client_encoding the role or the database defaults to.
	config.ConnConfig.RuntimeParams["client_encoding"] = requiredEncoding
	return config, nil
}

// preferWritableHost is a pool's BeforeConnect hook. If the URL names several hosts and no target_session_attrs,
// the connection goes to a writable host if there is one. pgx would take the first that answers, even a standby,
// and target_session_attrs=read-write would stop reads while there is no primary. It costs one probe connection.
func preferWritableHost(ctx context.Context, config *pgx.ConnConfig) error {
	isOtherHost := func(fallback *pgconn.FallbackConfig) bool {
		return fallback.Host != config.Host || fallback.Port != config.Port
	}
	if config.ValidateConnect != nil || !slices.ContainsFunc(config.Fallbacks, isOtherHost) {
		return nil
	}
	probeConfig := config.Config.Copy()
	probeConfig.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	probe, err := pgconn.ConnectConfig(ctx, probeConfig)
	if err == nil {
		_ = probe.Close(ctx)
		config.ValidateConnect = probeConfig.ValidateConnect
	}
	return nil
}
