package producers

import (
	"crypto/sha256"
	"encoding/json"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/column"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/schemas"
)

// ComputeDigest returns the 128-bit hash under which an idempotency key or a request is stored.
func ComputeDigest(data []byte) [16]byte {
	sum := sha256.Sum256(data)
	return [16]byte(sum[:16])
}

// maxStoredResponseBytes is the size above which a response is stored as its summary, if it has one.
const maxStoredResponseBytes = 64 << 10

// Summarizer is a [Result] body about many aggregates, most of which [Request.RebuildResult] can derive again.
type Summarizer interface {
	// Summarize returns the part that cannot be derived, which RebuildResult gets as JSON.
	Summarize() any
}

func newResponse(result Result) (response Response, err error) {
	response = Response{Version: result.Version, Location: result.Location}
	if result.Body != nil {
		response.Body, err = json.Marshal(result.Body)
	}
	return response, err
}

// compactResponse returns the form in which a response is stored.
func compactResponse(response Response, result Result) (_ Response, err error) {
	if body, isSummarizer := result.Body.(Summarizer); isSummarizer && len(response.Body) > maxStoredResponseBytes {
		response.needsRebuild = true
		response.Body, err = json.Marshal(body.Summarize())
	}
	return response, err
}

type responseKey struct {
	userID string
	key    [16]byte
}

type storedResponse struct {
	responseKey
	Response
	resultCode  int
	fingerprint *[16]byte // nil once the user was erased
}

// responseCache holds the rows of writes.replies that one transaction has read or added.
type responseCache struct {
	byKey map[responseKey]storedResponse
	added []storedResponse
}

func getResponseKey(request *Request) responseKey {
	return responseKey{request.UserID, ComputeDigest([]byte(request.Key))}
}

// queueLoad queues the lookup of the requests' idempotency keys.
func (r *responseCache) queueLoad(db postgres.Pipeline, calls []*Call) {
	r.byKey = make(map[responseKey]storedResponse, len(calls))
	var keys []responseKey
	var fingerprints [][16]byte
	for _, call := range calls {
		if call.Request.Key != "" {
			keys, fingerprints = append(keys, getResponseKey(&call.Request)), append(fingerprints, call.Request.Fingerprint)
		}
	}
	if len(keys) == 0 {
		return
	}
	var row storedResponse
	// A small request that reuses the key of a large one must not load that response's body.
	db.Queue(`
		select r.user_id, r.key, r.fingerprint, case when r.fingerprint = requested.fingerprint then r.body end,
			r.version, r.location, r.event_id, r.restored
		from unnest($1::text[], $2::uuid[], $3::uuid[]) requested (user_id, key, fingerprint),
		lateral (select * from writes.replies where user_id = requested.user_id and key = requested.key limit 1) r`,
		column.Extract(keys, func(k *responseKey) string { return k.userID }),
		column.Extract(keys, func(k *responseKey) [16]byte { return k.key }), fingerprints,
	).Query(postgres.ForEach([]any{&row.userID, &row.key, &row.fingerprint, &row.Body, &row.Version, &row.Location, &row.EventID, &row.needsRebuild}, func() error {
		if r.byKey[row.responseKey].Body == nil {
			r.byKey[row.responseKey] = row
		}
		row = storedResponse{}
		return nil
	}))
}

// findResponse returns the outcome of a request whose idempotency key has been used.
func (r *responseCache) findResponse(request *Request) (response Response, isUsed bool, err error) {
	if request.Key == "" {
		return Response{}, false, nil
	}
	switch stored, isUsed := r.byKey[getResponseKey(request)]; {
	case !isUsed:
		return Response{}, false, nil
	case stored.fingerprint == nil:
		return Response{}, true, apierror.New(apierror.CodeUserErased, "", "this Idempotency-Key was used before the user was erased")
	case *stored.fingerprint != request.Fingerprint:
		return Response{}, true, apierror.New(apierror.CodeIdempotencyKeyReused, "", "this Idempotency-Key was used for another request")
	default:
		stored.Replayed = true
		return stored.Response, true, nil
	}
}

func (r *responseCache) addResponse(request *Request, response Response) {
	if request.Key != "" {
		stored := storedResponse{getResponseKey(request), response, request.ResultCode, &request.Fingerprint}
		r.byKey[stored.responseKey], r.added = stored, append(r.added, stored)
	}
}

func (r *responseCache) queueInsertNew(db postgres.Pipeline) {
	if len(r.added) == 0 {
		return
	}
	db.Queue(`
		insert into writes.replies (user_id, key, fingerprint, status, body, version, location, event_id, restored)
		select * from unnest($1::text[], $2::uuid[], $3::uuid[], $4::smallint[], $5::bytea[], $6::bigint[], $7::text[], $8::uuid[], $9::boolean[])`,
		column.Extract(r.added, func(s *storedResponse) string { return s.userID }),
		column.Extract(r.added, func(s *storedResponse) [16]byte { return s.key }),
		column.Extract(r.added, func(s *storedResponse) [16]byte { return *s.fingerprint }),
		column.Extract(r.added, func(s *storedResponse) int { return s.resultCode }),
		column.Extract(r.added, func(s *storedResponse) []byte { return s.Body }),
		column.Extract(r.added, func(s *storedResponse) int64 { return s.Version }),
		column.Extract(r.added, func(s *storedResponse) string { return s.Location }),
		column.Extract(r.added, func(s *storedResponse) *schemas.ID { return s.EventID }),
		column.Extract(r.added, func(s *storedResponse) bool { return s.needsRebuild }))
}

func queueEraseResponses(db postgres.Pipeline, userID string) {
	db.Queue(`
		update writes.replies set fingerprint = null, body = null, location = '', event_id = null
		where user_id = $1 and fingerprint is not null`, userID)
}
