package registry_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/twmb/franz-go/pkg/sr"

	"github.com/outfitguru/outfitguru/internal/dev/registry"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestMain(m *testing.M) { testutil.Main(m) }

const (
	name           = `{"name": "name", "type": "string"}`
	colour         = `{"name": "colour", "type": "string"}`
	optionalColour = `{"name": "colour", "type": "string", "default": ""}`
	numberedColour = `{"name": "colour", "type": "int", "default": 0}`
)

func newItemSchema(fields ...string) sr.Schema {
	return sr.Schema{Schema: `{"type": "record", "name": "Item", "fields": [` + strings.Join(fields, ",") + `]}`}
}

// must fails the test, by panicking, if a call that should work does not.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newClient(address string) *sr.Client { return must(sr.NewClient(sr.URLs(address))) }

// startRegistry starts a registry on a given database.
func startRegistry(t *testing.T, database string) string {
	server := httptest.NewServer(must(registry.New(t.Context(), testutil.OpenPool(t, database))))
	t.Cleanup(server.Close)
	return server.URL
}

func getErrorCode(err error) int {
	if failure, ok := errors.AsType[*sr.ResponseError](err); ok {
		return failure.ErrorCode
	}
	return 0
}

func TestRegistry_RegisterAndRead(t *testing.T) {
	t.Parallel()
	ctx, database := t.Context(), testutil.CreateDatabase(t)
	writer := newClient(startRegistry(t, database))
	const subject = "wardrobe/衣服 value"
	first := must(writer.CreateSchema(ctx, subject, newItemSchema(name)))
	second := must(writer.CreateSchema(ctx, subject, newItemSchema(name, optionalColour)))
	must(writer.CreateSchema(ctx, "other", newItemSchema(name)))
	reformatted := newItemSchema(`{"type":"string",   "name":"name"}`)

	client := newClient(startRegistry(t, database))
	for _, c := range []struct {
		name             string
		actual, expected any
	}{
		{"version numbers", []int{first.Version, second.Version}, []int{1, 2}},
		{"registering again", must(client.CreateSchema(ctx, subject, reformatted)), first},
		{"look-up", must(client.LookupSchema(ctx, subject, reformatted)), first},
		{"latest", must(client.SchemaByVersion(ctx, subject, -1)), second},
		{"by id", must(client.SchemaByID(ctx, second.ID)), second.Schema},
		{"text by id", strings.TrimSpace(must(client.SchemaTextByID(ctx, first.ID))), first.Schema.Schema},
		{"text by version", strings.TrimSpace(must(client.SchemaTextByVersion(ctx, subject, 2))), second.Schema.Schema},
		{"versions", must(client.SubjectVersions(ctx, subject)), []int{1, 2}},
		{"subjects", must(client.Subjects(ctx)), []string{"other", subject}},
		{"subjects by prefix", must(client.Subjects(sr.WithParams(ctx, sr.SubjectPrefix("ward")))), []string{subject}},
		{"subjects by id", must(client.SubjectsByID(ctx, first.ID)), []string{"other", subject}},
		{"all schemas", len(must(client.AllSchemas(ctx))), 3},
		{"latest schemas", must(client.AllSchemas(sr.WithParams(ctx, sr.LatestOnly)))[1:], []sr.SubjectSchema{second}},
	} {
		if fmt.Sprint(c.actual) != fmt.Sprint(c.expected) {
			t.Errorf("%s: got %v, expected %v", c.name, c.actual, c.expected)
		}
	}
}

func TestRegister_DerivesIDFromSchema(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	one, other := newClient(testutil.StartRegistry(t)), newClient(testutil.StartRegistry(t))
	withDefault := must(one.CreateSchema(ctx, "a", newItemSchema(optionalColour))).ID
	without := must(one.CreateSchema(ctx, "b", newItemSchema(colour))).ID
	if withDefault == without {
		t.Errorf("schemas that differ in a default share id %d", without)
	}
	if actual := must(other.CreateSchema(ctx, "c", newItemSchema(colour))).ID; actual != without {
		t.Errorf("another registry gave id %d, expected %d", actual, without)
	}
}

func TestRegister_RehashesOnIDCollision(t *testing.T) {
	t.Parallel()
	ctx, database := t.Context(), testutil.CreateDatabase(t)
	derivedID := must(newClient(testutil.StartRegistry(t)).CreateSchema(ctx, "a", newItemSchema(name))).ID
	client := newClient(startRegistry(t, database))
	must(testutil.OpenPool(t, database).Exec(ctx, `INSERT INTO dev_registry.schemas VALUES ($1, '"int"')`, derivedID))

	rehashed := must(client.CreateSchema(ctx, "a", newItemSchema(name)))
	if rehashed.ID == derivedID || rehashed.ID < 1 || !strings.Contains(rehashed.Schema.Schema, "Item") {
		t.Errorf("with id %d taken, got %+v", derivedID, rehashed)
	}
	if again := must(client.CreateSchema(ctx, "b", newItemSchema(name))).ID; again != rehashed.ID {
		t.Errorf("the same schema got ids %d and %d", rehashed.ID, again)
	}
}

func TestRegister_ConcurrentRegistriesAssignUniqueVersions(t *testing.T) {
	t.Parallel()
	database := testutil.CreateDatabase(t)
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			field := fmt.Sprintf(`{"name": "f%d", "type": "int", "default": 0}`, i%4)
			must(newClient(startRegistry(t, database)).CreateSchema(t.Context(), "s", newItemSchema(field)))
		})
	}
	group.Wait()
	if actual := must(newClient(startRegistry(t, database)).SubjectVersions(t.Context(), "s")); !slices.Equal(actual, []int{1, 2, 3, 4}) {
		t.Errorf("versions %v, expected one for each of four schemas", actual)
	}
}

func TestRegister_EnforcesCompatibilityLevels(t *testing.T) {
	t.Parallel()
	ctx, client := t.Context(), newClient(testutil.StartRegistry(t))
	for change, c := range map[string]struct {
		earlier         []sr.Schema
		next            sr.Schema
		rejectingLevels string
	}{
		"add optional":  {[]sr.Schema{newItemSchema(name)}, newItemSchema(name, optionalColour), ""},
		"add required":  {[]sr.Schema{newItemSchema(name)}, newItemSchema(name, colour), "BACKWARD BACKWARD_TRANSITIVE FULL FULL_TRANSITIVE"},
		"drop required": {[]sr.Schema{newItemSchema(name, colour)}, newItemSchema(name), "FORWARD FORWARD_TRANSITIVE FULL FULL_TRANSITIVE"},
		"reuse a name": {
			[]sr.Schema{newItemSchema(name, optionalColour), newItemSchema(name)}, newItemSchema(name, numberedColour),
			"BACKWARD_TRANSITIVE FORWARD_TRANSITIVE FULL_TRANSITIVE",
		},
	} {
		for level := sr.CompatNone; level <= sr.CompatFullTransitive; level++ {
			subject := change + " " + level.String()
			if err := client.SetCompatibility(ctx, sr.SetCompatibility{Level: level}, subject)[0].Err; err != nil {
				t.Fatal(err)
			}
			for _, schema := range c.earlier {
				must(client.CreateSchema(ctx, subject, schema))
			}
			check := must(client.CheckCompatibility(sr.WithParams(ctx, sr.Verbose), subject, -2, c.next))
			_, err := client.CreateSchema(ctx, subject, c.next)

			if !slices.Contains(strings.Fields(c.rejectingLevels), level.String()) {
				if err != nil || !check.Is {
					t.Errorf("%s: got %v and %+v, expected success", subject, err, check)
				}
			} else if getErrorCode(err) != 409 || check.Is || !strings.Contains(err.Error(), "colour") || !strings.Contains(check.Messages[0], "colour") {
				t.Errorf("%s: got %v and %+v, expected errors that name the field", subject, err, check)
			}
		}
	}

	const subject = "reuse a name FULL_TRANSITIVE"
	for version, expected := range map[int]bool{1: false, 2: true, -1: true} {
		if actual := must(client.CheckCompatibility(ctx, subject, version, newItemSchema(name, numberedColour))).Is; actual != expected {
			t.Errorf("compatible with version %d alone: got %t, expected %t", version, actual, expected)
		}
	}
}

func TestConfig_SubjectFallsBackToGlobalLevel(t *testing.T) {
	t.Parallel()
	ctx, client := t.Context(), newClient(testutil.StartRegistry(t))
	expectLevel := func(expected sr.CompatibilityLevel) {
		t.Helper()
		if actual := client.Compatibility(sr.WithParams(ctx, sr.DefaultToGlobal), "s")[0]; actual.Level != expected {
			t.Fatalf("got %v (%v), expected %v", actual.Level, actual.Err, expected)
		}
	}
	expectLevel(sr.CompatBackward)
	client.SetCompatibility(ctx, sr.SetCompatibility{Level: sr.CompatFull})
	expectLevel(sr.CompatFull)
	client.SetCompatibility(ctx, sr.SetCompatibility{Level: sr.CompatNone}, "s")
	expectLevel(sr.CompatNone)
	client.ResetCompatibility(ctx, "s")
	expectLevel(sr.CompatFull)
	client.ResetCompatibility(ctx)
	expectLevel(sr.CompatBackward)
}

// sendRequest returns a response's status and error code.
func sendRequest(address, route, body string) (status, code int) {
	method, path, _ := strings.Cut(route, " ")
	response, err := http.DefaultClient.Do(must(http.NewRequest(method, address+path, strings.NewReader(body))))
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	var failure sr.ResponseError
	_ = json.NewDecoder(response.Body).Decode(&failure) // A success may be of any shape.
	return response.StatusCode, failure.ErrorCode
}

const intSchema = `{"schema": "\"int\""}`

func TestRegistry_StatusesAndErrorCodes(t *testing.T) {
	t.Parallel()
	address := testutil.StartRegistry(t)
	for _, c := range []struct {
		route, body  string
		status, code int
	}{
		{"POST /subjects/s/versions?normalize=False", intSchema, 200, 0},
		{"POST /compatibility/subjects/new/versions/latest", intSchema, 200, 0},
		{"GET /config/s?defaultToGlobal=True", "", 200, 0},
		{"GET /config/s", "", 404, 40408},
		{"GET /associations/resources/-/topic", "", 404, 404},
		{"GET /subjects/absent/versions", "", 404, 40401},
		{"POST /subjects/absent", intSchema, 404, 40401},
		{"GET /subjects/s/versions/2", "", 404, 40402},
		{"POST /compatibility/subjects/new/versions/1", intSchema, 404, 40402},
		{"POST /subjects/s", `{"schema": "\"long\""}`, 404, 40403},
		{"GET /schemas/ids/1", "", 404, 40403},
		{"GET /schemas/ids/4294967295", "", 404, 40403},
		{"GET /subjects/s/versions/0", "", 422, 42202},
		{"POST /subjects/s/versions", `{"schema": "{\"type\": \"nonsense\"}"}`, 422, 42201},
		{"POST /subjects/s/versions", `{"schema": "\"int\"", "schemaType": "JSON"}`, 422, 42201},
		{"POST /subjects/s/versions", `{"schema": "` + strings.Repeat("[", 500_000) + `"}`, 422, 42201},
		{"POST /subjects/s/versions", `{}`, 422, 42201},
		{"POST /subjects/s/versions", `{"schema": `, 400, 400},
		{"POST /subjects/s/versions", strings.Repeat(" ", 1<<20) + intSchema, 413, 413},
		{"POST /subjects/a%00b/versions", intSchema, 422, 42208},
		{"POST /subjects/" + strings.Repeat("s", 1025) + "/versions", intSchema, 422, 42208},
		{"GET /subjects?subjectPrefix=%ff", "", 422, 42208},
		{"PUT /config", `{"compatibility": "SIDEWAYS"}`, 422, 42203},
		{"DELETE /subjects/s/versions/1", "", 422, 42205},
	} {
		if status, code := sendRequest(address, c.route, c.body); status != c.status || code != c.code {
			t.Errorf("%.60s with %.40q: got %d and code %d, expected %d and %d", c.route, c.body, status, code, c.status, c.code)
		}
	}
}

func TestRegistry_PostgresOutageReturns500(t *testing.T) {
	t.Parallel()
	database := must(url.Parse(testutil.CreateDatabase(t)))
	proxy := testutil.NewProxy(t, database.Host)
	database.Host = proxy.Addr()
	address := startRegistry(t, database.String())

	proxy.Cut()
	for _, route := range []string{
		"GET /schemas/ids/1", "GET /subjects", "GET /subjects/s/versions", "GET /subjects/s/versions/latest", "POST /subjects/s",
		"POST /subjects/s/versions", "POST /compatibility/subjects/s/versions/1", "GET /config/s", "DELETE /config/s",
	} {
		if status, code := sendRequest(address, route, intSchema); status != 500 || code != 50001 {
			t.Errorf("%s: got %d and code %d, expected 500 and 50001", route, status, code)
		}
	}
	proxy.Restore()
	testutil.WaitUntil(t, "the registry to recover", func() bool {
		status, _ := sendRequest(address, "POST /subjects/s/versions", intSchema)
		return status == http.StatusOK
	})
}
