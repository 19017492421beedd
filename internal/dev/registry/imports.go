package registry

import (
	"context"
	"slices"
)

// The modes, by Confluent's names. A subject in IMPORT mode accepts only schemas with an explicit id.
const (
	modeReadWrite = "READWRITE"
	modeImport    = "IMPORT"
)

func (r registry) getMode(req request) (any, error) {
	importing, err := r.store.isImporting(req.Context(), req.subject)
	if importing {
		return map[string]string{"mode": modeImport}, err
	}
	return map[string]string{"mode": modeReadWrite}, err
}

func (r registry) setMode(req request) (any, error) {
	var body struct {
		Mode string `json:"mode"`
	}
	if err := req.decodeBody(&body); err != nil {
		return nil, err
	}
	return body, runExclusiveTx(req.Context(), r.pool, func(s store) error {
		statement := `DELETE FROM dev_registry.importing WHERE subject = $1`
		switch versions, err := s.listVersionsBySubject(req.Context(), req.subject); {
		case err != nil:
			return err
		case body.Mode == modeImport && len(versions) > 0:
			return newAPIError(codeNotPermitted, "Cannot import since found existing subjects")
		case body.Mode == modeImport:
			statement = `INSERT INTO dev_registry.importing VALUES ($1) ON CONFLICT DO NOTHING`
		case body.Mode != modeReadWrite:
			return newAPIError(codeInvalidMode, "Invalid mode. Valid values are %s and %s", modeReadWrite, modeImport)
		}
		_, err := s.db.Exec(req.Context(), statement, req.subject)
		return err
	})
}

// deleteSubject always deletes permanently, even if a soft delete was requested, and frees the ids that no other subject has.
func (r registry) deleteSubject(req request) (numbers any, err error) {
	numbers, err = r.listVersions(req)
	if err != nil {
		return nil, err
	}
	return numbers, runExclusiveTx(req.Context(), r.pool, func(s store) error {
		if _, err := s.db.Exec(req.Context(), `DELETE FROM dev_registry.versions WHERE subject = $1`, req.subject); err != nil {
			return err
		}
		_, err := s.db.Exec(req.Context(), `DELETE FROM dev_registry.schemas WHERE id NOT IN (SELECT id FROM dev_registry.versions)`)
		return err
	})
}

func (s store) isImporting(ctx context.Context, subject string) (importing bool, err error) {
	err = s.db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM dev_registry.importing WHERE subject = $1)`, subject).Scan(&importing)
	return importing, err
}

// chooseID returns the id to store a schema under: the one that an import asks for, or else the schema's own.
func (s store) chooseID(ctx context.Context, subject string, submitted schema, sequentialIDs bool) (int32, error) {
	switch importing, err := s.isImporting(ctx, subject); {
	case err != nil:
		return 0, err
	case importing != (submitted.id > 0):
		return 0, newAPIError(codeNotPermitted, "Subject %s requires an id in import mode, and accepts none otherwise", subject)
	case !importing:
		return s.addSchema(ctx, submitted.text, sequentialIDs)
	}
	existingVersions, err := s.listVersionsByID(ctx, submitted.id)
	if err != nil {
		return 0, err
	} else if slices.ContainsFunc(existingVersions, func(v version) bool { return v.Schema != submitted.text }) {
		return 0, newAPIError(codeNotPermitted, "Overwrite new schema with id %d is not permitted.", submitted.id)
	}
	_, err = s.db.Exec(ctx, `INSERT INTO dev_registry.schemas VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET schema = $2`, submitted.id, submitted.text)
	return submitted.id, err
}
