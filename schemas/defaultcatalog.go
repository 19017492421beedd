package schemas

import "embed"

//go:generate go run ../internal/asyncapi asyncapi.yaml
//go:generate go run ./internal/digests

// OutfitGuru's event topics. Each is keyed by user id.
const (
	WardrobeTopic    Topic = "wardrobe"
	WearsTopic       Topic = "wears"
	FeedbackTopic    Topic = "feedback"
	ProfilesTopic    Topic = "profiles"
	PreferencesTopic Topic = "preferences"
	GapsTopic        Topic = "gaps"
)

// DefaultCatalog holds OutfitGuru's own event types.
var DefaultCatalog = MustNewCatalog(Files,
	Define[ClothingItemAdded](WardrobeTopic),
	Define[ClothingItemUpdated](WardrobeTopic),
	Define[ClothingItemRetired](WardrobeTopic),
	Define[OutfitWorn](WearsTopic),
	Define[WearRetracted](WearsTopic),
	Define[FeedbackSubmitted](FeedbackTopic),
	Define[FeedbackWithdrawn](FeedbackTopic),
	Define[ProfileUpdated](ProfilesTopic),
	Define[OccasionPlanned](ProfilesTopic),
	Define[PlanCancelled](ProfilesTopic),
	Define[GapDismissalChanged](ProfilesTopic),
	Define[PreferenceChanged](PreferencesTopic),
	Define[WardrobeGapOpened](GapsTopic),
	Define[WardrobeGapUpdated](GapsTopic),
	Define[WardrobeGapResolved](GapsTopic),
	Define[WardrobeGapDismissed](GapsTopic),
	DefineBroadcast[UserErased](),
)

// Files holds the schemas of [DefaultCatalog], as avro/NAME.vVERSION.avsc.
//
//go:embed avro/*.avsc
var Files embed.FS

// Released lists the SHA-256 digest of each of [Files] in sha256sum's format, so that a change to one is detected.
//
//go:embed released.sha256
var Released string
