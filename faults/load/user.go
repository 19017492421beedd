package load

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/outfitguru/outfitguru/faults/check"
)

var (
	types     = []string{"t_shirt", "shirt", "dress_shirt", "jeans", "trousers", "sweater", "blazer", "coat", "raincoat", "sneakers", "dress_shoes", "boots"}
	colors    = []string{"black", "navy", "white", "grey", "red"}
	occasions = []string{"everyday", "everyday", "office", "office", "dinner", "workout", "important_meeting"}
	zones     = []string{"UTC", "Europe/Lisbon", "Asia/Tokyo", "America/Denver"}
	comments  = []string{"", "", "The coat worked, but I hated these shoes", "Loved the shirt", "Too cold", "The jeans were too tight"}
)

type object = map[string]any

// user is a client's model of one user, from which it makes writes that it knows to be valid.
type user struct {
	*client
	id         string
	writesLeft int
	editCount  int
	// token and usedKey are those of the last acknowledged write.
	token, usedKey string
	userData
}

// userData is the state that an erasure deletes.
type userData struct {
	items, plans []string
	wears        []wear
}

type wear struct {
	id, feedback string
	items        []string
}

func pickRandom[T any](u *user, values []T) T { return values[u.rand.IntN(len(values))] }

func removeRandom[T any](u *user, values *[]T) T {
	i := u.rand.IntN(len(*values))
	removed := (*values)[i]
	*values = slices.Delete(*values, i, i+1)
	return removed
}

// makeRandomWrite makes one write.
func (u *user) makeRandomWrite(ctx context.Context) {
	u.writesLeft--
	switch draw := u.rand.IntN(1000); {
	case draw >= 1000-erasuresPerThousandBeforeFailover && u.replyLoss.Load() != nil:
		u.eraseUser(ctx)
	case len(u.items) < 5 || draw < 60:
		u.addItem(ctx, "Item "+u.nextEditNumber())
	case len(u.wears) == 0 || draw < 380:
		u.logWear(ctx)
	case draw < 700:
		u.giveFeedback(ctx)
	case draw < 770:
		items := u.pickRandomItems(5)
		u.sendValidWrite(ctx, check.Write{References: items}, http.MethodPost, "/wardrobe/laundry", object{"itemIds": items})
	case draw < 830:
		id, name := pickRandom(u, u.items), "Item "+u.nextEditNumber()
		u.sendValidWrite(ctx, check.Write{Event: "ClothingItemUpdated", AggregateID: id, References: []string{id}, Value: name},
			http.MethodPatch, "/wardrobe/items/"+id, object{"name": name})
	case draw < 850:
		u.deleteAggregate(ctx, "ClothingItemRetired", "/wardrobe/items/", removeRandom(u, &u.items))
	case draw < 880:
		u.deleteAggregate(ctx, "WearRetracted", "/wears/", removeRandom(u, &u.wears).id)
	case draw < 900:
		u.withdrawFeedback(ctx)
	case draw < 920:
		u.setProfile(ctx)
	case draw < 940 || draw < 950 && len(u.plans) == 0:
		plan := object{"occasion": pickRandom(u, occasions), "startsAt": u.pickRandomTime().AddDate(1, 0, 0)}
		u.plans = append(u.plans, u.sendValidWrite(ctx, check.Write{Event: "OccasionPlanned"}, http.MethodPost, "/plans", plan))
	case draw < 950:
		u.deleteAggregate(ctx, "PlanCancelled", "/plans/", removeRandom(u, &u.plans))
	case draw < 999:
		u.sendInvalidWrite(ctx)
	default:
		u.eraseUser(ctx)
	}
}

// sendValidWrite makes a valid write, and returns the id of what it created. After a rollback it may be rejected, and the id empty.
func (u *user) sendValidWrite(ctx context.Context, w check.Write, method, path string, body any) string {
	w.User = u.id
	result := u.executeWrite(ctx, w, request{method: method, path: path, body: body})
	if result.isAcknowledged() {
		u.token, u.usedKey = result.header.Get("Consistency-Token"), result.header.Get("X-Correlation-Id")
	}
	return result.ID
}

func (u *user) deleteAggregate(ctx context.Context, event, collectionPath, id string) {
	u.sendValidWrite(ctx, check.Write{Event: event, AggregateID: id, References: []string{id}}, http.MethodDelete, collectionPath+id, nil)
}

func (u *user) eraseUser(ctx context.Context) {
	u.userData = userData{}
	u.sendValidWrite(ctx, check.Write{Event: check.UserErased}, http.MethodDelete, "", nil)
}

func (u *user) nextEditNumber() string {
	u.editCount++
	return strconv.Itoa(u.editCount)
}

func (u *user) pickRandomTime() time.Time {
	return time.Date(2025, time.January, 1+u.rand.IntN(365), u.rand.IntN(24), 0, 0, 0, time.UTC)
}

func (u *user) pickRandomItems(maxCount int) (items []string) {
	for _, i := range u.rand.Perm(len(u.items))[:min(maxCount, len(u.items))] {
		items = append(items, u.items[i])
	}
	return items
}

func (u *user) addItem(ctx context.Context, name string) {
	u.items = append(u.items, u.sendValidWrite(ctx, check.Write{Event: "ClothingItemAdded", Value: name}, http.MethodPost, "/wardrobe/items", object{
		"name": name, "type": pickRandom(u, types), "colors": []string{pickRandom(u, colors)},
		"price": object{"amount": fmt.Sprintf("%d.50", u.rand.IntN(200)), "currency": "EUR"},
	}))
}

func (u *user) logWear(ctx context.Context) {
	w := wear{items: u.pickRandomItems(2 + u.rand.IntN(3))}
	body := object{"itemIds": w.items, "occasion": pickRandom(u, occasions)}
	if u.rand.IntN(2) == 0 {
		body["wornAt"], body["weather"] = u.pickRandomTime(), object{"temperatureC": u.rand.IntN(35) - 5, "precipitationMm": u.rand.IntN(4), "windMs": 3}
	}
	w.id = u.sendValidWrite(ctx, check.Write{Event: "OutfitWorn", References: w.items}, http.MethodPost, "/wears", body)
	if w.id != "" {
		u.wears = append(u.wears, w)
	}
}

func (u *user) giveFeedback(ctx context.Context) {
	w := &u.wears[u.rand.IntN(len(u.wears))]
	body := object{"wearId": w.id, "rating": 1 + u.rand.IntN(5), "comment": pickRandom(u, comments)}
	if u.rand.IntN(3) == 0 {
		body["items"] = []object{{"itemId": pickRandom(u, w.items), "sentiment": pickRandom(u, []float64{-1, -1, 0.5, 1})}}
	}
	value := fmt.Sprint(body["rating"], " ", body["comment"])
	w.feedback = u.sendValidWrite(ctx, check.Write{Event: "FeedbackSubmitted", AggregateID: w.id, References: []string{w.id}, Value: value},
		http.MethodPost, "/feedback", body)
}

func (u *user) withdrawFeedback(ctx context.Context) {
	i := slices.IndexFunc(u.wears, func(w wear) bool { return w.feedback != "" })
	if i < 0 {
		u.giveFeedback(ctx)
		return
	}
	w := &u.wears[i]
	u.sendValidWrite(ctx, check.Write{Event: "FeedbackWithdrawn", AggregateID: w.id, References: []string{w.feedback}}, http.MethodDelete, "/feedback/"+w.feedback, nil)
	w.feedback = ""
}

func (u *user) setProfile(ctx context.Context) {
	u.editCount++ // a new location each time, since a profile that has not changed has no event
	u.sendValidWrite(ctx, check.Write{Event: "ProfileUpdated", Value: strconv.Itoa(u.editCount)}, http.MethodPut, "/profile", object{
		"location": object{"latitude": float64(u.editCount) / 100, "longitude": 0}, "timeZone": pickRandom(u, zones),
		"usualOccasions": []string{pickRandom(u, occasions)}, "likes": []string{pickRandom(u, colors)}, "dislikes": []string{pickRandom(u, types)},
	})
}

// sendInvalidWrite makes a write that must be rejected, however late a frozen API executes it. Some are rejected only after
// part of their work is done.
func (u *user) sendInvalidWrite(ctx context.Context) {
	const unknownID = "00000000-0000-4000-8000-000000000001"
	itemName := "Under a used key " + u.nextEditNumber() // A repeated name would be a retry, once a rollback has freed the key.
	w := pickRandom(u, u.wears)
	invalid := pickRandom(u, []request{
		{http.MethodPost, "/wears", object{"itemIds": append(u.pickRandomItems(3), unknownID), "occasion": "office"}, nil},
		{http.MethodPost, "/feedback", object{"wearId": w.id, "rating": 6}, nil},
		{http.MethodDelete, "/wears/" + w.id, nil, http.Header{"If-Match": {`"999999"`}}},
		{http.MethodDelete, "/plans/" + unknownID, nil, nil},
		{http.MethodPost, "/wardrobe/items", object{"name": itemName, "type": "coat"}, http.Header{"Idempotency-Key": {u.usedKey}}},
	})
	write := check.Write{User: u.id, MustFail: true}
	if invalid.path == "/wardrobe/items" {
		write.Event, write.Value = "ClothingItemAdded", itemName // It is valid if a rollback has freed the key.
	}
	u.executeWrite(ctx, write, invalid)
}
