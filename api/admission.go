package api

import (
	"context"
	"net"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/outfitguru/outfitguru/internal/admission"
)

// routeKey is the key of an operation's [route] in its metadata.
const routeKey = "route"

// ticket is the capacity that one request holds.
type ticket struct {
	*capacity
	caller admission.Caller
	lease  admission.Lease
	// release is nil unless the request holds weight of a queue.
	release func(admission.Cooldown)
	// requestBodyBytes is the size of the body that was received.
	requestBodyBytes int
	// The response's body is in at most one of these. It is sent after the handler has returned and release has been
	// called, so that a slow client holds neither a queue's weight nor the handler's memory.
	body  []byte
	spool *spool
}

type ticketKey struct{}

func getTicket(ctx context.Context) *ticket { return ctx.Value(ticketKey{}).(*ticket) }

// limitLoad is the middleware that admits a request, receives its body and sends its response's body.
func (s *server) limitLoad(call huma.Context, next func(huma.Context)) {
	t := &ticket{capacity: &s.capacity, caller: admission.Caller{Credential: getPrincipal(call.Context()).ID, UserID: call.Param("userId")}}
	t.lease = t.quotas[call.Operation().Security[0][bearerScheme][0]].NewLease(t.caller)
	t.pacer.RecordRequest(t.caller)
	defer t.close()
	if err := t.admit(call); err != nil {
		t.lease.Release()
		s.writeProblem(call, err)
		return
	}
	next(huma.WithValue(call, ticketKey{}, t))
	t.releaseWork()
	if t.spool != nil {
		_ = t.spool.sendFile() // a short body breaks the connection, since Content-Length is set
	} else if len(t.body) > 0 {
		_, _ = call.BodyWriter().Write(t.body)
	}
}

func (t *ticket) admit(call huma.Context) error {
	operation := call.Operation()
	request, _ := humachi.Unwrap(call)
	var body net.Buffers
	err := t.lease.Grow(admission.RequestBytes)
	isBodyRead := request.ContentLength == 0
	if err == nil && !isBodyRead && operation.RequestBody != nil {
		body, err = receiveBody(request, operation.MaxBodyBytes, &t.lease)
		isBodyRead = err == nil
	}
	// To reuse a connection, net/http would wait for the rest of the body before it sends the response.
	isSmallBodyExpected := operation.RequestBody != nil && request.ContentLength > 0 && request.ContentLength <= bodyChunkBytes
	if !isBodyRead && !isSmallBodyExpected {
		call.SetHeader("Connection", "close")
	}
	if err != nil {
		return err
	}

	for _, chunk := range body {
		t.requestBodyBytes += len(chunk)
	}
	r, _ := operation.Metadata[routeKey].(*route)
	if len(body) > 0 && operation.RequestBody.Content["application/json"] != nil {
		if err := t.lease.Grow(estimateDecodedBytes(body)); err != nil {
			return err
		}
	}
	if r != nil && r.estimateWork != nil {
		if weight := r.estimateWork(body); weight > 0 {
			if err := t.acquireWork(call.Context(), weight); err != nil {
				return err
			}
		}
	}
	if len(body) > 0 {
		request.Body = &bufferedBody{body}
	} else if request.ContentLength != 0 {
		request.Body = http.NoBody
	}
	return nil
}

// acquireWork waits for the memory and the database connection of work that takes up to weight bytes.
func (t *ticket) acquireWork(ctx context.Context, weight int64) error {
	if weight <= maxSmallWorkBytes {
		return t.acquire(ctx, t.smallWork, max(weight, queryBytes))
	}
	return t.acquire(ctx, t.largeWork, max(weight, largeWorkBytes/maxBulkConcurrency))
}

// acquire replaces the weight that the request holds of any queue. Holding one at a time rules out deadlock.
func (t *ticket) acquire(ctx context.Context, queue *admission.Queue, weight int64) (err error) {
	t.releaseWork()
	t.release, err = queue.Acquire(ctx, t.caller, weight)
	return err
}

func (t *ticket) releaseWork() {
	if t.release == nil {
		return
	}
	bodyBytes := t.requestBodyBytes + len(t.body)
	if t.spool != nil {
		bodyBytes += int(t.spool.byteCount)
	}
	t.release(t.pacer.Charge(t.caller, bodyBytes))
	t.release = nil
}

// runWaiting moves the request's weight to the quota for waits while wait runs.
func (t *ticket) runWaiting(wait func() error) error {
	weight, waiting := t.lease.Weight(), t.waits.NewLease(t.caller)
	if err := waiting.Grow(weight); err != nil {
		return err
	}
	defer waiting.Release()
	t.lease.Release()
	if err := wait(); err != nil {
		return err
	}
	return t.lease.Grow(weight)
}

// setBody keeps a response's body in memory until it is sent, if the quota has room for it.
func (t *ticket) setBody(body []byte) error {
	if len(body) > admission.RequestBytes {
		if err := t.lease.Grow(int64(cap(body))); err != nil {
			return err
		}
	}
	t.body = body
	return nil
}

func (t *ticket) close() {
	t.releaseWork()
	t.lease.Release()
	if t.spool != nil {
		t.spool.close()
	}
}
