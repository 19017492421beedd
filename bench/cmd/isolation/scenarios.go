package main

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
)

// scenario is a request that clientCount clients repeat.
type scenario struct {
	name            string
	clientCount     int
	send            func(*heavyCaller, context.Context) (status int, err error)
	pausedProcessor string
}

const largeItemsPath = "/v1/users/" + largeItemsUser

var scenarios = []scenario{
	{name: "A dry-run import of 20,000 rows with 75 long headings", clientCount: 1, send: (*heavyCaller).sendImport},
	{name: "50 washes of 1,000 items of 8 KB", clientCount: 50, send: (*heavyCaller).sendWash},
	{name: "150 reads of a 4 MB page", clientCount: 150, send: (*heavyCaller).readLargePage},
	{name: "512 token waits on a paused processor", clientCount: 512, send: (*heavyCaller).readWithToken, pausedProcessor: "history"},
	{name: "64 unfinished bodies of 1 MiB", clientCount: 64, send: (*heavyCaller).sendUnfinishedBody},
	{name: "2 unread exports", clientCount: 2, send: (*heavyCaller).leaveExportUnread},
	{name: "A rebuild of 1,500 large wears", clientCount: 1, send: (*heavyCaller).rebuildHistory},
}

func (h *heavyCaller) sendImport(ctx context.Context) (int, error) {
	return sendRequest(ctx, h.API, http.MethodPost, "/v1/users/importer/wardrobe/imports?dryRun=true", h.ImportBody, http.Header{"Content-Type": {"text/csv"}})
}

func (h *heavyCaller) sendWash(ctx context.Context) (int, error) {
	return sendRequest(ctx, h.API, http.MethodPost, largeItemsPath+"/wardrobe/laundry", h.WashBody, nil)
}

func (h *heavyCaller) readLargePage(ctx context.Context) (int, error) {
	return sendRequest(ctx, h.API, http.MethodGet, largeItemsPath+"/wardrobe/items?limit=500", nil, nil)
}

func (h *heavyCaller) readWithToken(ctx context.Context) (int, error) {
	return sendRequest(ctx, h.API, http.MethodGet, "/v1/users/"+largeWearsUser+"/history?limit=1", nil, http.Header{"Consistency-Token": {h.Token}})
}

func (h *heavyCaller) rebuildHistory(ctx context.Context) (int, error) {
	return http.StatusOK, h.runAction(ctx, "/processors/history/rebuild", fields{"userId": largeWearsUser})
}

func (h *heavyCaller) sendUnfinishedBody(ctx context.Context) (int, error) {
	const length = 1 << 20
	return h.holdConnection(ctx, "/wardrobe/items?limit=1", length, strings.Repeat(" ", length-1))
}

func (h *heavyCaller) leaveExportUnread(ctx context.Context) (int, error) {
	return h.holdConnection(ctx, "/export", 0, "")
}

// holdConnection sends a GET and reads only the response's header. Unless that is a refusal, it keeps the connection until ctx ends.
func (h *heavyCaller) holdConnection(ctx context.Context, path string, contentLength int, body string) (int, error) {
	address := strings.TrimPrefix(h.API.URL, "http://")
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	// With the default size, the kernel's buffers could take a whole export.
	if err := conn.(*net.TCPConn).SetReadBuffer(4096); err != nil {
		return 0, err
	}
	// A write fails if the API has already refused the request, and the response then says so.
	_, _ = fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s",
		largeItemsPath+path, address, h.API.Key, contentLength, body)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil) //nolint:bodyclose // Close would read the body
	if err != nil {
		return 0, err
	}
	if response.StatusCode == http.StatusOK {
		<-ctx.Done()
	}
	return response.StatusCode, nil
}
