package telemetry_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestLogs_ContainNoUserTextOrSecrets(t *testing.T) {
	t.Parallel()
	const private, secret = "confidential", "weather-key-5f2a"
	weather := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	t.Cleanup(weather.Close)
	stack := apptest.New(t, func(c *app.Config) { c.WeatherURL, c.WeatherAPIKey = weather.URL, secret })
	logFile, err := os.Create(filepath.Join(t.TempDir(), "log"))
	testutil.RequireNoError(t, err)
	defer logFile.Close()
	process, err := app.New(stack.Config, slog.New(slog.NewJSONHandler(logFile, &slog.HandlerOptions{Level: slog.LevelDebug})))
	testutil.RequireNoError(t, err)
	stop := stack.RunIn(process, app.RoleAll)
	waitForLogLine := func(line string) (logged string) {
		testutil.WaitUntil(t, "a line with "+line, func() bool {
			text, _ := os.ReadFile(logFile.Name())
			logged = string(text)
			return strings.Contains(logged, line)
		})
		return logged
	}

	user := stack.User(private + "@example.com")
	coat := user.AddItem(private+" coat", "coat")
	user.Create("/feedback", apptest.Fields{"wearId": user.LogWear("office", 1, coat), "rating": 1, "comment": private + " remark"})
	user.Try(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Hat", "type": private}, nil)
	user.Try(http.MethodGet, "/history", nil, http.Header{"Authorization": {"Bearer " + secret}})

	user.Do(http.MethodPut, "/profile", apptest.Fields{"location": apptest.Fields{"latitude": 43.65, "longitude": -79.38}}, nil)
	user.Do(http.MethodPost, "/recommendations", apptest.Fields{}, nil)

	// Postgres's error for this quotes the failing row.
	testutil.Exec(t, stack.Pool, `alter table outbox.events add check (type <> 'ClothingItemAdded') not valid`)
	user.Try(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": private, "type": "coat"}, nil)
	waitForLogLine("request failed")
	poison := &kgo.Record{Topic: schemas.WearsTopic.WithPrefix(stack.Config.TopicPrefix), Key: []byte(user.ID), Value: []byte(private)}
	testutil.RequireNoError(t, testutil.NewKafkaClient(t, stack.Config.KafkaBrokers).ProduceSync(t.Context(), poison).FirstErr())
	waitForLogLine("dead letter")
	stop()

	forbidden := []string{private, secret, stack.API.Key, "43.6", "79.3"}
	if database, err := url.Parse(stack.Config.DatabaseURL); err == nil {
		if password, hasPassword := database.User.Password(); hasPassword {
			forbidden = append(forbidden, password)
		}
	}
	for line := range strings.Lines(waitForLogLine("running")) {
		_, line, _ = strings.Cut(line, `"level"`) // the time may hold any digits
		for _, text := range forbidden {
			if strings.Contains(line, text) {
				t.Errorf("%q is in the log: %s", text, line)
			}
		}
	}
}
