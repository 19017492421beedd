// Package workload generates users and their requests from a seed, and sends those requests to an API.
package workload

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"sort"
	"time"

	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/schemas"
)

// Request is one HTTP request under a user's path.
type Request struct {
	UserID, Method, Path, Key string
	Body                      []byte
	// Overlaps lets the request run concurrently with its user's others. Otherwise it waits for the previous one, so that all runs
	// end in the same state.
	Overlaps bool
}

type fields = map[string]any

// Population is a set of users, with skewed write rates and wardrobe sizes.
type Population struct {
	Users []*User

	random *rand.Rand
	// cumulativeActivity is the running total of the users' shares of all writes.
	cumulativeActivity []float64
	requestCount       int
}

// User is one person, with what they own and have worn so far.
type User struct {
	ID string
	// InitialItemCount is how many items they start with.
	InitialItemCount int
	Items            map[garment.Slot][]schemas.ID

	clock   time.Time
	unrated []schemas.ID
	worn    []schemas.ID
}

// NewPopulation generates users whose wardrobe sizes and activity are both log-normal. The busiest tenth make about 40% of writes.
func NewPopulation(seed uint64, users, medianItems int) *Population {
	p := &Population{random: rand.New(rand.NewPCG(seed, 0))}
	total := 0.0
	for i := range users {
		p.Users = append(p.Users, &User{
			ID: fmt.Sprintf("user-%d-%d", seed, i), InitialItemCount: int(float64(medianItems) * math.Exp(0.6*p.random.NormFloat64())),
			Items: map[garment.Slot][]schemas.ID{}, clock: time.Date(2000, 1, 1, 8, 0, 0, 0, time.UTC),
		})
		total += math.Exp(p.random.NormFloat64())
		p.cumulativeActivity = append(p.cumulativeActivity, total)
	}
	return p
}

// GenerateSeedWrites returns the writes that give each user a profile and a wardrobe.
func (p *Population) GenerateSeedWrites() (requests []Request) {
	basics := []string{"shirt", "jeans", "sneakers", "coat"}
	for round, more := 0, true; more; round++ {
		more = false
		for _, user := range p.Users {
			switch {
			case round == 0:
				requests = append(requests, p.newProfileRequest(user))
			case round <= len(basics):
				garmentType, _ := garment.FindType(basics[round-1])
				requests = append(requests, p.newAddItemRequest(user, garmentType))
			case round <= user.InitialItemCount:
				requests = append(requests, p.newAddItemRequest(user, pickRandom(p, garment.Types)))
			default:
				continue
			}
			more = true
		}
	}
	return requests
}

// GenerateWrites returns the next writes of everyday use: 40% wears, 20% feedback, 15% laundry, 15% new items, 7% edits,
// 2% plans and 1% profiles. Feedback or laundry with no preceding wear becomes a wear.
func (p *Population) GenerateWrites(n int) []Request {
	requests := make([]Request, n)
	for i := range requests {
		user := p.Users[sort.SearchFloat64s(p.cumulativeActivity, p.random.Float64()*p.cumulativeActivity[len(p.cumulativeActivity)-1])]
		requests[i] = p.generateUserWrite(user)
	}
	return requests
}

// generateUserWrite returns one user's next write.
func (p *Population) generateUserWrite(user *User) Request {
	user.clock = user.clock.Add(time.Duration(1+p.random.IntN(60)) * time.Minute * 10)
	switch percentile := p.random.IntN(100); {
	case percentile < 20 && len(user.unrated) > 0:
		return p.newFeedbackRequest(user)
	case percentile >= 20 && percentile < 35 && len(user.worn) > 0:
		return p.newLaundryRequest(user)
	case percentile < 75:
		return p.newWearRequest(user)
	case percentile < 90:
		return p.newAddItemRequest(user, pickRandom(p, garment.Types))
	case percentile < 97:
		return p.newRequest(user, http.MethodPatch, "/wardrobe/items/"+pickRandom(p, user.Items[garment.Top]).String(), fields{"colors": []string{pickRandom(p, garment.Colors).Name}})
	case percentile < 99:
		return p.newRequest(user, http.MethodPost, "/plans", fields{"id": p.generateID(), "occasion": pickRandom(p, occasions), "startsAt": user.clock.AddDate(0, 0, 7)})
	default:
		return p.newProfileRequest(user)
	}
}

var (
	occasions = []string{"everyday", "everyday", "everyday", "everyday", "office", "office", "office", "workout", "dinner", "important_meeting"}
	comments  = []string{
		"", "", "The coat worked, but I hated these shoes", "Comfortable all day, and the top got compliments.",
		"Too cold for this. The jeans are a bit tight since the last wash.", "Love the shoes!",
	}
)

func pickRandom[T any](p *Population, values []T) T { return values[p.random.IntN(len(values))] }

func (p *Population) generateID() schemas.ID { return schemas.DeriveID(fmt.Sprint(p.random.Uint64())) }

func (p *Population) newRequest(user *User, method, path string, body fields) Request {
	data, _ := json.Marshal(body)
	p.requestCount++
	return Request{UserID: user.ID, Method: method, Path: path, Key: fmt.Sprint("request-", p.requestCount), Body: data}
}

func (p *Population) newProfileRequest(user *User) Request {
	return p.newRequest(user, http.MethodPut, "/profile", fields{
		"timeZone": pickRandom(p, []string{"Europe/Berlin", "America/Chicago", "Asia/Kolkata"}), "usualOccasions": []string{pickRandom(p, occasions)},
		"likes": []string{pickRandom(p, garment.Colors).Name},
	})
}

func (p *Population) newAddItemRequest(user *User, garmentType garment.Type) Request {
	id, color := p.generateID(), pickRandom(p, garment.Colors).Name
	user.Items[garmentType.Slot] = append(user.Items[garmentType.Slot], id)
	return p.newRequest(user, http.MethodPost, "/wardrobe/items", fields{
		"id": id, "name": "My " + color + " " + garmentType.Name, "type": garmentType.Name, "colors": []string{color}, "acquiredOn": user.clock.Format(time.DateOnly),
		"price": fields{"amount": fmt.Sprintf("%d.90", 9+p.random.IntN(150)), "currency": "EUR"},
	})
}

func (p *Population) newWearRequest(user *User) Request {
	id := p.generateID()
	items := []schemas.ID{pickRandom(p, user.Items[garment.Top]), pickRandom(p, user.Items[garment.Bottom]), pickRandom(p, user.Items[garment.Footwear])}
	temperature := p.random.IntN(30) - 2
	if temperature < 12 {
		items = append(items, pickRandom(p, user.Items[garment.Outerwear]))
	}
	user.unrated, user.worn = append(user.unrated, id), append(user.worn, items[:2]...)
	return p.newRequest(user, http.MethodPost, "/wears", fields{
		"id": id, "itemIds": items, "occasion": pickRandom(p, occasions), "wornAt": user.clock,
		"weather": fields{"temperatureC": temperature, "precipitationMm": max(0, p.random.IntN(20)-16), "windMs": 3},
	})
}

func (p *Population) newFeedbackRequest(user *User) Request {
	last := len(user.unrated) - 1
	wearID := user.unrated[last]
	user.unrated = user.unrated[:last]
	return p.newRequest(user, http.MethodPost, "/feedback", fields{"id": p.generateID(), "wearId": wearID, "rating": 1 + p.random.IntN(5), "comment": pickRandom(p, comments)})
}

func (p *Population) newLaundryRequest(user *User) Request {
	items := user.worn
	user.worn = nil
	return p.newRequest(user, http.MethodPost, "/wardrobe/laundry", fields{"itemIds": items, "washedAt": user.clock})
}

// GenerateWearHistory returns wears of one user, half of them with feedback, and a wash after every fourth.
func (p *Population) GenerateWearHistory(user *User, wears int) (requests []Request) {
	for i := range wears {
		user.clock = user.clock.Add(2 * time.Hour)
		requests = append(requests, p.newWearRequest(user))
		if i%2 == 0 {
			requests = append(requests, p.newFeedbackRequest(user))
		}
		if i%4 == 3 {
			requests = append(requests, p.newLaundryRequest(user))
		}
	}
	return requests
}
