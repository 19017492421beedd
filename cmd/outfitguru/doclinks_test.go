package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
)

var (
	distFilesPattern   = regexp.MustCompile(`(?m)^DIST_FILES := (.+)$`)
	codeBlockPattern   = regexp.MustCompile("(?ms)^```.*?^```")
	codeSpanPattern    = regexp.MustCompile("`[^`\n]+`")
	linkPattern        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingPattern     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	punctuationPattern = regexp.MustCompile(`[^\pL\pN _-]`)
)

// readArchiveFiles returns the files that `make dist` copies, by path. A Markdown page has its text without code blocks,
// and any other file is empty.
func readArchiveFiles(t *testing.T) map[string]string {
	t.Helper()
	distFiles := distFilesPattern.FindSubmatch(readRepositoryFile(t, "Makefile"))
	if distFiles == nil {
		t.Fatal("Makefile does not set DIST_FILES")
	}
	files := map[string]string{}
	for root := range strings.FieldsSeq(string(distFiles[1])) {
		testutil.RequireNoError(t, fs.WalkDir(os.DirFS("../.."), root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			files[name] = ""
			if path.Ext(name) == ".md" {
				files[name] = codeBlockPattern.ReplaceAllString(string(readRepositoryFile(t, name)), "")
			}
			return nil
		}))
	}
	return files
}

// listAnchors returns the anchors that GitHub generates for a page's headings.
func listAnchors(page string) []string {
	var anchors []string
	for _, heading := range headingPattern.FindAllStringSubmatch(page, -1) {
		words := punctuationPattern.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestDocs_RelativeLinksResolveInsideTheArchive(t *testing.T) {
	t.Parallel()
	files, linkCount := readArchiveFiles(t), 0
	for name, page := range files {
		for _, match := range linkPattern.FindAllStringSubmatch(codeSpanPattern.ReplaceAllString(page, ""), -1) {
			link := match[1]
			if strings.Contains(link, "://") {
				continue
			}
			linkCount++
			relativePath, anchor, hasAnchor := strings.Cut(link, "#")
			targetName := name
			if relativePath != "" {
				targetName = path.Join(path.Dir(name), relativePath)
			}
			target, isInArchive := files[targetName]
			if !isInArchive {
				t.Errorf("%s links to %s, but %s is not in DIST_FILES", name, link, targetName)
			} else if hasAnchor && !slices.Contains(listAnchors(target), anchor) {
				t.Errorf("%s links to %s, but %s has no heading with the anchor %q", name, link, targetName, anchor)
			}
		}
	}
	if linkCount == 0 {
		t.Errorf("found no relative link in %d files", len(files))
	}
}
