package engine_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
)

func TestMain(m *testing.M) {
	if os.Getenv(ownerVariable) != "" {
		runAsOwner()
		return
	}
	testenv.Main(m)
}

// A notebook is a session under test.
type notebook struct {
	*native.Session
	t     *testing.T
	cells int
}

// open starts a session, by default on the checkout and in an empty folder.
func open(t *testing.T, config native.Config) *notebook {
	t.Helper()
	if config.Library == "" {
		config.Library = testenv.Library(t)
	}
	if config.Dir == "" {
		config.Dir = filepath.Join(t.TempDir(), "lecția mea")
		if err := os.Mkdir(config.Dir, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	// Later entries win, so a test can name a proxy of its own.
	config.Env = append([]string{"GOPROXY=off"}, config.Env...)
	s, err := native.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return &notebook{Session: s, t: t}
}

// An outcome is all that came of a cell.
type outcome struct {
	events []engine.Event // with adjacent streams merged
	err    *engine.Error
}

func (o outcome) stream(name string) string {
	var b strings.Builder
	for _, e := range o.events {
		if s, ok := e.(engine.Stream); ok && s.Name == name {
			b.WriteString(s.Text)
		}
	}
	return b.String()
}

// String returns the outcome as a transcript shows it.
func (o outcome) String() string {
	var b strings.Builder
	for _, e := range o.events {
		switch e := e.(type) {
		case engine.Stream:
			for line := range strings.Lines(e.Text) {
				if e.Name == "stderr" {
					b.WriteString("stderr: ")
				}
				b.WriteString(strings.TrimSuffix(line, "\n") + "\n")
			}
		case engine.Display:
			data, _ := json.Marshal(e.Data)
			kind := "display"
			if e.Update {
				kind = "update"
			} else if e.Result {
				kind = "result"
			}
			fmt.Fprintf(&b, "%s: %s\n", strings.TrimSpace(kind+" "+e.ID), data)
		}
	}
	if o.err != nil {
		fmt.Fprintf(&b, "%s (%v)\n%s\n", o.err.Name, o.err, strings.Join(o.err.Traceback, "\n"))
	}
	return b.String()
}

// send executes a request as the next cell.
func (n *notebook) send(ctx context.Context, req engine.Request) outcome {
	n.t.Helper()
	n.cells++
	req.Name = fmt.Sprintf("cell %d", n.cells)
	var o outcome
	watch := req.Emit
	req.Emit = func(e engine.Event) {
		if watch != nil {
			watch(e)
		}
		if next, ok := e.(engine.Stream); ok && len(o.events) > 0 {
			if last, ok := o.events[len(o.events)-1].(engine.Stream); ok && last.Name == next.Name {
				o.events[len(o.events)-1] = engine.Stream{Name: last.Name, Text: last.Text + next.Text}
				return
			}
		}
		o.events = append(o.events, e)
	}
	if err := n.Execute(ctx, req); err != nil && !errors.As(err, &o.err) {
		n.t.Errorf("Execute returned a %T: %v", err, err)
	}
	return o
}

func (n *notebook) run(source string) outcome {
	n.t.Helper()
	return n.send(n.t.Context(), engine.Request{Source: source})
}

// want runs a cell, which must give exactly this transcript.
func (n *notebook) want(source, transcript string) {
	n.t.Helper()
	if got := n.run(source).String(); got != transcript {
		n.t.Fatalf("%s\ngave\n%s\nwant\n%s", source, got, transcript)
	}
}

// fail runs a cell, which must fail with this name and a traceback that has this text.
func (n *notebook) fail(source, name, text string) {
	n.t.Helper()
	if o := n.run(source); o.err == nil || o.err.Name != name ||
		!strings.Contains(strings.Join(o.err.Traceback, "\n"), text) {
		n.t.Fatalf("%s\ngave\n%s\nwant a %s with %q", source, o, name, text)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
		t.Fatal(err)
	}
}

func needUnix(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a Unix shell and signals")
	}
}

// TestDialect runs cells whose behaviour was recorded from GoNB.
func TestDialect(t *testing.T) {
	data, err := os.ReadFile("testdata/dialect.json")
	if err != nil {
		t.Fatal(err)
	}
	var sequences map[string][]struct {
		Source string
		OK     bool
		Stdout *string
	}
	if err := json.Unmarshal(data, &sequences); err != nil || len(sequences) == 0 {
		t.Fatal(len(sequences), err)
	}
	for name, cells := range sequences {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if name == "shell" && runtime.GOOS != "linux" {
				t.Skip("records the output of GNU wc")
			}
			n := open(t, native.Config{})
			for _, c := range cells {
				if o := n.run(c.Source); (o.err == nil) != c.OK || c.Stdout != nil && o.stream("stdout") != *c.Stdout {
					t.Errorf("%s\ngave\n%s", c.Source, o)
				}
			}
		})
	}
}
