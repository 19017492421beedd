package console_test

import (
	"net/http"
	"testing"

	"github.com/outfitguru/outfitguru/internal/app/apptest"
)

func TestConsole_WithholdsErasedUsersEvents(t *testing.T) {
	t.Parallel()
	stack := apptest.New(t)
	stack.Run("api", "relay")
	user := stack.User("ada")
	eventID := user.Try(http.MethodPost, "/wardrobe/items", apptest.Fields{"name": "Secret hat", "type": "hat"}, nil).Header.Get("Event-Id")
	stack.WaitUntilPublished()
	client := newSignedInClient(t, stack, stack.API.Key)
	client.getPage("/console/events?topic=wardrobe").expectContent(http.StatusOK, "Secret hat")

	user.Do(http.MethodDelete, "", nil, nil)
	client.getPage("/console/events?topic=wardrobe").expectContent(http.StatusOK, "Withheld: the user was erased").expectAbsent("Secret hat")
	client.getPage("/console/trace?id="+eventID).expectContent(http.StatusOK, "Withheld: the user was erased").expectAbsent("user=ada")
}
