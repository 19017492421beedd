package api_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/internal/auth"
	"github.com/outfitguru/outfitguru/internal/domain/weather"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

// waitForBlockedQueries waits until at least queryCount queries are waiting for a lock on table.
func waitForBlockedQueries(t *testing.T, pool *pgxpool.Pool, table string, queryCount int) {
	t.Helper()
	testutil.WaitUntil(t, fmt.Sprintf("%d blocked queries on %s", queryCount, table), func() bool {
		return testutil.QueryValue[int](t, pool, `
			select count(*) from pg_locks
			where not granted and relation = $1::text::regclass and database = (select oid from pg_database where datname = current_database())`,
			table) >= queryCount
	})
}

func TestUnknownKeys_UseAtMostTwoConnections(t *testing.T) {
	t.Parallel()
	d := newDirect(t)
	pool, err := pgxpool.New(t.Context(), d.Config.DatabaseURL)
	testutil.RequireNoError(t, err)
	defer pool.Close()
	keys := &auth.Keys{Pool: pool}

	lock := testutil.BeginTransaction(t, d.Pool, `lock table auth.keys`)
	var lookups sync.WaitGroup
	for index := range 20 {
		lookups.Go(func() {
			if _, err := keys.Authenticate(t.Context(), fmt.Sprint(auth.SecretPrefix, index)); err == nil {
				t.Errorf("the unknown key %d was accepted", index)
			}
		})
	}
	waitForBlockedQueries(t, d.Pool, "auth.keys", 2)
	if stat := pool.Stat(); stat.AcquiredConns()+stat.ConstructingConns() > 2 {
		t.Errorf("expected at most 2 connections, actual %d in use and %d being opened", stat.AcquiredConns(), stat.ConstructingConns())
	}
	testutil.RequireNoError(t, lock.Rollback(t.Context()))
	lookups.Wait()

	if _, err := keys.Authenticate(t.Context(), auth.SecretPrefix+"unknown"); !errors.Is(err, auth.ErrInvalidCredential) {
		t.Errorf("expected %v, actual %v", auth.ErrInvalidCredential, err)
	}
	_, err = keys.Authenticate(t.Context(), d.API.Key)
	testutil.RequireNoError(t, err)
}

func TestOperatorListing_UnreadResponseHoldsNoQueueWeight(t *testing.T) {
	t.Parallel()
	d := newDirect(t)
	const requestCount = 8 // more than the queue's capacity
	countsByStatus := d.sendUnread(requestCount, func(int) *http.Request {
		return d.newRequest(get, "/v1/ops/processors/history/dead-letters", "", nil)
	})
	if countsByStatus[http.StatusOK] != requestCount {
		t.Errorf("expected %d responses with status 200, actual %v", requestCount, countsByStatus)
	}
}

func TestOperatorListing_LargerThanQuotaIsSpooled(t *testing.T) {
	t.Parallel()
	d := newDirect(t)
	// JSON escapes each control character in 6 bytes, so the page is larger than one caller's share of the quota.
	const recordCount, headerBytes = 4, 500 << 10
	producer := testutil.NewKafkaClient(t, d.Config.KafkaBrokers)
	for range recordCount {
		testutil.RequireNoError(t, producer.ProduceSync(t.Context(), &kgo.Record{
			Topic: schemas.WearsTopic.WithPrefix(d.Config.TopicPrefix), Key: []byte("ann"),
			Headers: []kgo.RecordHeader{{Key: "padding", Value: bytes.Repeat([]byte{1}, headerBytes)}},
		}).FirstErr())
	}
	response := d.send(get, "/v1/ops/topics/wears/records", "", "")
	var page api.Page[struct{}]
	testutil.RequireNoError(t, response.Decode(&page))
	// Only a spooled response has an explicit Content-Length.
	if len(page.Items) != recordCount || response.Header.Get("Content-Length") != fmt.Sprint(len(response.Body)) {
		t.Errorf("expected %d spooled records, actual %d in %d bytes with the headers %v", recordCount, len(page.Items), len(response.Body), response.Header)
	}
}

func TestRecommendation_IsAdmittedBeforeResolvingItsContext(t *testing.T) {
	t.Parallel()
	d := newDirect(t)
	lock := testutil.BeginTransaction(t, d.Pool, `lock table wardrobe.items`)
	const userShareCount = 3
	var listings sync.WaitGroup
	for range userShareCount {
		listings.Go(func() { d.send(get, "ann"+items, "", "") })
	}
	waitForBlockedQueries(t, d.Pool, "wardrobe.items", userShareCount)

	// Resolving the context, which also queries the profile, is the step that rejects an unknown occasion.
	const body = `{"occasion": "unknown"}`
	expectTooManyRequests(t, d.send(post, "ann/recommendations", "", body))
	testutil.RequireNoError(t, lock.Rollback(t.Context()))
	listings.Wait()
	expectStatus(t, d.send(post, "ann/recommendations", "", body), http.StatusUnprocessableEntity)
}

// forecastFunc is a weather provider that calls itself, and then has no forecast.
type forecastFunc func()

func (f forecastFunc) At(context.Context, weather.Place, time.Time) (weather.Report, error) {
	f()
	return weather.Report{}, weather.ErrNoForecast
}

func TestRecommendation_HoldsNoQueueWeightDuringForecast(t *testing.T) {
	t.Parallel()
	d := newDirect(t)
	expectStatus(t, d.send(put, "ann/profile", "", `{"location": {"latitude": 51.5, "longitude": -0.1}}`), http.StatusOK)
	config := d.APIConfig(nil)
	config.Metrics = nil
	d.router = chi.NewRouter()
	// Each forecast starts the next request, so they are all in progress at once.
	const requestCount = 8 // more than the user's share of the queue
	forecastCount := 0
	recommend := func() { expectStatus(t, d.send(post, "ann/recommendations", "", ""), http.StatusOK) }
	config.Forecasts = forecastFunc(func() {
		forecastCount++
		if forecastCount < requestCount {
			recommend()
		}
	})
	api.Mount(d.router, config)
	testutil.WaitUntil(t, "nested recommendations", func() bool { // a profile read that times out skips its forecast
		recommend()
		return forecastCount >= requestCount
	})
}
