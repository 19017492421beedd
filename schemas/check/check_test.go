package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/schemas"
	"github.com/outfitguru/outfitguru/schemas/check"
)

const (
	v1, v2, v3 = "OutfitWorn.v1.avsc", "OutfitWorn.v2.avsc", "OutfitWorn.v3.avsc"
	occasion   = `{"name": "occasion", "type": "string", "doc": "What it was worn for"},`
)

// replaceOccasionField returns OutfitWorn with fields replacing occasion, which has no default.
func replaceOccasionField(fields string) string {
	return strings.Replace(check.ReadEmbeddedFiles()[v1], occasion, fields, 1)
}

func TestEmbeddedFiles_HaveNoProblems(t *testing.T) {
	t.Parallel()
	files := check.ReadEmbeddedFiles()
	if problems := append(files.CheckDigests(schemas.Released), files.CheckEvolution(nil)...); len(problems) > 0 || len(files) < len(schemas.DefaultCatalog.EventTypes()) {
		t.Errorf("%d files have the problems %v", len(files), problems)
	}
}

func TestCheckEvolution_NamesTheIncompatibility(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		files    check.Files
		expected string
	}{
		"added with a default":    {check.Files{v2: replaceOccasionField(occasion + `{"name": "mood", "type": "string", "default": ""},`)}, "[]"},
		"added without a default": {check.Files{v2: replaceOccasionField(occasion + `{"name": "mood", "type": "string"},`)}, "wear.mood it cannot read the data of " + v1},
		"dropped":                 {check.Files{v2: replaceOccasionField("")}, "wear.occasion " + v1 + " cannot read its data"},
		"dropped in place":        {check.Files{v1: replaceOccasionField("")}, "wear.occasion its released form cannot read its data"},
		"retyped":                 {check.Files{v2: replaceOccasionField(`{"name": "occasion", "type": "int"},`)}, "wear.occasion it cannot read"},
		"made nullable":           {check.Files{v2: replaceOccasionField(`{"name": "occasion", "type": ["null", "string"], "default": null},`)}, "wear.occasion " + v1 + " cannot"},
		"in other units":          {check.Files{v2: strings.Replace(check.ReadEmbeddedFiles()[v1], "timestamp-micros", "timestamp-millis", 1)}, "occurredAt"},
		"dropped in two steps": {check.Files{
			v2: replaceOccasionField(`{"name": "occasion", "type": "string", "default": ""},`), v3: replaceOccasionField(""),
		}, "[{" + v3 + " wear.occasion " + v1},
		"a version skipped": {check.Files{v3: replaceOccasionField(occasion)}, v2 + " is missing"},
		"misnamed":          {check.Files{"worn.avsc": "{}"}, "must be RECORD.vVERSION.avsc"},
		"another record":    {check.Files{"Worn.v1.avsc": replaceOccasionField(occasion)}, `named "OutfitWorn"`},
		"not Avro":          {check.Files{v2: replaceOccasionField(`{"name": "occasion", "type": "text"},`)}, "text"},
	} {
		if actual := fmt.Sprint(test.files.CheckEvolution(check.ReadEmbeddedFiles())); !strings.Contains(actual, test.expected) {
			t.Errorf("%s: problems = %s, expected %s", name, actual, test.expected)
		}
	}
}

func TestCheckDigests_DetectsChangedMissingAndUnlistedFiles(t *testing.T) {
	t.Parallel()
	files := check.ReadEmbeddedFiles()
	files[v2] = files[v1]
	files[v1] += "\n"
	delete(files, "UserErased.v1.avsc")
	actual := files.CheckDigests(schemas.Released)
	if len(actual) != 3 || !strings.Contains(actual[0].Reason, "changed") || !strings.Contains(actual[1].Reason, "missing") || !strings.Contains(actual[2].Reason, "add the line") {
		t.Errorf("problems = %v, expected a changed, a missing and an unlisted file", actual)
	}
}
