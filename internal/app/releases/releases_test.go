// Package releases_test checks that this release can use the database and the events of each earlier one.
package releases_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/dev/broker"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestMain(m *testing.M) { testutil.Main(m) }

// The files of a release's directory in testdata.
const (
	databaseFile = "database.sql"
	answersFile  = "answers.json"
	eventsFile   = "events.json"
)

// exchange is an API request and its response.
type exchange struct {
	Method  string          `json:"method"`
	Path    string          `json:"path"`
	Key     string          `json:"key,omitempty"`
	Request json.RawMessage `json:"request,omitempty"`
	Status  int             `json:"status"`
	Body    json.RawMessage `json:"body"`
}

// recording is some Kafka records, and the schemas that they were written with.
type recording struct {
	Schemas map[int]string `json:"schemas"`
	Records []record       `json:"records"`
}

type record struct {
	Topic string          `json:"topic"`
	Key   string          `json:"key"`
	Value []byte          `json:"value"`
	Event json.RawMessage `json:"event"`
}

func (r recording) Schema(_ context.Context, id int) (string, error) { return r.Schemas[id], nil }

// newStack starts a dedicated broker, since the fixtures use the default prefix.
func newStack(t *testing.T, databaseURL string) *apptest.Stack {
	kafka, err := broker.Start(broker.Config{})
	testutil.RequireNoError(t, err)
	t.Cleanup(kafka.Close)
	return apptest.New(t, func(config *app.Config) {
		config.DatabaseURL, config.KafkaBrokers, config.TopicPrefix = databaseURL, []string{kafka.Addr()}, schemas.DefaultPrefix
	})
}

func (a exchange) sendRequest(t *testing.T, s *apptest.Stack) exchange {
	reply, err := s.API.Send(t.Context(), a.Method, a.Path, []byte(a.Request), http.Header{"Idempotency-Key": {a.Key}})
	testutil.RequireNoError(t, err)
	a.Status, a.Body = reply.Status, reply.Body
	return a
}

func forEachRelease(t *testing.T, test func(t *testing.T, read func(file string) []byte)) {
	t.Parallel()
	releases, err := os.ReadDir("testdata")
	if err != nil || len(releases) == 0 {
		t.Fatal("there are no fixtures:", err)
	}
	for _, release := range releases {
		t.Run(release.Name(), func(t *testing.T) {
			t.Parallel()
			test(t, func(file string) []byte {
				data, err := os.ReadFile(filepath.Join("testdata", release.Name(), file))
				testutil.RequireNoError(t, err)
				return data
			})
		})
	}
}

func TestReleases_DatabaseMigratesWithoutLoss(t *testing.T) {
	forEachRelease(t, func(t *testing.T, read func(string) []byte) {
		url := testutil.CreateDatabase(t)
		conn, err := pgx.Connect(t.Context(), url)
		testutil.RequireNoError(t, err)
		defer conn.Close(t.Context())
		_, err = conn.Exec(t.Context(), string(read(databaseFile)))
		testutil.RequireNoError(t, err)
		s := newStack(t, url)

		// The API runs alone at first, so that nothing is pruned for its age.
		s.Run(app.RoleAPI)
		var exchanges []exchange
		testutil.RequireNoError(t, json.Unmarshal(read(answersFile), &exchanges))
		for _, recorded := range exchanges {
			current := recorded.sendRequest(t, s)
			if diff := diffJSON(t, current.Body, recorded.Body); current.Status != recorded.Status || diff != "" {
				t.Errorf("%s %s was %d and is %d: %s", recorded.Method, recorded.Path, recorded.Status, current.Status, diff)
			}
		}
		user := s.User(userID)
		user.Do(http.MethodGet, "/export", nil, nil)
		erasedUser := s.User("erased before publishing")
		erasedUser.AddItem("Hat", "hat")
		erasedUser.Do(http.MethodDelete, "", nil, nil)

		s.Run(append(app.ProcessorNames(), app.RoleRelay)...)
		s.WaitUntilPublished()
		var before, after struct{ WearCount int }
		user.Do(http.MethodGet, "/analytics", nil, &before)
		user.LogWear("office", 0, apptest.List[schemas.Item](user, "/wardrobe/items")[0].ID)
		user.Do(http.MethodGet, "/export", nil, nil) // it waits for every processor
		if user.Do(http.MethodGet, "/analytics", nil, &after); after.WearCount != before.WearCount+1 {
			t.Errorf("a new wear took the count from %d to %d", before.WearCount, after.WearCount)
		}
	})
}

func TestReleases_EventsDecodeWithoutLossAndApply(t *testing.T) {
	forEachRelease(t, func(t *testing.T, read func(string) []byte) {
		var recorded recording
		testutil.RequireNoError(t, json.Unmarshal(read(eventsFile), &recorded))
		decoder := schemas.NewDecoder(schemas.DefaultCatalog, recorded)
		byTopic := map[string][]*kgo.Record{}
		for offset, r := range recorded.Records {
			event, err := decoder.Decode(t.Context(), r.Value)
			testutil.RequireNoError(t, err)
			if diff := diffJSON(t, marshalJSON(t, event), r.Event); diff != "" || schemas.DefaultCatalog.TypeOf(event) == nil {
				t.Errorf("record %d, a %T: %s", offset, event, diff)
			}
			byTopic[r.Topic] = append(byTopic[r.Topic], &kgo.Record{Topic: r.Topic, Offset: int64(offset), Key: []byte(r.Key), Value: r.Value})
		}

		s := newStack(t, testutil.CreateDatabase(t))
		for _, processor := range app.Processors {
			runner, err := processors.New(processor, processors.Config{DB: s.Pool, Schemas: recorded})
			testutil.RequireNoError(t, err)
			for _, topic := range runner.Topics() {
				if counts, err := runner.Applier.Apply(t.Context(), byTopic[topic], processors.Options{}); err != nil || counts.Dead > 0 || counts.Applied == 0 {
					t.Errorf("%s: outcomes = %+v on %s, error = %v", processor.Name, counts, topic, err)
				}
			}
		}
	})
}

func marshalJSON(t *testing.T, value any) []byte {
	data, err := json.MarshalIndent(value, "", "\t")
	testutil.RequireNoError(t, err)
	return data
}

// diffJSON describes the values of the JSON in recorded that are missing or changed in current. Added fields are allowed.
func diffJSON(t *testing.T, current, recorded []byte) string {
	var values [2]any
	for i, data := range [][]byte{current, recorded} {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		testutil.RequireNoError(t, decoder.Decode(&values[i]))
	}
	return diffValues("", values[0], values[1])
}

func diffValues(path string, current, recorded any) (found string) {
	switch recorded := recorded.(type) {
	case map[string]any:
		if current, ok := current.(map[string]any); ok {
			for name := range recorded {
				found += diffValues(path+"."+name, current[name], recorded[name])
			}
			return found
		}
	case []any:
		if current, ok := current.([]any); ok && len(current) == len(recorded) {
			for i := range recorded {
				found += diffValues(fmt.Sprintf("%s[%d]", path, i), current[i], recorded[i])
			}
			return found
		}
	}
	if !reflect.DeepEqual(current, recorded) {
		return fmt.Sprintf("%s was %v and is %v; ", path, recorded, current)
	}
	return ""
}
