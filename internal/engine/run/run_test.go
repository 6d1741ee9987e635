package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"gridbook/internal/display/pipe"
	"gridbook/internal/engine/output"
	"gridbook/internal/engine/proc"
)

// These tests need no toolchain and no shell, so they run on any system: the
// program is the test binary itself, in the role that a variable names.
const roleVariable = "GRIDBOOK_TEST_ROLE"

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "":
		m.Run()
	case "quiet":
	case "display":
		for i := range 3 {
			fmt.Print(i)
			data := map[string]any{"text/plain": strings.Repeat("x", i*100_000), "image/png": []byte{1, 2, 3}}
			if err := pipe.Show(pipe.Display{Data: data, ID: "id"}); err != nil {
				panic(err)
			}
		}
	case "echo":
		var word string
		_, _ = fmt.Scan(&word)
		fmt.Print(word)
	case "parent":
		child := role("child")
		child.Stdout, child.Stderr = os.Stdout, os.Stdin
		_ = child.Run()
	case "child":
		fmt.Print("ready")
		time.Sleep(time.Hour)
	}
}

func role(name string) *exec.Cmd {
	self, _ := os.Executable()
	cmd := exec.Command(self)
	cmd.Env = append(os.Environ(), roleVariable+"="+name)
	return cmd
}

// transcript runs a job, and returns its events in brief.
func transcript(ctx context.Context, t *testing.T, job Job, onEvent func()) (string, error) {
	t.Helper()
	guard, err := proc.NewGuard()
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	sink := output.NewSink(func(e output.Event) {
		switch e := e.(type) {
		case output.Stream:
			b.WriteString(e.Text)
		case output.Display:
			fmt.Fprintf(&b, "[%s %v %d %s]", e.ID, e.Update, len(e.Data["text/plain"].(string)), e.Data["image/png"])
		}
		onEvent()
	}, false)
	job.Displays = true
	console := output.NewConsole(sink, nil)
	_, err = Run(ctx, guard, job, console)
	console.Finish(0)
	if err := guard.Close(); err != nil {
		t.Error(err)
	}
	return b.String(), err
}

func TestRun(t *testing.T) {
	answered := false
	input := func(context.Context, string, bool) (string, error) {
		if answered {
			return "", io.EOF
		}
		answered = true
		return "typed", nil
	}
	for want, job := range map[string]Job{
		"":      {Cmd: role("quiet")},
		"typed": {Cmd: role("echo"), Input: input, UsesStdin: true},
		"0[id false 0 AQID]1[id true 100000 AQID]2[id true 200000 AQID]": {Cmd: role("display")},
	} {
		if got, err := transcript(t.Context(), t, job, func() {}); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestInterruptEndsChildren(t *testing.T) {
	// The pipe ends only when the parent and its child have both let go of it.
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	cmd := role("parent")
	cmd.Stdin = w
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if got, err := transcript(ctx, t, Job{Cmd: cmd}, cancel); got != "ready" || !errors.Is(err, context.Canceled) {
		t.Errorf("got %q, %v", got, err)
	}
	w.Close()
	ended := make(chan struct{})
	go func() { _, _ = io.Copy(io.Discard, r); close(ended) }()
	select {
	case <-ended:
	case <-time.After(30 * time.Second):
		t.Error("the child is still running")
	}
}
