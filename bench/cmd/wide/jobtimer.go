package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"github.com/outfitguru/outfitguru/bench/harness"
	"github.com/outfitguru/outfitguru/internal/client"
	"github.com/outfitguru/outfitguru/ops/action"
)

// jobTimer times jobs in a running environment, by command and by route. After its first error it does nothing.
type jobTimer struct {
	ctx     context.Context
	env     *harness.Environment
	process *harness.Process
	table   *table
	// placeholders maps each placeholder in commands and paths to its value.
	placeholders map[string]string
	// prepare, if set, runs before each job that is timed.
	prepare func() error
	err     error
}

const notApplicable = "–"

// timeCommandOnly times a job that has no route.
func (o *jobTimer) timeCommandOnly(command string) {
	o.table.addCell("`"+command+"`", "%s | %s", o.measureCommand(command), notApplicable)
}

// timeQuery times a command, and the route under /v1/ops that returns the same data.
func (o *jobTimer) timeQuery(command, path string) {
	o.table.addCell("`"+command+"`", "%s | %s", o.measureCommand(command), o.measureRoute(func() error {
		_, err := o.sendRequest(http.MethodGet, "/v1/ops"+path, nil, nil)
		return err
	}))
}

// timeAction times a command, and the route that starts the same action, until that has ended.
func (o *jobTimer) timeAction(command, path string, body fields) {
	o.table.addCell("`"+command+"`", "%s | %s", o.measureCommand(command), o.measureRoute(func() error { return o.runAction(path, body) }))
}

// timeRoutes times routes that have no command. The console's pages are among them, so it signs in as a browser does.
func (o *jobTimer) timeRoutes(paths ...string) {
	jar, _ := cookiejar.New(nil)
	browser := &http.Client{Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	sendBrowserRequest := func(method, path, form string, expectedStatus int) error {
		request, err := http.NewRequestWithContext(o.ctx, method, o.process.API().URL+o.expandPlaceholders(path), strings.NewReader(form))
		if err != nil {
			return err
		}
		request.Header = http.Header{"Authorization": {"Bearer " + o.env.Key}, "Content-Type": {"application/x-www-form-urlencoded"}}
		response, err := browser.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		_, err = io.Copy(io.Discard, response.Body)
		if response.StatusCode != expectedStatus {
			return fmt.Errorf("%s returned %s, expected %d", path, response.Status, expectedStatus)
		}
		return err
	}
	o.err = cmp.Or(o.err, sendBrowserRequest(http.MethodPost, "/console/sign-in", url.Values{"key": {o.env.Key}}.Encode(), http.StatusSeeOther))
	for _, path := range paths {
		o.table.addCell("`GET "+path+"`", "%s | %s", notApplicable, o.measureRoute(func() error { return sendBrowserRequest(http.MethodGet, path, "", http.StatusOK) }))
	}
}

func (o *jobTimer) measureCommand(command string) (cell string) {
	if o.prepareJob() {
		cell, o.err = timeCommand(o.env, o.expandPlaceholders(command))
	}
	return cell
}

func (o *jobTimer) measureRoute(call func() error) string {
	if !o.prepareJob() {
		return ""
	}
	started := time.Now()
	o.err = call()
	return formatDuration(time.Since(started))
}

// prepareJob calls prepare and drains the previous job's events. It reports false after any error.
func (o *jobTimer) prepareJob() bool {
	if o.err == nil && o.prepare != nil {
		o.err = o.prepare()
	}
	if o.err == nil {
		o.err = o.process.Drain(o.ctx)
	}
	return o.err == nil
}

// runAction starts an action, and waits until it finishes.
func (o *jobTimer) runAction(path string, body fields) error {
	var action action.Record
	started, err := o.sendRequest(http.MethodPost, "/v1/ops"+path, body, nil)
	if err != nil {
		return err
	}
	return harness.WaitUntil(o.ctx, func() (bool, error) {
		if _, err := o.sendRequest(http.MethodGet, started.Header.Get("Location"), nil, &action); err != nil || action.Error == "" {
			return action.State == "done", err
		}
		return true, errors.New(action.Error)
	})
}

func (o *jobTimer) sendRequest(method, path string, body, result any) (client.Response, error) {
	reply, err := o.process.API().Send(o.ctx, method, o.expandPlaceholders(path), body, nil)
	if err == nil {
		err = reply.Decode(result)
	}
	if err != nil {
		return reply, fmt.Errorf("%s %s: %w", method, path, err)
	}
	return reply, nil
}

func (o *jobTimer) expandPlaceholders(text string) string {
	for placeholder, value := range o.placeholders {
		text = strings.ReplaceAll(text, placeholder, value)
	}
	return text
}
