//go:build browser

package console_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/outfitguru/outfitguru/api/console"
	"github.com/outfitguru/outfitguru/internal/app/apptest"
	"github.com/outfitguru/outfitguru/internal/testutil"
)

// browser is Chromium, signed in by the link. The test fails on any error in its console, which is also where it reports
// what the content security policy blocked.
type browser struct {
	t     *testing.T
	ctx   context.Context
	stack *apptest.Stack
}

func openBrowser(t *testing.T) browser {
	t.Helper()
	t.Parallel()
	chromiumPath, err := exec.LookPath("chromium")
	testutil.RequireNoError(t, err)
	stack := apptest.Start(t)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromiumPath), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	timeoutCtx, cancelTimeout := context.WithTimeout(context.Background(), 3*time.Minute)
	allocator, cancelAllocator := chromedp.NewExecAllocator(timeoutCtx, options...)
	ctx, cancelBrowser := chromedp.NewContext(allocator)

	messages, consoleDone := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(consoleDone)
		for message, err := range messages {
			if err != nil {
				return
			}
			// The browser logs each rejected request, and the tests make some on purpose.
			if !strings.Contains(message.Text, "status of 422") {
				t.Errorf("the browser's console says: %v", message)
			}
		}
	}()
	t.Cleanup(func() { cancelBrowser(); cancelAllocator(); cancelTimeout(); <-consoleDone })

	b := browser{t, ctx, stack}
	b.runSteps(chromedp.Navigate(console.SignInLink(stack.API.URL, stack.API.Key)))
	b.waitForText("h1", "Overview")
	return b
}

func (b browser) runSteps(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	testutil.RequireNoError(b.t, chromedp.Do(b.ctx, steps...))
}

// waitUntil waits until a JavaScript expression is true, across navigations.
func (b browser) waitUntil(format string, args ...any) {
	b.t.Helper()
	expression := fmt.Sprintf(format, args...)
	testutil.WaitUntil(b.t, expression, func() bool {
		isTrue, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](
			`document.readyState === "complete" && !document.querySelector(".htmx-request:not([data-poll])") && Boolean(`+expression+`)`))
		return err == nil && isTrue
	})
}

func (b browser) waitForText(selector, text string) {
	b.t.Helper()
	b.waitUntil(`[...document.querySelectorAll(%q)].some(e => e.innerText.includes(%q))`, selector, text)
}

// clickText moves the mouse to the first match that has some text, and clicks there.
func (b browser) clickText(selector, text string) {
	b.t.Helper()
	b.waitForText(selector, text)
	at, err := chromedp.Run(b.ctx, chromedp.Evaluate[[2]float64](fmt.Sprintf(`{
		const target = [...document.querySelectorAll(%q)].find(e => e.innerText.includes(%q));
		target.scrollIntoView({block: "center"});
		const box = target.getClientRects()[0];
		[box.x + box.width / 2, box.y + box.height / 2]
	}`, selector, text)))
	testutil.RequireNoError(b.t, err)
	b.runSteps(chromedp.MouseClickXY(at[0], at[1]))
}

// typeKeys types into a field, or chooses from a list.
func (b browser) typeKeys(selector, keys string) {
	b.t.Helper()
	b.waitUntil(`(document.querySelector(%q).focus(), true)`, selector)
	b.runSteps(chromedp.KeyEvent(keys))
}

// checkPage checks that every control has a label, and then the layout.
func (b browser) checkPage(name string) {
	b.t.Helper()
	b.waitUntil(`[...document.querySelectorAll("input:not([type=hidden]), select, textarea")].every(e => e.labels.length)`)
	b.checkLayout(name)
}

// checkLayout checks that the page fits each screen. If OUTFITGURU_TEST_SCREENSHOTS names a directory, it saves screenshots there.
func (b browser) checkLayout(name string) {
	b.t.Helper()
	for _, screen := range []struct {
		name, scheme string
		width        int64
	}{{"phone", "light", 360}, {"dark", "dark", 1280}, {"light", "light", 1280}} {
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.scheme}},
		})
		testutil.RequireNoError(b.t, err)
		b.runSteps(chromedp.EmulateViewport(screen.width, 800))
		width, err := chromedp.Run(b.ctx, chromedp.Evaluate[int64](`document.documentElement.scrollWidth`))
		testutil.RequireNoError(b.t, err)
		if width > screen.width {
			b.t.Errorf("%s is %d pixels wide on a screen of %d", name, width, screen.width)
		}
		if directory := os.Getenv("OUTFITGURU_TEST_SCREENSHOTS"); directory != "" {
			screenshot, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
			testutil.RequireNoError(b.t, err)
			testutil.RequireNoError(b.t, os.WriteFile(filepath.Join(directory, name+"-"+screen.name+".png"), screenshot, 0o644))
		}
	}
}
