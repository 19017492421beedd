package api_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/outfitguru/outfitguru/api"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/processors/gaps"
	"github.com/outfitguru/outfitguru/processors/history"
	"github.com/outfitguru/outfitguru/processors/preferences"
	"github.com/outfitguru/outfitguru/producers"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestGap_IsDismissedReopenedAndResolved(t *testing.T) {
	t.Parallel()
	user := apptest.Start(t).User("user")
	shoes := user.SubmitNegativeShoeFeedback()[3]
	gap := apptest.List[gaps.WardrobeGap](user, "/gaps?status=open")[0]
	path := "/gaps/" + gap.ID.String()
	if evidence := apptest.List[preferences.PreferenceEvidence](user, "/preferences/item/"+shoes.String()+"/evidence"); len(evidence) != 3 {
		t.Errorf("the evidence is %+v", evidence)
	}

	expectGapStatus := func(status string) {
		t.Helper()
		user.Do(get, path, nil, &gap)
		if gap.Status != status {
			t.Fatalf("the gap is %s, expected %s", gap.Status, status)
		}
	}
	user.Do(put, path+"/dismissal", nil, nil)
	expectGapStatus("dismissed")
	user.Do(remove, path+"/dismissal", nil, nil)
	expectGapStatus("open")
	user.Do(post, items, struct {
		Name string `json:"name"`
		schemas.Wanted
	}{"Suggested item", gap.Wanted}, nil)
	expectGapStatus("resolved")
	expectStatus(t, user.Try(put, path+"/dismissal", nil, nil), http.StatusConflict)
	if log := apptest.List[gaps.GapTransition](user, path+"/log"); len(log) < 4 {
		t.Errorf("the log is %+v", log)
	}
}

func TestHistory_DatesUseUserTimeZone(t *testing.T) {
	t.Parallel()
	user := apptest.Start(t).User("user")
	user.Create("/wears", fields{"itemIds": []schemas.ID{user.AddItem("Hat", "hat")}, "occasion": "party", "wornAt": "2024-03-01T20:00:00Z"})
	for zone, day := range map[string]string{"UTC": "2024-03-01", "Asia/Tokyo": "2024-03-02"} {
		user.Do(put, "/profile", fields{"timeZone": zone}, nil)
		for _, queryDay := range []string{"2024-03-01", "2024-03-02"} {
			if wears := apptest.List[history.HistoryEntry](user, "/history?from="+queryDay+"&to="+queryDay); (len(wears) == 1) != (queryDay == day) {
				t.Errorf("in %s, %s has %d wears", zone, queryDay, len(wears))
			}
		}
	}
}

// hookedUnitOfWork calls beforeRequest before it executes each request.
type hookedUnitOfWork struct {
	*producers.UnitOfWork
	beforeRequest func()
}

func (h hookedUnitOfWork) Do(ctx context.Context, request producers.Request) (producers.Response, error) {
	h.beforeRequest()
	return h.UnitOfWork.Do(ctx, request)
}

func TestDismissal_RejectedAfterConcurrentErasure(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t)
	user := s.User("user")
	user.SubmitNegativeShoeFeedback()
	gap := apptest.List[gaps.WardrobeGap](user, "/gaps?status=open")[0]

	writer, err := s.OpenOutbox(t.Context())
	testutil.RequireNoError(t, err)
	writes := producers.Start(s.Pool, writer, time.Now)
	defer writes.Stop()
	router := chi.NewRouter()
	api.Mount(router, s.APIConfig(hookedUnitOfWork{writes, func() { user.Do(remove, "", nil, nil) }}))
	request, reply := httptest.NewRequest(put, "/v1/users/user/gaps/"+gap.ID.String()+"/dismissal", nil), httptest.NewRecorder()
	request.Header.Set("Authorization", "Bearer "+s.API.Key)
	router.ServeHTTP(reply, request)
	if reply.Code != http.StatusNotFound || testutil.QueryValue[int](t, s.Pool, `select count(*) from profile.dismissals`) > 0 {
		t.Errorf("got %d %s", reply.Code, reply.Body)
	}
}
