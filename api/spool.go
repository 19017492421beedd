package api

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/outfitguru/outfitguru/internal/admission"
)

// A client to which a spool streams must read streamChunkBytes in each stallTimeout, and everything in streamTimeout.
const (
	streamChunkBytes = 64 << 10
	stallTimeout     = 10 * time.Second
	streamTimeout    = 2 * time.Minute
)

// spool buffers a large response in an unlinked temporary file, so that its transaction and memory are released
// whether or not the client reads it. If there is no disk space, it streams to the client instead.
type spool struct {
	call   huma.Context
	status int
	lease  admission.Lease
	// file is nil if none could be created, and after streaming has begun.
	file      *os.File
	byteCount int64
	// streamDeadline is zero until streaming begins.
	streamDeadline time.Time
}

// spoolBody responds with the output of write. If write fails, the client gets an error response or, once streaming
// has begun, a broken connection, so a truncated body never appears complete.
func (s *server) spoolBody(call huma.Context, status int, write func(io.Writer) error) {
	t := getTicket(call.Context())
	body := &spool{call: call, status: status, lease: t.spools.NewLease(t.caller), file: createUnlinkedFile()}
	t.spool = body
	err := write(body)
	switch {
	case err == nil && !body.isStreaming():
		call.SetHeader("Content-Length", strconv.FormatInt(body.byteCount, 10))
		call.SetStatus(status)
	case err != nil && !body.isStreaming():
		body.close()
		t.releaseWork()
		s.writeProblem(call, err)
	case err != nil:
		s.Logger.WarnContext(call.Context(), "the response was truncated", "correlationId", getOrigin(call.Context()).CorrelationID, "error", err)
		body.setWriteDeadline(time.Now())
	}
}

// streamJSON writes what encoding/json would, without holding all of it in memory.
func streamJSON(to io.Writer, value any) error {
	buffered := bufio.NewWriterSize(to, streamChunkBytes)
	if err := json.MarshalWrite(buffered, value, jsonv1.DefaultOptionsV1()); err != nil {
		return err
	}
	return buffered.Flush()
}

func createUnlinkedFile() *os.File {
	file, err := os.CreateTemp("", "outfitguru-response-")
	if err != nil {
		return nil
	}
	_ = os.Remove(file.Name())
	return file
}

func (s *spool) isStreaming() bool { return !s.streamDeadline.IsZero() }

func (s *spool) Write(data []byte) (int, error) {
	if s.file != nil {
		err := s.lease.Grow(int64(len(data)))
		if errors.Is(err, admission.ErrShareExceeded) {
			return 0, err
		} else if err == nil {
			_, err = s.file.Write(data)
		}
		if err == nil {
			s.byteCount += int64(len(data))
			return len(data), nil
		}
	}
	if !s.isStreaming() {
		s.streamDeadline = time.Now().Add(streamTimeout)
		s.call.SetStatus(s.status)
		if err := s.sendFile(); err != nil {
			return 0, err
		}
	}
	return clientWriter{s}.Write(data)
}

// sendFile sends what the file holds, and closes it.
func (s *spool) sendFile() error {
	defer s.close()
	if s.file == nil {
		return nil
	}
	_, err := io.Copy(clientWriter{s}, io.NewSectionReader(s.file, 0, s.byteCount))
	return err
}

func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close()
		s.file = nil
	}
	s.lease.Release()
}

func (s *spool) setWriteDeadline(deadline time.Time) {
	_, writer := humachi.Unwrap(s.call)
	_ = http.NewResponseController(writer).SetWriteDeadline(deadline)
}

// clientWriter writes to a spool's client, with the stall timeout while the spool streams.
type clientWriter struct{ spool *spool }

func (w clientWriter) Write(data []byte) (int, error) {
	for chunk := range slices.Chunk(data, streamChunkBytes) {
		if w.spool.isStreaming() {
			w.spool.setWriteDeadline(time.Now().Add(min(stallTimeout, time.Until(w.spool.streamDeadline))))
		}
		if _, err := w.spool.call.BodyWriter().Write(chunk); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}
