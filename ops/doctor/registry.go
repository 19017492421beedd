package doctor

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/outfitguru/outfitguru/producers/outbox"
	"github.com/outfitguru/outfitguru/schemas/registry"
)

// registryConcurrency is the number of compatibility requests in flight.
const registryConcurrency = 4

func (c *Checker) checkRegistry(ctx context.Context) (report Report) {
	if c.Registry == nil {
		report.addFinding(newFinding(noAlert, Registry, CheckConnection, "The registry is unchecked because no URL is set", "Set --registry-url"))
		return report
	}
	// The Postgres checks report this error. Without entries, the requests below still test the connection.
	entries, _ := outbox.Schemas{Pool: c.Pool}.List(ctx)
	var unprotected []string
	var requests errgroup.Group
	requests.Go(func() (err error) {
		unprotected, err = c.findUnprotectedSubjects(ctx)
		return err
	})
	err := c.Registry.Verify(ctx, entries)
	err = cmp.Or(err, requests.Wait())

	switch {
	case errors.Is(err, registry.ErrReset):
		report.addFinding(newFinding(RegistryReset, Registry, "schema_ids", "Subscribers cannot decode events: "+err.Error(),
			"Check --registry-url, and then run `outfitguru schemas restore`"))
	case errors.Is(err, registry.ErrUnauthorized):
		report.addFinding(newFinding(AccessDenied, Registry, CheckConnection, "The registry rejects the credentials: "+err.Error(),
			"Correct --registry-username and --registry-password, or grant that account read access"))
	case err != nil:
		report.addFinding(newFinding(ServiceUnreachable, Registry, CheckConnection, "The registry cannot be read: "+err.Error(),
			"Check the registry and its URL; publishing continues, but subscribers cannot fetch schemas"))
	case len(entries) > 0 && len(unprotected) > 0:
		report.addFinding(newFinding(UnsafeSetting, Registry, "compatibility",
			"The compatibility level is not FULL_TRANSITIVE, so the registry accepts schemas that break readers: "+strings.Join(unprotected, ", "),
			"Run `outfitguru setup`"))
	}
	return report
}

func (c *Checker) findUnprotectedSubjects(ctx context.Context) ([]string, error) {
	var subjects []string
	for _, eventType := range c.Catalog.EventTypes() {
		for _, topic := range eventType.Topics {
			subjects = append(subjects, eventType.Subject(topic, c.Prefix))
		}
	}
	requests, ctx := errgroup.WithContext(ctx)
	requests.SetLimit(registryConcurrency)
	for i, subject := range subjects {
		requests.Go(func() error {
			isProtected, err := c.Registry.IsFullTransitive(ctx, subject)
			if isProtected {
				subjects[i] = ""
			}
			return err
		})
	}
	err := requests.Wait()
	return slices.DeleteFunc(subjects, func(subject string) bool { return subject == "" }), err
}
