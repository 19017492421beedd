package app

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// revocationLoadTimeout bounds the API's wait for the revocation topic at start, since it must serve with Kafka down.
const revocationLoadTimeout = 2 * time.Second

// startRevocationReplicator runs the replicator in group if roles has the API or the relay, and brokers are set.
// For the API it returns after the first attempt to read the topic, or after revocationLoadTimeout.
func (a *App) startRevocationReplicator(ctx context.Context, group *errgroup.Group, roles []string) {
	servesAPI := slices.Contains(roles, RoleAPI)
	if a.requireKafkaBrokers() != nil || !servesAPI && !slices.Contains(roles, RoleRelay) {
		return
	}
	loadCtx, finishLoading := context.WithTimeout(ctx, revocationLoadTimeout)
	defer finishLoading()
	group.Go(func() error {
		a.Revocations.Run(ctx, finishLoading)
		return nil
	})
	if servesAPI {
		<-loadCtx.Done()
	}
}
