package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"time"
)

// A process is a command to measure.
type process struct {
	Argv    []string
	Stdin   string        // a file's path, or "" for none
	Timeout time.Duration // when to kill it; 0 is never
}

// A measurement is what one run of a process took.
type measurement struct {
	Wall, CPU time.Duration
	Peak      int64 // resident bytes, or 0 where the system does not say
	Status    int   // the exit status
	TimedOut  bool
}

// launchFlag makes this program a launcher. Linux starts a process's peak memory
// at its parent's, so each process is started by a fresh, small parent.
const launchFlag = "-launch"

// measure runs p once. Its output goes to stdout or, if that is nil, to the null
// device. What it writes to standard error is dropped.
func measure(ctx context.Context, p process, stdout io.Writer) (m measurement, err error) {
	self, err := os.Executable()
	if err != nil {
		return m, err
	}
	request, err := json.Marshal(p)
	if err != nil {
		return m, err
	}
	var report bytes.Buffer
	cmd := exec.CommandContext(ctx, self, launchFlag, string(request))
	cmd.Stdout, cmd.Stderr = stdout, &report
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	if err := cmd.Run(); err != nil {
		return m, fmt.Errorf("%s: %w: %s", p.Argv[0], err, bytes.TrimSpace(report.Bytes()))
	}
	err = json.Unmarshal(report.Bytes(), &m)
	return m, err
}

// launch is the launcher's main. It reports on standard error.
func launch(args []string) int {
	var p process
	var m measurement
	err := json.Unmarshal([]byte(args[0]), &p)
	if err == nil {
		m, err = p.run()
	}
	if err == nil {
		err = json.NewEncoder(os.Stderr).Encode(m)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

func (p process) run() (measurement, error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if p.Timeout > 0 {
		ctx, stop = context.WithTimeout(ctx, p.Timeout)
		defer stop()
	}
	in, err := os.Open(cmp.Or(p.Stdin, os.DevNull))
	if err != nil {
		return measurement{}, err
	}
	defer in.Close()
	cmd := exec.CommandContext(ctx, p.Argv[0], p.Argv[1:]...)
	cmd.Stdin, cmd.Stdout = in, os.Stdout
	start := time.Now()
	if err := cmd.Run(); cmd.ProcessState == nil {
		return measurement{}, err
	}
	wall, state := time.Since(start), cmd.ProcessState
	return measurement{
		Wall:     wall,
		CPU:      state.UserTime() + state.SystemTime(),
		Peak:     peakMemory(state),
		Status:   state.ExitCode(),
		TimedOut: !state.Exited() && ctx.Err() != nil,
	}, nil
}

// medians runs the processes in turn, b.runs times, so that a busy spell falls on
// all alike. Each must exit with the given status. It returns each one's run of
// median time, with the highest peak memory of all its runs.
func (b *bench) medians(ctx context.Context, status int, processes ...process) ([]measurement, error) {
	runs := make([][]measurement, len(processes))
	for range b.runs {
		for i, p := range processes {
			m, err := measure(ctx, p, nil)
			if err != nil {
				return nil, err
			}
			if m.Status != status {
				return nil, fmt.Errorf("%v: exit status %d, expected %d", p.Argv, m.Status, status)
			}
			runs[i] = append(runs[i], m)
		}
	}
	medians := make([]measurement, len(processes))
	for i, all := range runs {
		slices.SortFunc(all, func(a, b measurement) int { return cmp.Compare(a.Wall, b.Wall) })
		medians[i] = all[len(all)/2]
		for _, m := range all {
			medians[i].Peak = max(medians[i].Peak, m.Peak)
		}
	}
	return medians, nil
}

// solve returns the process "gridbook solve ARGS" that reads the file input.
func (b *bench) solve(input string, args ...string) process {
	return process{Argv: append([]string{b.Gridbook, "solve"}, args...), Stdin: input}
}
