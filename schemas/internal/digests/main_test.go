package main

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestAppendNewDigests_KeepsExistingLines(t *testing.T) {
	t.Parallel()
	const existingLine = "0000  ItemAdded.v1.avsc\n"
	directory := t.TempDir()
	err := os.CopyFS(directory, fstest.MapFS{
		"released.sha256":        {Data: []byte(existingLine)},
		"avro/ItemAdded.v1.avsc": {Data: []byte("edited")},
		"avro/Added.v1.avsc":     {Data: []byte("abc")},
	})
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if err := appendNewDigests(directory); err != nil {
			t.Fatal(err)
		}
	}
	const expected = existingLine + "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  Added.v1.avsc\n"
	actual, err := os.ReadFile(filepath.Join(directory, "released.sha256"))
	if err != nil || string(actual) != expected {
		t.Errorf("released.sha256 = %q, %v; expected %q", actual, err, expected)
	}
}
