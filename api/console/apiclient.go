package console

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"

	"github.com/outfitguru/outfitguru/api"
)

// getFromAPI reads a route of the API into result.
func (rc *requestContext) getFromAPI(path string, result any) error {
	_, err := rc.callAPI(http.MethodGet, path, nil, result)
	return err
}

// callAPI sends a request to the API with the session's key, and the form's idempotency key and consistency token. A []byte
// body is sent as CSV, and any other as JSON. result may be nil. An error response is returned as an [api.Problem].
func (rc *requestContext) callAPI(method, path string, body, result any) (responseHeader http.Header, err error) {
	contentType := "text/csv"
	data, isCSV := body.([]byte)
	if !isCSV && body != nil {
		contentType = "application/json"
		data, err = json.Marshal(body)
		if err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(rc.Context(), method, path, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{
		"Authorization": {"Bearer " + rc.key}, "Content-Type": {contentType},
		"Idempotency-Key": {rc.PostForm.Get("idempotencyKey")}, "Consistency-Token": {rc.Form.Get("token")},
	}
	response, err := inProcessTransport{rc.API}.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		problem := &api.Problem{}
		return nil, cmp.Or[error](json.NewDecoder(response.Body).Decode(problem), problem)
	}
	if result != nil {
		err = json.NewDecoder(response.Body).Decode(result)
	}
	return response.Header, err
}
