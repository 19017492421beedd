package auth

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"embed"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/singleflight"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/text"
	"github.com/outfitguru/outfitguru/schemas"
)

//go:embed migrations
var migrations embed.FS

// Module registers the migrations of the auth schema.
var Module = module.Module{Name: "auth", Migrations: migrations}

// SecretPrefix starts every API key, so that people and secret scanners can recognize one.
const SecretPrefix = "og_"

// cacheTTL is how long a process caches a key, and so the maximum delay of a revocation.
const cacheTTL = 2 * time.Second

// maxUncachedLookups bounds the concurrent queries for secrets that this process has never accepted. They run before rate
// limiting and admission, so without a bound a client with no valid key could occupy the whole pool.
const maxUncachedLookups = 2

// Key is an API key, without its secret.
type Key struct {
	ID         string     `json:"id"`
	Name       string     `json:"name"`
	Scopes     []Scope    `json:"scopes"`
	UserPrefix string     `json:"userPrefix"`
	CreatedAt  time.Time  `json:"createdAt"`
	RevokedAt  *time.Time `json:"revokedAt"`
}

const keyColumns = `id, name, scopes, user_prefix, created_at, revoked_at`

// Keys stores API keys.
type Keys struct {
	Pool *pgxpool.Pool

	cache   sync.Map // maps a secret's SHA-256 hash to its cacheEntry
	lookups singleflight.Group
	revoked revocationSet

	uncachedLookups     chan struct{} // a semaphore of maxUncachedLookups
	uncachedLookupsOnce sync.Once
}

type cacheEntry struct {
	Principal
	expiresAt time.Time
}

// Create stores a new key. Its secret is returned once, and stored only as a hash.
func (k *Keys) Create(ctx context.Context, name string, scopes []Scope, userPrefix string) (key Key, secret string, err error) {
	if len(scopes) == 0 || slices.ContainsFunc(scopes, func(scope Scope) bool { return !slices.Contains(Scopes, scope) }) {
		return Key{}, "", apierror.Invalid("scopes", "must be one or more of %s", strings.Join(Scopes, ", "))
	}
	if userPrefix != "" && slices.Contains(scopes, Ops) {
		return Key{}, "", apierror.Invalid("scopes", "cannot include ops when userPrefix is set, because ops gives access to every user")
	}
	if err := cmp.Or(text.CheckString("name", name, 100), text.CheckString("userPrefix", userPrefix, schemas.MaxUserIDBytes)); err != nil {
		return Key{}, "", err
	}
	id := strings.ToLower(rand.Text()[:10])
	secret = SecretPrefix + id + "_" + rand.Text()
	hash := sha256.Sum256([]byte(secret))
	err = postgres.ExecReturning(ctx, k.Pool, `
		insert into auth.keys (id, hash, name, scopes, user_prefix) values ($1, $2, $3, $4, $5) returning `+keyColumns,
		id, hash[:], name, scopes, userPrefix).Scan(&key.ID, &key.Name, &key.Scopes, &key.UserPrefix, &key.CreatedAt, &key.RevokedAt)
	return key, secret, err
}

// List returns every key, oldest first.
func (k *Keys) List(ctx context.Context) ([]Key, error) {
	rows, _ := k.Pool.Query(ctx, `select `+keyColumns+` from auth.keys order by created_at`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Key])
}

// Revoke revokes a key permanently. Its error omits id, in case the caller passed a secret by mistake.
func (k *Keys) Revoke(ctx context.Context, id string) error {
	tag, err := postgres.Exec(ctx, k.Pool, `update auth.keys set revoked_at = coalesce(revoked_at, now()) where id = $1`, id)
	if err == nil && tag.RowsAffected() == 0 {
		return apierror.NotFound("no key has that id: see `outfitguru keys list`")
	}
	return err
}

// Authenticate returns the principal of a secret, or [ErrInvalidCredential].
func (k *Keys) Authenticate(ctx context.Context, secret string) (Principal, error) {
	if !strings.HasPrefix(secret, SecretPrefix) {
		return Principal{}, ErrInvalidCredential
	}
	principal, err := k.findPrincipal(ctx, sha256.Sum256([]byte(secret)))
	if err == nil && k.revoked.containsKey(principal.ID) {
		return Principal{}, ErrInvalidCredential
	}
	return principal, err
}

// findPrincipal returns the principal of the key with this hash, even if it is revoked, and remembers a revocation that it reads.
func (k *Keys) findPrincipal(ctx context.Context, hash [sha256.Size]byte) (Principal, error) {
	cached, isCached := k.cache.Load(hash)
	if isCached && time.Now().Before(cached.(cacheEntry).expiresAt) {
		return cached.(cacheEntry).Principal, nil
	}
	principal, err, _ := k.lookups.Do(string(hash[:]), func() (any, error) {
		const timeout = 5 * time.Second // for a slot, and again for the query, whose cancellation closes a connection
		if !isCached {
			k.uncachedLookupsOnce.Do(func() { k.uncachedLookups = make(chan struct{}, maxUncachedLookups) })
			select {
			case k.uncachedLookups <- struct{}{}:
				defer func() { <-k.uncachedLookups }()
			case <-time.After(timeout):
				return Principal{}, context.DeadlineExceeded
			}
		}
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
		defer cancel()
		var found Principal
		var revokedAt *time.Time
		err := k.Pool.QueryRow(ctx, `select id, name, scopes, user_prefix, revoked_at from auth.keys where hash = $1`, hash[:]).
			Scan(&found.ID, &found.Name, &found.Scopes, &found.UserPrefix, &revokedAt)
		if revokedAt != nil {
			k.RememberRevocations(Revocations{found.ID: *revokedAt})
		}
		if err == nil {
			k.cache.Store(hash, cacheEntry{found, time.Now().Add(cacheTTL)})
		} else if errors.Is(err, pgx.ErrNoRows) {
			err = ErrInvalidCredential
		}
		return found, err
	})
	return principal.(Principal), err
}
