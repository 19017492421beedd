package api

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"

	"github.com/outfitguru/outfitguru/internal/admission"
)

// bodyChunkBytes is how far the memory of a body runs ahead of the bytes that have arrived. admission.RequestBytes covers one chunk.
const bodyChunkBytes = 16 << 10

// bufferedBody frees each chunk as it is read.
type bufferedBody struct{ net.Buffers }

func (*bufferedBody) Close() error { return nil }

// receiveBody reads a whole body, and grows the lease as it arrives, so a slow client holds only what it has sent.
func receiveBody(request *http.Request, limit int64, lease *admission.Lease) (body net.Buffers, err error) {
	chunkBytes := int64(bodyChunkBytes)
	if request.ContentLength > 0 {
		chunkBytes = min(chunkBytes, request.ContentLength+1) // the extra byte finds the end without another chunk
	}
	for byteCount := int64(0); max(byteCount, request.ContentLength) <= limit; {
		if err != nil {
			return body, convertReadError(err)
		}
		if len(body) > 0 {
			if err := lease.Grow(chunkBytes); err != nil {
				return nil, err
			}
		}
		chunk := make([]byte, 0, chunkBytes)
		for err == nil && len(chunk) < cap(chunk) {
			var readCount int
			readCount, err = request.Body.Read(chunk[len(chunk):cap(chunk)])
			chunk = chunk[:len(chunk)+readCount]
		}
		body, byteCount = append(body, chunk), byteCount+int64(len(chunk))
	}
	return nil, newProblem(http.StatusRequestEntityTooLarge, fmt.Sprintf("the body must be at most %d MiB", limit>>20))
}

func convertReadError(err error) error {
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case errors.Is(err, os.ErrDeadlineExceeded):
		return newProblem(http.StatusRequestTimeout, "the body took too long to arrive")
	default:
		return newProblem(http.StatusBadRequest, "the body is truncated, or its chunks are malformed")
	}
}

// estimateDecodedBytes returns the memory that a JSON body takes once it is copied, validated, decoded and fingerprinted.
func estimateDecodedBytes(body net.Buffers) (weight int64) {
	const copyCount, bytesPerValue = 5, 256
	for _, chunk := range body {
		weight += copyCount * int64(len(chunk))
	}
	return weight + bytesPerValue*min(countCommas(body), maxTokens)
}

// countCommas bounds the number of elements in a JSON body's arrays and objects.
func countCommas(body net.Buffers) (commaCount int64) {
	for _, chunk := range body {
		commaCount += int64(bytes.Count(chunk, []byte(",")))
	}
	return commaCount
}
