package auth

import (
	"crypto/sha256"
	"log/slog"
	"math"
	"testing"
	"time"
)

func TestConfig_RejectsUnsafeIssuerSettings(t *testing.T) {
	t.Parallel()
	for config, isSafe := range map[Config]bool{
		{OIDCIssuer: "https://id.example", OIDCAudience: "app"}:     true,
		{OIDCIssuer: "http://127.0.0.1:5556", OIDCAudience: "app"}:  true,
		{OIDCIssuer: "http://id.example", OIDCAudience: "app"}:      false,
		{OIDCIssuer: "https://a:b@id.example", OIDCAudience: "app"}: false,
		{OIDCIssuer: "id.example", OIDCAudience: "app"}:             false,
		{OIDCIssuer: "https://id.example"}:                          false,
		{OIDCAudience: "app"}:                                       false,
	} {
		if _, err := NewAuthenticator(config, &Keys{}, slog.Default()); (err == nil) != isSafe {
			t.Errorf("%+v: expected it to be accepted = %t, actual error %v", config, isSafe, err)
		}
	}
}

func BenchmarkAuthenticateKey(b *testing.B) {
	const secret = SecretPrefix + "abcdefghij_ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	keys := &Keys{}
	keys.cache.Store(sha256.Sum256([]byte(secret)), cacheEntry{Principal{ID: "abcdefghij"}, time.Now().Add(time.Hour)})
	for name, limit := range map[string]uint32{"unlimited": 0, "limited": math.MaxInt32} {
		b.Run(name, func(b *testing.B) {
			authenticator, err := NewAuthenticator(Config{KeyRateLimit: limit}, keys, slog.Default())
			for err == nil && b.Loop() {
				_, err = authenticator.Authenticate(b.Context(), secret)
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
