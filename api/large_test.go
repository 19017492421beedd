package api_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/producers/wardrobe"
	"github.com/outfitguru/outfitguru/schemas"
)

// importLargeItems gives ann items with 8 KB of metadata, and returns the file and the items' ids.
func importLargeItems(t *testing.T, d direct, itemCount int) (file string, ids []schemas.ID) {
	lines := []string{"id,name,type,notes"}
	for range itemCount {
		ids = append(ids, schemas.NewID())
		lines = append(lines, fmt.Sprintf("%s,Shirt,t_shirt,%s", ids[len(ids)-1], strings.Repeat("x", 8000)))
	}
	file = strings.Join(lines, "\n")
	expectStatus(t, d.send(post, "ann/wardrobe/imports", "import", file), http.StatusOK)
	return file, ids
}

func encodeJSON(t *testing.T, value any) string {
	data, err := json.Marshal(value)
	testutil.RequireNoError(t, err)
	return string(data)
}

func getLargestStoredResponseBytes(t *testing.T, d direct) int {
	return testutil.QueryValue[int](t, d.Pool, `select max(octet_length(body)) from writes.replies`)
}

func TestLargeWash_StoresASummaryAndReplaysTheFirstReply(t *testing.T) {
	t.Parallel()
	for _, itemCount := range []int{20, 300} { // in a shared batch at first, and in a dedicated transaction
		d := newDirect(t)
		_, ids := importLargeItems(t, d, itemCount)
		wear := encodeJSON(t, map[string]any{"itemIds": ids[:20], "occasion": "office"})
		expectStatus(t, d.send(post, "ann/wears", "first wear", wear), http.StatusCreated)
		wash := encodeJSON(t, map[string]any{"itemIds": ids})
		first := d.send(post, "ann/wardrobe/laundry", "wash", wash)
		expectStatus(t, first, http.StatusOK)
		expectStatus(t, d.send(post, "ann/wears", "second wear", wear), http.StatusCreated)
		expectStatus(t, d.send(remove, fmt.Sprint("ann", items, "/", ids[0]), "", ""), http.StatusNoContent)

		retry := d.send(post, "ann/wardrobe/laundry", "wash", wash)
		if !bytes.Equal(retry.Body, first.Body) || retry.Header.Get("Idempotent-Replayed") != "true" || retry.Header.Get("Event-Id") != first.Header.Get("Event-Id") {
			t.Errorf("the retry got %d %v %.300s, and the first request %v %.300s", retry.Status, retry.Header, retry.Body, first.Header, first.Body)
		}
		if storedBytes := getLargestStoredResponseBytes(t, d); len(first.Body) < 8000*itemCount || storedBytes > 200*itemCount {
			t.Errorf("a reply of %d bytes is stored in %d", len(first.Body), storedBytes)
		}
		expectStatus(t, d.send(post, "ann"+items, "wash", hat), http.StatusUnprocessableEntity)
	}
}

func TestLargePages_EndEarlyAndListEveryItemOnce(t *testing.T) {
	t.Parallel()
	d := newDirect(t)
	file, ids := importLargeItems(t, d, 300)
	listed, listedCount := map[schemas.ID]bool{}, 0
	for cursor := new(""); cursor != nil; {
		var page api.Page[wardrobe.WardrobeItem]
		reply := d.send(get, "ann"+items+"?limit=500&cursor="+*cursor, "", "")
		testutil.RequireNoError(t, reply.Decode(&page))
		if len(reply.Body) > 1100<<10 {
			t.Errorf("a page has %d bytes", len(reply.Body))
		}
		for _, item := range page.Items {
			listed[item.ID] = true
		}
		cursor, listedCount = page.NextCursor, listedCount+len(page.Items)
	}
	if len(listed) != len(ids) || listedCount != len(ids) {
		t.Errorf("the pages list %d items, %d of them distinct, expected %d", listedCount, len(listed), len(ids))
	}
	var report api.ImportReport
	testutil.RequireNoError(t, d.send(post, "ann/wardrobe/imports", "again", file).Decode(&report))
	if report.Existing != len(ids) {
		t.Errorf("a second import found %d existing items, expected %d", report.Existing, len(ids))
	}
}

func TestImport_RefusesAFileThatExpandsPastTheLimit(t *testing.T) {
	t.Parallel()
	d := newDirect(t)
	header := "name,type"
	for index := range 75 {
		header += fmt.Sprintf(",%s%d", strings.Repeat("h", 95), index)
	}
	file := header + "\n" + strings.Repeat("Cap,hat"+strings.Repeat(",x", 75)+"\n", 4500)
	reply := d.send(post, "ann/wardrobe/imports?dryRun=true", "", file)
	if reply.Status != http.StatusRequestEntityTooLarge || !bytes.Contains(reply.Body, []byte("exceed 32 MiB")) {
		t.Errorf("got %d %.300s", reply.Status, reply.Body)
	}
}

func TestImport_StoresASummaryOfManyRejections(t *testing.T) {
	t.Parallel()
	d := newDirect(t)
	file := "name,type,brand\nCap,hat,Corvo\n" + strings.Repeat("x,,\n", 1000)
	first, retry := d.send(post, "ann/wardrobe/imports", "key", file), d.send(post, "ann/wardrobe/imports", "key", file)
	if !bytes.Equal(first.Body, retry.Body) || len(first.Body) < 100_000 || !bytes.Contains(first.Body, []byte(`"imported":1,`)) {
		t.Errorf("the retry got %.200s, and the first request %.200s", retry.Body, first.Body)
	}
	if storedBytes := getLargestStoredResponseBytes(t, d); storedBytes > 1000 {
		t.Errorf("a reply of %d bytes is stored in %d", len(first.Body), storedBytes)
	}
}
