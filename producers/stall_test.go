package producers_test

import (
	"testing"

	"github.com/outfitguru/outfitguru/internal/testutil"
)

func TestLockedUser_IsFreedFromFrozenProcess(t *testing.T) {
	f := newFixture(t)
	u := f.startUnitOfWork()
	_, err := u.Do(t.Context(), newAppendRequest("u", "first", "a"))
	testutil.RequireNoError(t, err)
	testutil.FreezeBackend(t, f.pool, `select from writes.users for update`)

	testutil.WaitUntil(t, "the user's next write", func() bool {
		_, err := u.Do(t.Context(), newAppendRequest("u", "second", "b"))
		return err == nil
	})
}
