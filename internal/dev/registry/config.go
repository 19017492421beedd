package registry

import (
	"maps"
	"slices"
	"strings"
)

func (r registry) getLevel(req request) (any, error) {
	name, isOverride, err := r.store.loadLevel(req.Context(), req.subject)
	if err == nil && !isOverride && !req.getBoolParameter("defaultToGlobal") {
		return nil, newAPIError(codeNoSubjectLevel, "Subject '%s' does not have subject-level compatibility configured", req.subject)
	}
	return map[string]string{"compatibilityLevel": name}, err
}

func (r registry) setLevel(req request) (any, error) {
	var body struct{ Compatibility string }
	if err := req.decodeBody(&body); err != nil {
		return nil, err
	}
	name := strings.ToUpper(body.Compatibility)
	if _, known := levels[name]; !known {
		return nil, newAPIError(codeInvalidLevel, "Invalid compatibility level. Valid values are %s",
			strings.Join(slices.Sorted(maps.Keys(levels)), ", "))
	}
	return map[string]string{"compatibility": name}, r.store.setLevel(req.Context(), req.subject, name)
}

// clearLevel answers with the level that it removed.
func (r registry) clearLevel(req request) (any, error) {
	name, isOverride, err := r.store.loadLevel(req.Context(), req.subject)
	if err != nil {
		return nil, err
	}
	if !isOverride {
		return nil, newAPIError(codeNoSubject, "Subject '%s' not found.", req.subject)
	}
	return map[string]string{"compatibilityLevel": name}, r.store.clearLevel(req.Context(), req.subject)
}
