package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/pkg/browser"

	"gridbook/internal/export"
	"gridbook/internal/export/preview"
	"gridbook/internal/page"
)

// watch serves the lessons' site, and keeps it up to date until Ctrl-C.
func (a *app) watch(ctx context.Context, paths []string, options export.Options, mode exportMode) error {
	if len(paths) == 0 {
		return usagef(`found no lessons to watch: name some, or start one with "gridbook new NAME.md"`)
	}
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return usageError{err}
		}
	}
	if err := a.addTools(ctx, &options, mode); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(mode.port)))
	if err != nil {
		return fmt.Errorf("cannot serve the preview: %w", err)
	}
	site := preview.New()
	server := &http.Server{Handler: site, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // which ends with Close
	defer server.Close()

	address := "http://" + listener.Addr().String() + "/"
	if info, err := os.Stat(paths[0]); len(paths) == 1 && err == nil && !info.IsDir() {
		address += url.PathEscape(page.Name(paths[0]))
	}
	fmt.Println(address)
	fmt.Fprintln(os.Stderr, "Save a lesson, and its page follows. Ctrl-C ends it.")
	if isTerminal(os.Stdout) {
		browser.Stdout = os.Stderr
		go func() { _ = browser.OpenURL(address) }() // the address is printed, for where there is no browser
	}

	var log watchLog
	err = export.Watch(ctx, paths, options, func(update export.Update) {
		site.Publish(update.Files, update.Errors)
		log.print(update)
	})
	if errors.Is(err, context.Canceled) {
		return nil // that is how it is meant to end
	}
	return err
}

// A watchLog prints what is new in each update.
type watchLog struct {
	said     []string // a warning is given once, or it would follow every save
	standing []string // the errors of the last update
}

func (l *watchLog) print(update export.Update) {
	messages := update.Report.Notes
	for _, warning := range update.Report.Warnings {
		messages = append(messages, "warning: "+warning)
	}
	for _, message := range messages {
		if !slices.Contains(l.said, message) {
			l.said = append(l.said, message)
			fmt.Fprintln(os.Stderr, message)
		}
	}
	for _, message := range update.Errors {
		if !slices.Contains(l.standing, message) {
			fmt.Fprintln(os.Stderr, message)
		}
	}
	l.standing = update.Errors
	for _, path := range update.Report.Pages {
		fmt.Println(path)
	}
}
