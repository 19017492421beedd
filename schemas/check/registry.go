package check

import (
	"context"
	"fmt"

	"github.com/outfitguru/outfitguru/schemas"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

// CheckRegistry compares the files with every version in their subjects, and checks that each subject is FULL_TRANSITIVE.
// The comparison runs locally, since registries differ in how much they compare and in whether they name the field.
func (f Files) CheckRegistry(ctx context.Context, client *registry.Client, catalog *schemas.Catalog, prefix string) (problems []Problem, err error) {
	for _, eventType := range catalog.EventTypes() {
		for _, topic := range eventType.Topics {
			subject := eventType.Subject(topic, prefix)
			versions, err := client.ListVersions(ctx, subject)
			if err != nil {
				return nil, err
			} else if len(versions) == 0 {
				continue
			}
			for _, version := range versions {
				problems = append(problems, f.compareVersions(eventType.Name, version.Schema(), fmt.Sprintf("version %d of %s", version.Version(), subject))...)
			}
			if protected, err := client.IsFullTransitive(ctx, subject); err != nil {
				return nil, err
			} else if !protected {
				problems = append(problems, Problem{Schema: subject, Reason: "its compatibility level is not FULL_TRANSITIVE: run `outfitguru setup`"})
			}
		}
	}
	return problems, nil
}
