// Command digests appends the SHA-256 digest of each new avro/*.avsc file to released.sha256, both in the working
// directory. It never changes an existing line, so `outfitguru schemas check` still detects an edit to a listed file.
package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

func main() {
	if err := appendNewDigests("."); err != nil {
		log.Fatal(err)
	}
}

func appendNewDigests(directory string) error {
	listPath := filepath.Join(directory, "released.sha256")
	list, err := os.ReadFile(listPath)
	if err != nil {
		return err
	}
	paths, err := filepath.Glob(filepath.Join(directory, "avro", "*.avsc"))
	if err != nil {
		return err
	}
	for _, path := range paths {
		lineSuffix := "  " + filepath.Base(path) + "\n"
		if bytes.Contains(list, []byte(lineSuffix)) {
			continue
		}
		schema, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		list = fmt.Appendf(list, "%x%s", sha256.Sum256(schema), lineSuffix)
	}
	return os.WriteFile(listPath, list, 0o644)
}
