//go:build kafka

package api_test

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/dev/host"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

const schemathesisVersion = "4.32.5"

var (
	exampleCount = flag.String("schemathesis-examples", "10", "the number of cases to generate for each operation")
	seed         = flag.String("schemathesis-seed", "1", "the seed of those cases")
)

// installSchemathesis installs the program into the cache, and returns the path of its Python interpreter.
func installSchemathesis(t *testing.T) (python string) {
	cache, err := host.CacheDir()
	testutil.RequireNoError(t, err)
	venv := filepath.Join(cache, "schemathesis-"+schemathesisVersion)
	testutil.RequireNoError(t, host.InstallOnce(t.Context(), venv, func(staging string) error {
		install := exec.Command("sh", "-c", `python3 -m venv "$0" && "$0/bin/pip" install --quiet "$1"`, staging, "schemathesis=="+schemathesisVersion)
		install.Stdout, install.Stderr = t.Output(), t.Output()
		return install.Run()
	}))
	return filepath.Join(venv, "bin", "python")
}

func TestGeneratedRequests_NoServerErrorAndResponsesMatchOpenAPI(t *testing.T) {
	t.Parallel()
	python := installSchemathesis(t)
	s := apptest.Start(t)
	ann := s.User("ann")
	outfit := ann.SubmitNegativeShoeFeedback()
	knownIDs, err := json.Marshal(map[string]schemas.ID{
		"items": outfit[0], "wears": ann.LogWear("office", 1, outfit...), "gaps": apptest.List[schemas.Gap](ann, "/gaps")[0].ID,
		"feedback": ann.Create("/feedback", fields{"wearId": ann.LogWear("office", 2, outfit...), "rating": 3, "comment": "A fine coat"}),
	})
	testutil.RequireNoError(t, err)
	hooks, err := filepath.Abs("testdata/schemathesis/hooks.py")
	testutil.RequireNoError(t, err)

	run := exec.CommandContext(t.Context(), python, "-B", "-c", "from schemathesis.cli import schemathesis; schemathesis()",
		"run", s.API.URL+"/openapi.json", "--header", "Authorization: Bearer "+s.API.Key,
		"--seed", *seed, "--max-examples", *exampleCount, "--generation-database", "none", "--no-color", "--continue-on-failure", "--warnings", "off",
		"--suppress-health-check", "all",
		// The operators' actions would pause, rewind and discard.
		"--exclude-name-regex", `^(POST|PUT|PATCH|DELETE) /v1/ops/`,
		// A schema cannot say that an item must exist, that an empty parameter counts as omitted, or that a retired item can still be read.
		"--exclude-checks", "positive_data_acceptance,negative_data_rejection,use_after_free")
	run.Dir, run.Env = t.TempDir(), append(os.Environ(), "SCHEMATHESIS_HOOKS="+hooks, "KNOWN_IDS="+string(knownIDs))
	run.Stdout, run.Stderr = t.Output(), t.Output()
	testutil.RequireNoError(t, run.Run())

	ann.AddItem("Hat", "hat")
	ann.Do(get, "/export", nil, nil)
	if deadLetterCount := testutil.QueryValue[int](t, s.Pool, `select count(*) from processing.dead_letters`); deadLetterCount > 0 {
		t.Errorf("requests that were accepted made %d dead letters", deadLetterCount)
	}
	if writeCount := testutil.QueryValue[int](t, s.Pool, `select count(*) from writes.replies where user_id = 'ann'`); writeCount < 30 {
		t.Errorf("only %d writes passed validation", writeCount)
	}
}
