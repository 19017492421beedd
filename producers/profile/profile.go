// Package profile owns users' profiles (location, likes and dislikes), planned occasions and gap dismissals.
package profile

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // a minimal image has no zone files

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/outfitguru/outfitguru/internal/apierror"
	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
	"github.com/outfitguru/outfitguru/internal/module"
	"github.com/outfitguru/outfitguru/internal/postgres"
	"github.com/outfitguru/outfitguru/internal/text"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/schemas"
)

//go:embed migrations
var migrations embed.FS

var profiles = &producers.Table[schemas.Profile]{
	Name:            "profile.profiles",
	IsReplacedWhole: true,
	BuildEvent: func(profile schemas.Profile, _ int64) schemas.Event {
		return &schemas.ProfileUpdated{ProfileEvent: schemas.ProfileEvent{Profile: profile}}
	},
}

// Module describes the profile's tables.
var Module = producers.WriteModule{
	Module: module.Module{
		Name: "profile", Migrations: migrations, Tables: []string{profiles.Name, plans.Name, dismissals.Name},
		Topics: []schemas.Topic{schemas.ProfilesTopic},
		Snapshot: func(ctx context.Context, db postgres.Pipeline, userIDs []string, visit module.SnapshotVisitor) error {
			if err := profiles.Snapshot(ctx, db, userIDs, visit); err != nil {
				return err
			}
			if err := plans.Snapshot(ctx, db, userIDs, visit); err != nil {
				return err
			}
			return dismissals.Snapshot(ctx, db, userIDs, visit)
		},
	},
	Restorers: producers.Restorers{ProfileRestorer, PlanRestorer, DismissalRestorer},
}

// ProfileDraft is a whole profile. Omitted fields are cleared.
type ProfileDraft struct {
	Location       *schemas.Location `json:"location,omitempty" doc:"Where to look up the weather"`
	TimeZone       string            `json:"timeZone,omitempty" maxLength:"64" example:"Europe/Lisbon" doc:"An IANA name; UTC if left out"`
	UsualOccasions []string          `json:"usualOccasions,omitempty" maxItems:"50" doc:"The most usual first"`
	Likes          []string          `json:"likes,omitempty" maxItems:"500" doc:"Item ids, colours and types"`
	Dislikes       []string          `json:"dislikes,omitempty" maxItems:"500" doc:"Item ids, colours and types"`
	// Version lets a profile that was read be sent back as it is.
	Version int64 `json:"version,omitempty" doc:"Ignored: If-Match guards an update"`
}

// UserProfile is a profile as the API returns it.
type UserProfile struct {
	schemas.Profile
	producers.Versioned
}

// Zone returns the user's time zone.
func (p UserProfile) Zone() *time.Location {
	if zone, err := time.LoadLocation(p.TimeZone); err == nil {
		return zone
	}
	return time.UTC
}

// SetProfile replaces a profile that is at one of expectedVersions.
func SetProfile(tx *producers.TxContext, draft ProfileDraft, expectedVersions []int64) (UserProfile, error) {
	profile, err := newProfile(draft)
	if err != nil {
		return UserProfile{}, err
	}
	row, _ := profiles.Get(tx, schemas.DeriveID("profile", tx.UserID))
	if err := row.CheckVersion(expectedVersions); err != nil {
		return UserProfile{}, err
	}
	if !reflect.DeepEqual(row.State, profile) {
		row.State = profile
		profiles.Save(tx, &row)
	}
	return UserProfile{row.State, row.Versioned()}, nil
}

func newProfile(draft ProfileDraft) (schemas.Profile, error) {
	profile := schemas.Profile{Location: draft.Location, TimeZone: cmp.Or(draft.TimeZone, "UTC")}
	if _, err := time.LoadLocation(profile.TimeZone); err != nil || profile.TimeZone == "Local" {
		return profile, apierror.Invalid("timeZone", "must be an IANA name such as Europe/Lisbon")
	}
	var errs [3]error
	profile.UsualOccasions, errs[0] = normalizeDistinct("usualOccasions", draft.UsualOccasions, func(field, name string) (string, error) {
		return name, occasion.CheckName(field, name)
	})
	profile.Likes, errs[1] = normalizeDistinct("likes", draft.Likes, normalizeSubject)
	profile.Dislikes, errs[2] = normalizeDistinct("dislikes", draft.Dislikes, func(field, word string) (string, error) {
		subject, err := normalizeSubject(field, word)
		if err == nil && slices.Contains(profile.Likes, subject) {
			return "", apierror.Invalid(field, "is in likes too")
		}
		return subject, err
	})
	return profile, cmp.Or(errs[:]...)
}

// normalizeDistinct returns the normalized words in order, without duplicates.
func normalizeDistinct(field string, words []string, normalize func(field, word string) (string, error)) ([]string, error) {
	distinctWords := []string{}
	for index, word := range words {
		word, err := normalize(fmt.Sprintf("%s[%d]", field, index), word)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(distinctWords, word) {
			distinctWords = append(distinctWords, word)
		}
	}
	return distinctWords, nil
}

// normalizeSubject returns the canonical spelling of a like or a dislike, which preferences use as their key.
func normalizeSubject(field, word string) (string, error) {
	if id, err := schemas.ParseID(word); err == nil {
		return id.String(), nil
	}
	key := garment.NormalizeWord(word)
	if garmentType, isKnown := garment.FindType(key); isKnown {
		return garmentType.Name, nil
	}
	if color, isKnown := garment.FindColor(strings.TrimSuffix(key, "s")); isKnown {
		return color.Name, nil
	}
	first, rest, _ := strings.Cut(key, "_")
	_, isColor := garment.FindColor(first)
	_, isType := garment.FindType(rest)
	switch {
	case garment.IsSlotName(key):
		return "", apierror.Invalid(field, "names a whole slot: name types from /v1/vocabulary, such as heels or tank, or item ids")
	case isColor && first != "denim" && (isType || garment.IsSlotName(rest)): // a denim jacket is a valid custom type
		return "", apierror.Invalid(field, "describes an item: give its id, or the colour or the type alone")
	}
	return key, cmp.Or(text.CheckString(field, word, 60), text.CheckRequired(field, key, 60))
}

// Reader reads the current state of profiles and plans.
type Reader struct{ Pool *pgxpool.Pool }

// Get returns a user's profile. One that was never set is empty.
func (r Reader) Get(ctx context.Context, userID string) (UserProfile, error) {
	rows, err := profiles.Select(ctx, r.Pool, userID, "")
	if len(rows) == 0 {
		empty, _ := newProfile(ProfileDraft{})
		return UserProfile{Profile: empty}, err
	}
	return UserProfile{rows[0].State, rows[0].Versioned()}, nil
}
