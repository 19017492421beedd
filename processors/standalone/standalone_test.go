package standalone

import "testing"

func TestCheckRequiredVariables_NamesMissingVariable(t *testing.T) {
	t.Parallel()
	for _, missing := range []string{"DATABASE_URL", "OUTFITGURU_KAFKA_BROKERS", "OUTFITGURU_REGISTRY_URL"} {
		err := checkRequiredVariables(func(name string) string {
			if name == missing {
				return ""
			}
			return "set"
		})
		if err == nil || err.Error() != "set "+missing {
			t.Errorf("without %s: %v", missing, err)
		}
	}
	if err := checkRequiredVariables(func(string) string { return "set" }); err != nil {
		t.Errorf("with all of them: %v", err)
	}
}
