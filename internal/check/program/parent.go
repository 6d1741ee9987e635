//go:build !wasm

package program

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"gridbook/internal/check"
	"gridbook/internal/display/pipe"
)

// A launcher starts this program again.
type launcher struct {
	signals     chan os.Signal
	started     bool
	interrupted bool
	last        *os.ProcessState // of the latest run that the user saw
}

// supervise runs this program as a child, and exits as the child did. It returns
// if the child cannot be started.
func supervise() {
	path, err := os.Executable()
	if err != nil {
		return
	}
	l := &launcher{signals: make(chan os.Signal, 1)}
	signal.Notify(l.signals, os.Interrupt, syscall.SIGTERM)
	show := func(d pipe.Display) { _ = pipe.ShowOrPrint(d) } // either way, the user reads it
	s := check.Supervisor{Launch: l.of(path), Stdout: os.Stdout, Stderr: os.Stderr, Display: show}
	if traced := os.Getenv(check.TracedVariable); traced != "" {
		s.LaunchTraced = l.of(traced)
	}
	result, err := s.Run(context.Background())
	signal.Stop(l.signals)
	switch {
	case !l.started:
		return
	case l.interrupted || result.Exit.Trap != "":
		exitAs(l.last)
	case err != nil:
		fmt.Fprintln(os.Stderr, "exercise: cannot run the program again to finish its check:", err)
		os.Exit(1)
	}
	os.Exit(result.Exit.Code)
}

// exitAs ends this process by the signal, or with the status, that ended another.
func exitAs(state *os.ProcessState) {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(status.Signal()) == nil {
			time.Sleep(time.Second) // the signal is on its way
		}
	}
	os.Exit(state.ExitCode())
}

// straggleTime is how long a process that the child left behind may keep a pipe open.
const straggleTime = time.Second

// of returns a supervisor's way to launch a binary.
func (l *launcher) of(path string) func(context.Context, *check.Run) (check.Exit, error) {
	return func(ctx context.Context, run *check.Run) (check.Exit, error) { return l.launch(ctx, path, run) }
}

func (l *launcher) launch(ctx context.Context, path string, run *check.Run) (check.Exit, error) {
	child, ends, err := l.start(path, run.Replay)
	if err != nil {
		return check.Exit{}, err
	}
	l.started = true
	defer closeAll(ends)
	messages, replies, muted := ends[0], ends[1], ends[2]
	var readers sync.WaitGroup
	readers.Go(func() { serve(run, messages, replies) })
	readers.Go(func() { _, _ = io.Copy(run.Muted, muted) })

	state, err := l.wait(ctx, child)
	drained := make(chan struct{})
	go func() { readers.Wait(); close(drained) }()
	select {
	case <-drained:
	case <-time.After(straggleTime):
	}
	if err != nil {
		return check.Exit{}, err
	}
	if run.Live() || l.interrupted {
		l.last = state
	}
	if l.interrupted {
		return check.Exit{}, errors.New("interrupted")
	}
	exit := check.Exit{Code: state.ExitCode()}
	if !state.Exited() {
		exit.Trap = state.String()
	}
	return exit, nil
}

// wait passes signals on to the child, and kills it when ctx is done.
func (l *launcher) wait(ctx context.Context, child *os.Process) (state *os.ProcessState, err error) {
	exited := make(chan struct{})
	go func() { state, err = child.Wait(); close(exited) }()
	for overran := ctx.Done(); ; {
		select {
		case <-exited:
			return state, err
		case sig := <-l.signals:
			l.interrupted = true
			_ = child.Signal(sig)
		case <-overran:
			overran = nil
			_ = child.Kill()
		}
	}
}

// start returns a child, and this process's ends of the pipes in [pipesVariable].
func (l *launcher) start(path string, replay bool) (child *os.Process, ours []*os.File, err error) {
	var theirs []*os.File
	defer func() {
		if closeAll(theirs); err != nil {
			closeAll(ours)
		}
	}()
	for _, childWrites := range []bool{true, false, true} {
		our, their, err := os.Pipe()
		if err != nil {
			return nil, ours, err
		}
		if !childWrites {
			our, their = their, our
		}
		ours, theirs = append(ours, our), append(theirs, their)
	}
	attr := &os.ProcAttr{Files: []*os.File{os.Stdin, os.Stdout, os.Stderr}}
	numbers, err := passFiles(attr, theirs)
	if err != nil {
		return nil, ours, err
	}
	attr.Env = append(environ(replay), pipesVariable+"="+strings.Trim(fmt.Sprint(numbers), "[]"))
	child, err = os.StartProcess(path, os.Args, attr)
	return child, ours, err
}

// environ keeps GoNB's own client, which cannot be muted, from the kernel in a replay.
func environ(replay bool) []string {
	if !replay || !pipe.Available() {
		return os.Environ()
	}
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "GONB_PIPE=") })
	return append(env, "GRIDBOOK_PIPE=relayed")
}

// serve sends the plan, and then acts on the child's messages.
func serve(run *check.Run, messages io.Reader, replies io.Writer) {
	_ = json.NewEncoder(replies).Encode(run.Plan)
	for lines := bufio.NewReader(messages); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return
		}
		switch kind, body := line[0], line[1:]; kind {
		case reportMessage:
			run.Report(body)
		case displayMessage:
			d, err := pipe.DecodeRaw(body)
			if err == nil && run.Live() {
				err = pipe.Show(d)
			}
			reply := ""
			if err != nil {
				reply = strings.ReplaceAll(err.Error(), "\n", " ")
			}
			fmt.Fprintln(replies, reply)
		}
	}
}

func closeAll(files []*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
