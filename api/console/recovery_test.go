package console_test

import (
	"net/http"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/outfitguru/outfitguru/internal/app"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
	"github.com/outfitguru/outfitguru/schemas"
)

func TestRemediation_ShowsCauseAndLinksToForms(t *testing.T) {
	t.Parallel()
	stack := apptest.New(t)
	stack.Run(app.RoleAPI)
	client := newSignedInClient(t, stack, stack.API.Key)
	stack.User("ada").AddItem("Hat", "hat")
	testutil.Exec(t, stack.Pool, `update outbox.pending set refusal = 'too large'`)
	client.getPage("/console/remedies/OutboxStuck").expectContent(http.StatusOK, "Trace row 1", "<code>too large</code>")

	testutil.Exec(t, stack.Pool, `update outbox.pending set refusal = null`)
	stack.Run(app.RoleRelay)
	wardrobe := schemas.WardrobeTopic.WithPrefix(stack.Config.TopicPrefix)
	client.waitForText("/console/remedies/LagGrowing?processor=gaps", "highest lag for gaps").
		expectContent(http.StatusOK, wardrobe).expectAbsent(schemas.WearsTopic.WithPrefix(stack.Config.TopicPrefix))

	client.getPage("/console/remedies/ProcessorHeld?processor=gaps").expectContent(http.StatusOK, "/console/repairs?processor=gaps#pause")
	client.runAction("/console/repairs/resume", "processor", "gaps", "deadLetterFailures", "on").expectContent(http.StatusOK, "deadLetterFailures&#34;: true")
}

func TestConsole_RecoversLostTopic(t *testing.T) {
	t.Parallel()
	stack := apptest.NewDurable(t)
	stack.Run(app.RoleAll)
	client := newSignedInClient(t, stack, stack.API.Key)
	client.postForm("/console/user/items?user=ada", "name", "Hat", "type", "hat").expectContent(http.StatusOK, "Hat")
	wardrobe := schemas.WardrobeTopic.WithPrefix(stack.Config.TopicPrefix)
	_, err := kadm.NewClient(testutil.NewKafkaClient(t, stack.Config.KafkaBrokers)).DeleteTopic(t.Context(), wardrobe)
	testutil.RequireNoError(t, err)
	client.waitForText("/console", "<small>Missing</small>").expectContent(http.StatusOK, `href="/console/repairs#recover"`)

	client.runAction("/console/repairs/recover?dryRun=1", "disownAll", "on").
		expectContent(http.StatusOK, "The gap logs of 1 user", `hx-post="/console/repairs/recover?disownAll=1"`)
	client.runAction("/console/repairs/recover?dryRun=1", "disownAll", "on", "discardLaterWrites", "on").
		expectContent(http.StatusOK, `hx-post="/console/repairs/recover?discardLaterWrites=1&amp;disownAll=1"`)
	client.runAction("/console/repairs/recover?dryRun=1").expectContent(http.StatusOK, "<code>"+wardrobe+"</code>", `hx-post="/console/repairs/recover"`).expectAbsent("<dt>Republished")
	client.getPage("/console").expectContent(http.StatusOK, "<small>Missing</small>")
	client.runAction("/console/repairs/recover").expectContent(http.StatusOK, "<dt>Republished</dt><dd>1</dd>")
	client.waitForText("/console", "Healthy")
}
