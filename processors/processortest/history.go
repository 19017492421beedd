package processortest

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/internal/domain/occasion"
	"github.com/outfitguru/outfitguru/schemas"
)

// Users are the users of the histories that [Converges] generates.
var Users = []string{"user-1", "user-2", "пользователь 3"}

// History generates at least minEventCount events, on every topic, in an order in which they could have been committed.
func History(random *rand.Rand, userIDs []string, minEventCount int) []schemas.Event {
	var events []schemas.Event
	simulators := make([]*userSimulator, len(userIDs))
	for i, userID := range userIDs {
		simulators[i] = &userSimulator{random: random, events: &events, userID: userID, versions: map[string]int64{}}
	}
	actions := []func(*userSimulator){
		(*userSimulator).addItem, (*userSimulator).addItem, (*userSimulator).changeItem, (*userSimulator).logWear, (*userSimulator).logWear, (*userSimulator).logWear, (*userSimulator).retractWear,
		(*userSimulator).changeFeedback, (*userSimulator).changeFeedback, (*userSimulator).changeFeedback, (*userSimulator).setProfile, (*userSimulator).planOccasion, (*userSimulator).dismissGap, (*userSimulator).changePreference, (*userSimulator).changeGap,
	}
	for len(events) < minEventCount {
		s := pickRandom(random, simulators)
		switch {
		case len(s.items) < 4:
			s.addItem()
		case random.IntN(minEventCount) == 0:
			s.eraseUser()
		default:
			pickRandom(random, actions)(s)
		}
	}
	return events
}

func pickRandom[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

var (
	colors     = []string{"black", "Gray", "grey", "red", "clay"}
	categories = []string{"formal_footwear", "casual_top", "smart_bottom", "rain_protection"}
	reasons    = []string{"missing", "only_disliked", "no_rain_protection"}
)

// userSimulator generates the events of one user, and holds their state since their last erasure.
type userSimulator struct {
	random     *rand.Rand
	events     *[]schemas.Event
	userID     string
	generation int64
	versions   map[string]int64
	items      []schemas.Item
	wears      []schemas.Wear
	feedback   map[schemas.ID]schemas.Feedback
}

func (s *userSimulator) newID() schemas.ID { return schemas.DeriveID(fmt.Sprint(s.random.Uint64())) }

func (s *userSimulator) sampleOneIn(n int) bool { return s.random.IntN(n) == 0 }

func (s *userSimulator) newTime() time.Time {
	return time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(s.random.IntN(500*24*60)) * time.Minute)
}

func (s *userSimulator) appendEvent(event schemas.Event, aggregateID schemas.ID) {
	key := fmt.Sprintf("%T %s", event.State(), aggregateID)
	s.versions[key]++
	*event.Meta() = schemas.Envelope{
		EventID: s.newID(), OccurredAt: s.newTime(), CorrelationID: s.newID().String(), UserID: s.userID,
		Generation: s.generation, AggregateID: aggregateID, AggregateVersion: s.versions[key],
	}
	*s.events = append(*s.events, event)
}

func (s *userSimulator) eraseUser() {
	*s = userSimulator{random: s.random, events: s.events, userID: s.userID, generation: s.generation + 1, versions: map[string]int64{}}
	s.appendEvent(&schemas.UserErased{}, s.newID())
}

func (s *userSimulator) randomizeItem(item *schemas.Item) {
	t := pickRandom(s.random, garment.Types)
	item.Name, item.Type, item.Slot, item.Clo, item.Rain = "My "+t.Name, t.Name, t.Slot, t.Clo, t.Rain
	item.Formality, item.Colors = schemas.Formality(t.Formality), []string{pickRandom(s.random, colors)}
	item.Laundry, item.Availability = pickRandom(s.random, []string{"clean", "dirty"}), pickRandom(s.random, []string{"available", "lent"})
	item.Price, item.AcquiredOn = nil, nil
	if s.sampleOneIn(2) {
		item.Price = &schemas.Money{Amount: fmt.Sprintf("%d.90", s.random.IntN(200)), Currency: pickRandom(s.random, []string{"EUR", "USD"})}
		item.AcquiredOn = new(s.newTime().Format(time.DateOnly))
	}
}

func (s *userSimulator) addItem() {
	item := schemas.Item{ID: s.newID(), AddedAt: s.newTime()}
	s.randomizeItem(&item)
	s.items = append(s.items, item)
	s.appendEvent(&schemas.ClothingItemAdded{ItemEvent: schemas.ItemEvent{Item: item}}, item.ID)
}

func (s *userSimulator) changeItem() {
	item := &s.items[s.random.IntN(len(s.items))]
	switch {
	case item.RetiredAt != nil:
	case s.sampleOneIn(2):
		item.RetiredAt = new(s.newTime())
		s.appendEvent(&schemas.ClothingItemRetired{ItemEvent: schemas.ItemEvent{Item: *item}}, item.ID)
	default:
		s.randomizeItem(item)
		s.appendEvent(&schemas.ClothingItemUpdated{ItemEvent: schemas.ItemEvent{Item: *item}}, item.ID)
	}
}

func (s *userSimulator) logWear() {
	wear := schemas.Wear{ID: s.newID(), WornAt: s.newTime(), Occasion: pickRandom(s.random, occasion.All).Name}
	for _, i := range s.random.Perm(len(s.items))[:1+s.random.IntN(4)] {
		item := s.items[i]
		wear.Items = append(wear.Items, schemas.WornItem{ID: item.ID, Name: item.Name, Type: item.Type, Slot: item.Slot, Colors: item.Colors})
	}
	if s.sampleOneIn(2) {
		wear.Weather = &schemas.Weather{TemperatureC: float64(s.random.IntN(50) - 20), PrecipitationMm: float64(s.random.IntN(3) * 3)}
	}
	s.wears = append(s.wears, wear)
	s.appendEvent(&schemas.OutfitWorn{WearEvent: schemas.WearEvent{Wear: wear}}, wear.ID)
}

func (s *userSimulator) retractWear() {
	if len(s.wears) == 0 {
		return
	}
	wear := s.wears[0]
	s.wears, wear.Retracted = s.wears[1:], true
	s.appendEvent(&schemas.WearRetracted{WearEvent: schemas.WearEvent{Wear: wear}}, wear.ID)
	s.withdrawFeedback(wear.ID)
}

func (s *userSimulator) withdrawFeedback(wearID schemas.ID) {
	if feedback, found := s.feedback[wearID]; found {
		delete(s.feedback, wearID)
		feedback.Withdrawn = true
		s.appendEvent(&schemas.FeedbackWithdrawn{FeedbackEvent: schemas.FeedbackEvent{Feedback: feedback}}, wearID)
	}
}

func (s *userSimulator) changeFeedback() {
	if len(s.wears) == 0 {
		return
	}
	wear := pickRandom(s.random, s.wears)
	if s.sampleOneIn(6) {
		s.withdrawFeedback(wear.ID)
		return
	}
	feedback := schemas.Feedback{
		ID: s.newID(), WearID: wear.ID, Rating: 1 + s.random.IntN(5), Comment: "A comment", Warmth: s.random.IntN(3) - 1,
		WornAt: wear.WornAt, Occasion: wear.Occasion, Items: wear.Items,
	}
	for _, item := range wear.Items[:s.random.IntN(len(wear.Items)+1)] {
		feedback.Reading = append(feedback.Reading, schemas.Verdict{
			ItemID: item.ID, Sentiment: pickRandom(s.random, []float64{-1, -0.9, -0.3, 0.7}),
			Source: pickRandom(s.random, []string{schemas.FromComment, schemas.FromStructured}),
		})
	}
	if s.feedback == nil {
		s.feedback = map[schemas.ID]schemas.Feedback{}
	}
	s.feedback[wear.ID] = feedback
	s.appendEvent(&schemas.FeedbackSubmitted{FeedbackEvent: schemas.FeedbackEvent{Feedback: feedback}}, wear.ID)
}

func (s *userSimulator) setProfile() {
	s.appendEvent(&schemas.ProfileUpdated{ProfileEvent: schemas.ProfileEvent{Profile: schemas.Profile{
		TimeZone:       pickRandom(s.random, []string{"UTC", "Pacific/Auckland", "America/Los_Angeles"}),
		UsualOccasions: []string{pickRandom(s.random, occasion.All).Name},
		Likes:          []string{pickRandom(s.random, []string{"black", "red", "jeans"})},
		Dislikes:       []string{pickRandom(s.random, s.items).ID.String(), pickRandom(s.random, []string{"grey", "heels"})},
	}}}, schemas.DeriveID("profile", s.userID))
}

func (s *userSimulator) planOccasion() {
	plan := schemas.Plan{ID: s.newID(), Occasion: pickRandom(s.random, occasion.All).Name, StartsAt: s.newTime()}
	s.appendEvent(&schemas.OccasionPlanned{PlanEvent: schemas.PlanEvent{Plan: plan}}, plan.ID)
	plan.Cancelled = s.sampleOneIn(2)
	if plan.Cancelled {
		s.appendEvent(&schemas.PlanCancelled{PlanEvent: schemas.PlanEvent{Plan: plan}}, plan.ID)
	}
}

func (s *userSimulator) dismissGap() {
	category := pickRandom(s.random, categories)
	dismissal := schemas.Dismissal{GapID: schemas.DeriveID("gap", s.userID, category), Category: category, Reasons: reasons[:s.random.IntN(4)]}
	s.appendEvent(&schemas.GapDismissalChanged{DismissalEvent: schemas.DismissalEvent{Dismissal: dismissal}}, dismissal.GapID)
}

func (s *userSimulator) changePreference() {
	preference := schemas.Preference{Kind: "item", Subject: pickRandom(s.random, s.items).ID.String(), Score: -0.5, StrongDislike: !s.sampleOneIn(3)}
	s.appendEvent(&schemas.PreferenceChanged{PreferenceEvent: schemas.PreferenceEvent{Preference: preference}},
		schemas.DeriveID("preference", s.userID, preference.Kind, preference.Subject))
}

func (s *userSimulator) changeGap() {
	category := pickRandom(s.random, categories)
	state := schemas.GapEvent{Gap: schemas.Gap{
		ID: schemas.DeriveID("gap", s.userID, category), Category: category, Reason: pickRandom(s.random, reasons), Status: "open", Priority: "low",
	}}
	if s.sampleOneIn(2) {
		s.appendEvent(&schemas.WardrobeGapOpened{GapEvent: state}, state.Gap.ID)
		return
	}
	state.Gap.Status = "resolved"
	s.appendEvent(&schemas.WardrobeGapResolved{GapEvent: state}, state.Gap.ID)
}
