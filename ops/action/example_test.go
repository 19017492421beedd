package action_test

import (
	"context"
	"fmt"

	"github.com/outfitguru/outfitguru/ops/action"
)

// An operation of your own gets a record in ops.actions, like the built-in ones.
func ExampleNew() {
	var log *action.Log // the Actions field of a services.Set
	userIDs := []string{"ada", "bo"}

	notify := action.New(log, action.Kind{Name: "notify"}, struct{}{}, func(_ context.Context, progress *action.Progress) (map[string]int, error) {
		progress.Total.Store(int64(len(userIDs)))
		for _, userID := range userIDs {
			fmt.Println("notifying", userID)
			progress.Advance(1)
		}
		return map[string]int{"notified": len(userIDs)}, nil
	})
	fmt.Println(notify.Run(context.Background(), "operator@example.com", nil))
}
