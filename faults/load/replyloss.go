package load

import (
	"context"
	"sync"
	"sync/atomic"
)

const (
	lostReplyRate = 0.2
	// maxLostReplies leaves most clients writing, since one that has lost a reply waits to retry.
	maxLostReplies = clientCount / 3
	// erasuresPerThousandBeforeFailover applies during a ReplyLoss, so that every rollback includes some erasures.
	erasuresPerThousandBeforeFailover = 30
)

// ReplyLoss is the period before a failover, in which some clients never see the reply to a write. Left to chance,
// almost no write would be published and yet unacknowledged at the crash.
type ReplyLoss struct {
	// Stop ends the period. RetryEarly lets half of those clients retry, and RetryLate the others. Each may be called again.
	Stop, RetryEarly, RetryLate func()

	lostCount    atomic.Int64
	retryAllowed [2]chan struct{}
}

// LoseReplies starts a ReplyLoss.
func (l *Load) LoseReplies() *ReplyLoss {
	early, late := make(chan struct{}), make(chan struct{})
	loss := &ReplyLoss{
		Stop:         func() { l.replyLoss.Store(nil) },
		RetryEarly:   sync.OnceFunc(func() { close(early) }),
		RetryLate:    sync.OnceFunc(func() { close(late) }),
		retryAllowed: [2]chan struct{}{early, late},
	}
	l.replyLoss.Store(loss)
	return loss
}

// loseReply sometimes sends the request during a ReplyLoss, discards the reply and waits until it may retry.
func (c *client) loseReply(ctx context.Context, user string, r request) {
	loss := c.replyLoss.Load()
	if loss == nil || c.rand.Float64() >= lostReplyRate {
		return
	}
	lostCount := loss.lostCount.Add(1)
	if lostCount > maxLostReplies {
		return
	}
	c.sendOnce(ctx, c.api, user, r, writeTimeout)
	c.Retries.Add(1)
	select {
	case <-loss.retryAllowed[lostCount%2]:
	case <-ctx.Done():
	}
}
