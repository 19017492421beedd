// Package check enforces the rules of schema evolution: each version is valid in two Avro libraries and reads the data
// of every other version, and a released file never changes.
package check

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/linkedin/goavro/v2"
	"github.com/twmb/avro"

	"github.com/outfitguru/outfitguru/schemas"
)

// Problem is a violation of one rule.
type Problem struct {
	// Schema is a file name or a registry subject.
	Schema string `json:"schema"`
	// Field is the path of the incompatible field, or empty.
	Field  string `json:"field,omitempty"`
	Reason string `json:"reason"`
}

// Files maps the name of each schema file to its text.
type Files map[string]string

// ReadFiles reads the .avsc files at the top level of directory.
func ReadFiles(directory fs.FS) (Files, error) {
	entries, err := fs.ReadDir(directory, ".")
	files := Files{}
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".avsc") {
			text, readErr := fs.ReadFile(directory, name)
			files[name], err = string(text), errors.Join(err, readErr)
		}
	}
	if err == nil && len(files) == 0 {
		err = errors.New("the directory has no .avsc files")
	}
	return files, err
}

// ReadEmbeddedFiles returns the schemas of this release.
func ReadEmbeddedFiles() Files {
	directory, _ := fs.Sub(schemas.Files, "avro")
	files, _ := ReadFiles(directory) // embedded files cannot fail to read
	return files
}

// CheckDigests compares the files with the digests of the released ones. list is in sha256sum's format.
func (f Files) CheckDigests(list string) (problems []Problem) {
	unlisted := maps.Clone(f)
	for line := range strings.Lines(list) {
		digest, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		if text, found := f[name]; !found {
			problems = append(problems, Problem{Schema: name, Reason: "the released file is missing: stored events still need it"})
		} else if computeDigest(text) != digest {
			problems = append(problems, newChangedProblem(name))
		}
		delete(unlisted, name)
	}
	for _, name := range unlisted.listNames() {
		problems = append(problems, Problem{Schema: name, Reason: fmt.Sprintf("to release it, run `make generate`, or add the line %q to schemas/released.sha256", computeDigest(f[name])+"  "+name)})
	}
	return problems
}

// CheckEvolution validates each file, and compares it with its earlier versions, which it looks up in f and then in released.
func (f Files) CheckEvolution(released Files) (problems []Problem) {
	known := Files{}
	maps.Copy(known, released)
	maps.Copy(known, f)
	for _, name := range f.listNames() {
		typeName, version, err := f.validateFile(name)
		if err != nil {
			problems = append(problems, Problem{Schema: name, Reason: err.Error()})
			continue
		}
		if original, found := released[name]; found && original != f[name] {
			problems = append(append(problems, newChangedProblem(name)), f.compareFile(name, original, "its released form")...)
		}
		for earlier := 1; earlier < version; earlier++ {
			other := fmt.Sprintf("%s.v%d.avsc", typeName, earlier)
			text, found := known[other]
			if !found {
				problems = append(problems, Problem{Schema: name, Reason: "the earlier version " + other + " is missing"})
				break
			}
			problems = append(problems, f.compareFile(name, text, other)...)
		}
	}
	return problems
}

// compareVersions compares each version of typeName with the schema in text, which the problems refer to as label.
func (f Files) compareVersions(typeName, text, label string) (problems []Problem) {
	for _, name := range f.listNames() {
		if strings.HasPrefix(name, typeName+".") {
			problems = append(problems, f.compareFile(name, text, label)...)
		}
	}
	return problems
}

var fileNamePattern = regexp.MustCompile(`^(\w+)\.v([1-9]\d{0,3})\.avsc$`)

func (f Files) validateFile(name string) (typeName string, version int, err error) {
	match := fileNamePattern.FindStringSubmatch(name)
	if match == nil {
		return "", 0, errors.New("the file name must be RECORD.vVERSION.avsc, such as OutfitWorn.v2.avsc")
	}
	typeName = match[1]
	version, _ = strconv.Atoi(match[2])
	schema, err := avro.Parse(f[name])
	if err != nil {
		return "", 0, err
	}
	if _, err := goavro.NewCodec(f[name]); err != nil {
		return "", 0, fmt.Errorf("goavro rejects the schema: %w", err)
	}
	root := schema.Root()
	if root.Name != typeName {
		return "", 0, fmt.Errorf("the record is named %q, expected %q", root.Name, typeName)
	}
	return typeName, version, nil
}

// compareFile checks that each of two schemas reads the other's data.
func (f Files) compareFile(name, text, label string) (problems []Problem) {
	schema, parseErr := avro.Parse(f[name])
	otherSchema, otherParseErr := avro.Parse(text)
	if err := errors.Join(parseErr, otherParseErr); err != nil {
		return []Problem{{Schema: name, Reason: fmt.Sprintf("it cannot be compared with %s: %v", label, err)}}
	}
	addProblem := func(summary string, err error) {
		if detail, ok := errors.AsType[*avro.CompatibilityError](err); ok {
			problems = append(problems, Problem{name, detail.Path, summary + ": " + detail.Detail})
		} else if err != nil {
			problems = append(problems, Problem{Schema: name, Reason: summary + ": " + err.Error()})
		}
	}
	addProblem("it cannot read the data of "+label, avro.CheckCompatibility(otherSchema, schema))
	addProblem(label+" cannot read its data", avro.CheckCompatibility(schema, otherSchema))

	// Avro lets a logical type change, which would read microseconds as milliseconds.
	currentTypes, otherTypes := logicalTypes{}, logicalTypes{}
	currentTypes.addNode("", schema.Root())
	otherTypes.addNode("", otherSchema.Root())
	for _, path := range slices.Sorted(maps.Keys(currentTypes)) {
		if otherType, shared := otherTypes[path]; shared && otherType != currentTypes[path] {
			problems = append(problems, Problem{name, path, fmt.Sprintf("its logical type is %q, and %q in %s", currentTypes[path], otherType, label)})
		}
	}
	return problems
}

// logicalTypes maps the path of each field to its logical type, if it has one.
type logicalTypes map[string]string

func (l logicalTypes) addNode(path string, node *avro.SchemaNode) {
	if node == nil {
		return
	}
	l[path] += node.LogicalType
	l.addNode(path, node.Items)
	l.addNode(path, node.Values)
	for _, branch := range node.Branches {
		l.addNode(path, &branch)
	}
	for _, field := range node.Fields {
		l.addNode(strings.TrimPrefix(path+"."+field.Name, "."), &field.Type)
	}
}

func (f Files) listNames() []string { return slices.Sorted(maps.Keys(f)) }

func computeDigest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func newChangedProblem(name string) Problem {
	return Problem{Schema: name, Reason: "the file has changed since its release: revert it, and make the change in a new version"}
}
