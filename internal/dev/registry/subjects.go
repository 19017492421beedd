package registry

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// registerSchema adds a schema to a subject, or returns the version that holds it already.
func (r registry) registerSchema(req request) (any, error) {
	submitted, err := req.decodeSchema()
	if err != nil {
		return nil, err
	}
	var registered version
	err = runExclusiveTx(req.Context(), r.pool, func(s store) error {
		earlier, err := s.listVersionsBySubject(req.Context(), req.subject)
		if err != nil {
			return err
		}
		var found bool
		registered, found = submitted.findVersion(earlier)
		if found {
			return nil
		}
		incompatibilities, err := findSubjectIncompatibilities(req, s, submitted, earlier)
		if err != nil {
			return err
		}
		if len(incompatibilities) > 0 {
			return newAPIError(codeIncompatible, "Schema being registered is incompatible with an earlier schema for subject %q: %s",
				req.subject, strings.Join(incompatibilities, "; "))
		}
		registered = version{Subject: req.subject, Version: len(earlier) + 1, Schema: submitted.text}
		registered.ID, err = s.addVersion(req.Context(), req.subject, registered.Version, submitted, r.sequentialIDs)
		return err
	})
	return registered, err
}

func (r registry) lookUpSchema(req request) (any, error) {
	submitted, err := req.decodeSchema()
	if err != nil {
		return nil, err
	}
	versions, err := r.loadSubjectVersions(req)
	if err != nil {
		return nil, err
	}
	if registered, found := submitted.findVersion(versions); found {
		return registered, nil
	}
	return nil, newAPIError(codeNoSchema, "Schema not found")
}

// checkCompatibility compares a schema with the version in the path, or else with those that registering it would.
func (r registry) checkCompatibility(req request) (any, error) {
	submitted, err := req.decodeSchema()
	if err != nil {
		return nil, err
	}
	earlier, err := r.store.listVersionsBySubject(req.Context(), req.subject)
	if err != nil {
		return nil, err
	}
	// Any schema is compatible with an empty subject, so "latest" is not an error there.
	if name := req.PathValue("version"); name != "" && (len(earlier) > 0 || !isLatest(name)) {
		chosen, err := selectVersion(earlier, name)
		if err != nil {
			return nil, err
		}
		earlier = []version{chosen}
	}
	incompatibilities, err := findSubjectIncompatibilities(req, r.store, submitted, earlier)
	if err != nil {
		return nil, err
	}
	reply := map[string]any{"is_compatible": len(incompatibilities) == 0}
	if req.getBoolParameter("verbose") {
		reply["messages"] = incompatibilities
	}
	return reply, nil
}

func findSubjectIncompatibilities(req request, s store, submitted schema, earlier []version) ([]string, error) {
	name, _, err := s.loadLevel(req.Context(), req.subject)
	if err != nil {
		return nil, err
	}
	return levels[name].findIncompatibilities(submitted, earlier)
}

func (r registry) listVersions(req request) (any, error) {
	versions, err := r.loadSubjectVersions(req)
	numbers := make([]int, len(versions))
	for i, v := range versions {
		numbers[i] = v.Version
	}
	return numbers, err
}

func (r registry) getVersion(req request) (any, error) {
	return r.loadPathVersion(req)
}

func (r registry) getVersionText(req request) (any, error) {
	chosen, err := r.loadPathVersion(req)
	return json.RawMessage(chosen.Schema), err
}

func (r registry) loadPathVersion(req request) (version, error) {
	versions, err := r.loadSubjectVersions(req)
	if err != nil {
		return version{}, err
	}
	return selectVersion(versions, req.PathValue("version"))
}

// loadSubjectVersions returns at least one version, or an error.
func (r registry) loadSubjectVersions(req request) ([]version, error) {
	versions, err := r.store.listVersionsBySubject(req.Context(), req.subject)
	if err == nil && len(versions) == 0 {
		return nil, newAPIError(codeNoSubject, "Subject '%s' not found.", req.subject)
	}
	return versions, err
}

// selectVersion relies on versions being numbered consecutively from 1, since single versions are never deleted.
func selectVersion(versions []version, name string) (version, error) {
	if isLatest(name) {
		return versions[len(versions)-1], nil
	}
	number, err := strconv.Atoi(name)
	if err != nil || number < 1 {
		return version{}, newAPIError(codeInvalidVersion, `Invalid version %q: expected a positive number or "latest"`, name)
	}
	if number > len(versions) {
		return version{}, newAPIError(codeNoVersion, "Version %d not found.", number)
	}
	return versions[number-1], nil
}

func isLatest(name string) bool { return name == "latest" || name == "-1" }

func (r registry) listSubjects(req request) (any, error) {
	versions, err := r.listVersionsForPrefixParameter(req)
	return asSubjects(versions), err
}

func (r registry) listSchemas(req request) (any, error) {
	versions, err := r.listVersionsForPrefixParameter(req)
	if req.getBoolParameter("latestOnly") {
		slices.Reverse(versions)
		versions = slices.CompactFunc(versions, func(a, b version) bool { return a.Subject == b.Subject })
		slices.Reverse(versions)
	}
	return versions, err
}

func (r registry) listVersionsForPrefixParameter(req request) ([]version, error) {
	// Confluent's Java client asks for ":*:", which means every context. This registry has only the default one.
	prefix := strings.TrimPrefix(req.URL.Query().Get("subjectPrefix"), ":*:")
	if err := checkSubject(prefix); err != nil {
		return nil, err
	}
	return r.store.listVersionsByPrefix(req.Context(), prefix)
}

// newSchemaIDEndpoint serves one view of the versions that hold the schema in the path.
func (r registry) newSchemaIDEndpoint(view func([]version) any) endpoint {
	return func(req request) (any, error) {
		id, err := strconv.ParseInt(req.PathValue("id"), 10, 32)
		if err != nil {
			return nil, newAPIError(codeNoSchema, "Schema not found: an id is a 32-bit number")
		}
		versions, err := r.store.listVersionsByID(req.Context(), int32(id))
		if err != nil {
			return nil, err
		}
		if len(versions) == 0 {
			return nil, newAPIError(codeNoSchema, "Schema %d not found", id)
		}
		return view(versions), nil
	}
}

func asSchema(versions []version) any { return map[string]string{"schema": versions[0].Schema} }

func asText(versions []version) any { return json.RawMessage(versions[0].Schema) }

func asSubjects(versions []version) any {
	subjects := make([]string, len(versions))
	for i, v := range versions {
		subjects[i] = v.Subject
	}
	return slices.Compact(subjects)
}

func asSubjectVersions(versions []version) any {
	subjectVersions := make([]map[string]any, len(versions))
	for i, v := range versions {
		subjectVersions[i] = map[string]any{"subject": v.Subject, "version": v.Version}
	}
	return subjectVersions
}
