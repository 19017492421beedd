package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/bench/harness"
	"github.com/outfitguru/outfitguru/bench/workload"
	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/internal/domain/garment"
	"github.com/outfitguru/outfitguru/schemas"
)

// measureRoutes times each route, with one client, for a user with 200 items and 1,000 wears and for one with ten times that.
func measureRoutes(ctx context.Context, r *harness.Harness) error {
	var t table
	defer t.printMarkdown("Median, one client", "200 items, 1,000 wears", "2,000 items, 10,000 wears")
	return withEnvironment(ctx, r, func(env *harness.Environment) error {
		return withRoles(ctx, env, app.Roles(), func(process *harness.Process) error {
			for _, size := range []int{200, 2000} {
				population := workload.NewPopulation(uint64(size), 1, 1)
				user := population.Users[0]
				user.InitialItemCount = size
				if _, err := process.NewDriver(1).Run(ctx, append(population.GenerateSeedWrites(), population.GenerateWearHistory(user, 5*size)...)); err != nil {
					return err
				}
				if err := process.Drain(ctx); err != nil {
					return err
				}
				timer := &routeTimer{ctx: ctx, table: &t, user: client.User{Client: process.API(), ID: user.ID}}
				timer.timeAllRoutes(user, size)
				if timer.err != nil {
					return timer.err
				}
			}
			return nil
		})
	})
}

type fields = map[string]any

type routeTimer struct {
	ctx   context.Context
	table *table
	user  client.User
	err   error
}

// sendRequest sends a request. A read waits for the user's writes only if consistent is set.
func (r *routeTimer) sendRequest(method, path string, body, result any, consistent bool) {
	header := http.Header{"Consistency-Token": {""}}
	if consistent {
		header = nil
	} else if _, isCSV := body.([]byte); isCSV {
		header["Content-Type"] = []string{"text/csv"}
	}
	reply, err := r.user.Call(r.ctx, method, path, body, header)
	if err == nil {
		err = reply.Decode(result)
	}
	if r.err == nil && err != nil {
		r.err = fmt.Errorf("%s %s: %w", method, path, err)
	}
}

func (r *routeTimer) timeRoute(name string, repeatCount int, do func(i int)) {
	var elapsed workload.Durations
	for i := range repeatCount {
		started := time.Now()
		do(i)
		elapsed = append(elapsed, time.Since(started))
	}
	r.table.addCell(name, "%.1f ms", elapsed.Millis(0.5))
}

func (r *routeTimer) timeAllRoutes(user *workload.User, size int) {
	const repeatCount = 50
	formalShoes := []string{"heels", "heeled_sandals", "dress_shoes", "loafers", "flats"}
	top := user.Items[garment.Top][0].String()
	outfit := []schemas.ID{user.Items[garment.Top][0], user.Items[garment.Bottom][0], user.Items[garment.Footwear][0]}
	var gaps struct{ Items []schemas.Gap }
	r.sendRequest(http.MethodPut, "/profile", fields{"usualOccasions": []string{"black_tie"}, "dislikes": formalShoes}, nil, false)
	r.sendRequest(http.MethodGet, "/gaps?status=open", nil, &gaps, true)
	if len(gaps.Items) == 0 {
		r.err = cmp.Or(r.err, errors.New("the user has no gap to time"))
		return
	}
	gap := "/gaps/" + gaps.Items[0].ID.String()

	r.timeRoute("List every item", repeatCount, func(int) {
		// Only the page's end is decoded, so that the client's own work is not counted.
		for cursor := ""; r.err == nil; {
			reply, err := r.user.Call(r.ctx, http.MethodGet, "/wardrobe/items?limit=500&cursor="+cursor, nil, http.Header{"Consistency-Token": {""}})
			_, rest, more := strings.Cut(string(reply.Body[max(0, len(reply.Body)-100):]), `"nextCursor":"`)
			cursor, _, _ = strings.Cut(rest, `"`)
			if !more {
				r.err = err
				return
			}
		}
	})
	r.timeRoute("`POST /recommendations`", repeatCount, func(int) {
		r.sendRequest(http.MethodPost, "/recommendations", fields{"occasion": "office", "weather": fields{"temperatureC": 8, "precipitationMm": 2}}, nil, false)
	})
	names := strings.NewReplacer(top, "{id}", gap, "/gaps/{id}")
	for _, path := range []string{
		"/wardrobe/items?usable=true", "/wardrobe/items/" + top, "/profile", "/plans", "/preferences", "/preferences?kind=color",
		"/preferences/item/" + top + "/evidence", "/history", "/history?limit=10&itemId=" + top, "/history?occasion=black_tie",
		"/gaps", gap, gap + "/log", "/analytics", "/analytics/items", "/export?format=csv",
	} {
		r.timeRoute("`GET "+names.Replace(path)+"`", repeatCount, func(int) { r.sendRequest(http.MethodGet, path, nil, nil, false) })
	}
	r.timeRoute("`GET /export`", 3, func(int) { r.sendRequest(http.MethodGet, "/export", nil, nil, false) })

	createdIDs := map[string][]string{}
	create := func(path string, body func(i int) fields) {
		r.timeRoute("`POST "+path+"`", repeatCount, func(i int) {
			var created struct{ ID string }
			r.sendRequest(http.MethodPost, path, body(i), &created, false)
			createdIDs[path] = append(createdIDs[path], created.ID)
		})
	}
	wear := func(int) fields { return fields{"itemIds": outfit, "occasion": "office"} }
	feedback := func(i int) fields {
		return fields{"wearId": createdIDs["/wears"][i], "rating": 2, "comment": "I hated these shoes"}
	}
	create("/wardrobe/items", func(int) fields { return fields{"name": "Shirt", "type": "shirt"} })
	create("/wears", wear)
	create("/feedback", feedback)
	create("/plans", func(int) fields { return fields{"occasion": "party", "startsAt": time.Now()} })
	create("/wardrobe/laundry", func(int) fields { return fields{"itemIds": outfit} })
	r.timeRoute("`PATCH /wardrobe/items/{id}`", repeatCount, func(i int) {
		r.sendRequest(http.MethodPatch, "/wardrobe/items/"+top, fields{"name": fmt.Sprint(i)}, nil, false)
	})
	r.timeRoute("`PUT /profile`", repeatCount, func(i int) {
		r.sendRequest(http.MethodPut, "/profile", fields{"usualOccasions": []string{"black_tie"}, "dislikes": formalShoes, "likes": []string{fmt.Sprint(i)}}, nil, false)
	})
	r.timeRoute("`PUT`, `DELETE /gaps/{id}/dismissal`", repeatCount, func(i int) {
		r.sendRequest([]string{http.MethodPut, http.MethodDelete}[i%2], gap+"/dismissal", nil, nil, false)
	})
	for _, path := range []string{"/wears", "/feedback"} {
		r.timeRoute("`GET "+path+"/{id}`", repeatCount, func(i int) { r.sendRequest(http.MethodGet, path+"/"+createdIDs[path][i], nil, nil, false) })
	}
	for _, path := range []string{"/feedback", "/plans", "/wardrobe/items"} {
		r.timeRoute("`DELETE "+path+"/{id}`", repeatCount, func(i int) { r.sendRequest(http.MethodDelete, path+"/"+createdIDs[path][i], nil, nil, false) })
	}
	r.timeRoute("Feedback, then `GET /gaps` with its token", repeatCount, func(i int) {
		r.sendRequest(http.MethodPost, "/feedback", feedback(i), nil, false)
		r.sendRequest(http.MethodGet, "/gaps", nil, nil, true)
	})
	r.timeRoute("`DELETE /wears/{id}`", repeatCount, func(i int) { r.sendRequest(http.MethodDelete, "/wears/"+createdIDs["/wears"][i], nil, nil, false) })
	r.timeRoute("Import 1,000 or 10,000 rows", 1, func(int) { r.sendRequest(http.MethodPost, "/wardrobe/imports", generateCSV(5*size), nil, false) })
	r.sendRequest(http.MethodGet, "/analytics", nil, nil, true)
	r.timeRoute("Erase the user", 1, func(int) { r.sendRequest(http.MethodDelete, "", nil, nil, false) })
}

func generateCSV(rows int) []byte {
	csv := []byte("Item,Category,Colour,Price\n")
	for i := range rows {
		csv = fmt.Appendf(csv, "Thing %d,%s,%s,€%d.50\n", i, garment.Types[i%len(garment.Types)].Name, garment.Colors[i%len(garment.Colors)].Name, i%200)
	}
	return csv
}
