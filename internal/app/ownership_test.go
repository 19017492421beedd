package app_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/outfitguru/outfitguru/internal/testutil"
)

// One package holds the SQL of each Postgres schema: the one whose migrations create it. Others call its functions.
func TestTableOwnership_OnlyTheOwnerNamesATable(t *testing.T) {
	t.Parallel()
	repository := os.DirFS("../..")
	owners := readTableOwners(t, repository)
	if owner := owners["outbox.events"]; owner != "producers/outbox" {
		t.Fatalf("the owner of outbox.events is %q, expected producers/outbox", owner)
	}
	for _, violation := range findOwnershipViolations(t, repository, owners) {
		t.Error(violation)
	}
}

func TestTableOwnership_ReportsViolations(t *testing.T) {
	t.Parallel()
	repository := fstest.MapFS{
		"shop/migrations/001.sql": {Data: []byte("create schema shop;\ncreate table shop.orders (id serial);")},
		"shop/shop.go":            {Data: []byte("package shop; const query = `select from shop.orders`")},
		"shop/shoptest/setup.go":  {Data: []byte("package shoptest; const query = `select from shop.orders`")},
		"shop/report/report.go":   {Data: []byte("package report; const query = `select from SHOP.\"orders\"`")},
		"web/web.go":              {Data: []byte("package web // shop.orders\nconst host, sequence = \"shop.example\", \"shop.orders_id_seq\"")},
		"web/web_test.go":         {Data: []byte("package web; const query = `select from shop.orders`")},
	}
	expected := []string{
		"shop/report/report.go:1 names shop.orders: move the statement to a function in shop",
		"web/web.go:2 names shop.orders: move the statement to a function in shop",
	}
	if actual := findOwnershipViolations(t, repository, readTableOwners(t, repository)); !slices.Equal(actual, expected) {
		t.Errorf("violations = %q, expected %q", actual, expected)
	}
}

var (
	createdSchemaPattern = regexp.MustCompile(`create\s+schema\s+(?:if\s+not\s+exists\s+)?(\w+)`)
	createdObjectPattern = regexp.MustCompile(`create\s+(?:\w+\s+)*?(?:table|view|sequence|function)\s+(?:if\s+not\s+exists\s+)?(\w+)\.(\w+)`)
	// qualifiedNamePattern matches schema.table, also when quoted or escaped, and within the name of the table's sequence.
	qualifiedNamePattern = regexp.MustCompile(`(\w+)"?\\*\."?(\w+?)(?:_id_seq)?\b`)
)

// inspectsDatabaseIndependently reports whether a directory holds test support, which must not rely on the code that it checks.
func inspectsDatabaseIndependently(directory string) bool {
	return directory == "faults" || directory == "bench" || directory == "internal/testutil" || strings.HasSuffix(directory, "test")
}

func forEachSourceFile(t *testing.T, repository fs.FS, suffix string, visit func(filePath string, content []byte)) {
	t.Helper()
	testutil.RequireNoError(t, fs.WalkDir(repository, ".", func(filePath string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || filePath == ".":
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".") || inspectsDatabaseIndependently(filePath)):
			return fs.SkipDir
		case entry.IsDir() || !strings.HasSuffix(filePath, suffix) || strings.HasSuffix(filePath, "_test.go"):
			return nil
		}
		content, err := fs.ReadFile(repository, filePath)
		if err == nil {
			visit(filePath, content)
		}
		return err
	}))
}

// readTableOwners maps each table, view, sequence and function, as "schema.name", to the directory of the package that creates its schema.
func readTableOwners(t *testing.T, repository fs.FS) map[string]string {
	schemaOwners, objectSchemas := map[string]string{}, map[string]string{}
	forEachSourceFile(t, repository, ".sql", func(filePath string, content []byte) {
		directory, isMigration := strings.CutSuffix(path.Dir(filePath), "/migrations")
		if !isMigration {
			return
		}
		sql := strings.ToLower(string(content))
		for _, match := range createdSchemaPattern.FindAllStringSubmatch(sql, -1) {
			schemaOwners[match[1]] = directory
		}
		for _, match := range createdObjectPattern.FindAllStringSubmatch(sql, -1) {
			objectSchemas[match[1]+"."+match[2]] = match[1]
		}
	})
	owners := map[string]string{}
	for name, schema := range objectSchemas {
		owners[name] = schemaOwners[schema]
	}
	return owners
}

// findOwnershipViolations searches the string literals of each package for the names that another package owns.
func findOwnershipViolations(t *testing.T, repository fs.FS, owners map[string]string) (violations []string) {
	forEachSourceFile(t, repository, ".go", func(filePath string, content []byte) {
		fileSet := token.NewFileSet()
		file, err := parser.ParseFile(fileSet, filePath, content, parser.SkipObjectResolution)
		testutil.RequireNoError(t, err)
		for node := range ast.Preorder(file) {
			literal, isLiteral := node.(*ast.BasicLit)
			if !isLiteral || literal.Kind != token.STRING {
				continue
			}
			text, err := strconv.Unquote(literal.Value)
			testutil.RequireNoError(t, err)
			for _, match := range qualifiedNamePattern.FindAllStringSubmatch(strings.ToLower(text), -1) {
				name := match[1] + "." + match[2]
				if owner := owners[name]; owner != "" && owner != path.Dir(filePath) {
					line := fileSet.Position(literal.Pos()).Line
					violations = append(violations, fmt.Sprintf("%s:%d names %s: move the statement to a function in %s", filePath, line, name, owner))
				}
			}
		}
	})
	return violations
}
