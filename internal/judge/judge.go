// Package judge judges a whole program as an online judge would: it builds
// the source, runs it on each test of a [contest.Suite], and gives verdicts. It is
// no sandbox: the program has all the rights of whoever judges it.
package judge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"gridbook/internal/engine/proc"
	"gridbook/internal/problem/contest"
)

const (
	// mostOutput is several times the longest right output.
	mostOutput = 2 << 20
	// shrinkTime is about how long the search for a smaller input may take.
	shrinkTime = 15 * time.Second
)

// A Verdict is a judge's word on one test.
type Verdict string

// The verdicts.
const (
	Accepted    Verdict = "accepted"
	WrongAnswer Verdict = "wrong answer"
	TimeLimit   Verdict = "time limit"
	Crash       Verdict = "crash"
)

// A Result is how a program did on one input.
type Result struct {
	Verdict Verdict
	Why     string // for all but Accepted
	Time    time.Duration

	Input, Expected, Output, Stderr string
}

// A Program is a command that reads an input and writes its answer.
type Program struct {
	command []string
	// apart says that it runs in a new folder. It may then use the files of the
	// problem's own judge, in place of the standard streams.
	apart bool
}

// A Judge runs programs on one problem's tests.
type Judge struct {
	suite contest.Suite
	limit time.Duration
	guard *proc.Guard
}

// New returns a judge that allows limit for each test. Close it after use.
func New(suite contest.Suite, limit time.Duration) (*Judge, error) {
	guard, err := proc.NewGuard()
	return &Judge{suite, limit, guard}, err
}

// Close ends all that the judge started, and removes what it built.
func (j *Judge) Close() error { return j.guard.Close() }

var (
	errTime  = errors.New("time limit")
	errFlood = fmt.Errorf("it wrote more than %d MB", mostOutput>>20)
)

// Run runs a program on one of the suite's inputs. An error is no fault of the program's.
func (j *Judge) Run(ctx context.Context, p *Program, input string) (Result, error) {
	dir, err := j.guard.TempDir()
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(dir)
	stdin, err := inputFile(filepath.Join(dir, j.suite.Files+".in"), input)
	if err != nil {
		return Result{}, err
	}
	defer stdin.Close()

	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stdout, stderr := &capped{onFull: func() { stop(errFlood) }}, &capped{onFull: func() {}}
	cmd := exec.Command(p.command[0], p.command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	cmd.WaitDelay = time.Second // a child that it leaves behind may hold its output open
	if p.apart {
		cmd.Dir = dir
	}
	process, err := j.guard.Start(cmd)
	if err != nil {
		return Result{}, err
	}
	start, timer := time.Now(), time.AfterFunc(j.limit, func() { stop(errTime) })
	exit := process.Wait(running)
	timer.Stop()
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}

	r := Result{Time: time.Since(start), Input: input, Expected: j.suite.Answer(input)}
	r.Output, r.Stderr = stdout.kept.String(), stderr.kept.String()
	if written, ok := outputFile(filepath.Join(dir, j.suite.Files+".out")); ok {
		r.Output = written
	}
	switch stopped := context.Cause(running); {
	case errors.Is(stopped, errTime):
		r.Verdict, r.Why, r.Time = TimeLimit, fmt.Sprintf("it was still running after %v", j.limit), j.limit
	case stopped != nil:
		r.Verdict, r.Why = WrongAnswer, stopped.Error()
	case exit != nil && !errors.Is(exit, exec.ErrWaitDelay):
		r.Verdict, r.Why = Crash, "it ended with "+exit.Error()
	default:
		r.Verdict = Accepted
		if err := contest.Compare(r.Expected, r.Output); err != nil {
			r.Verdict, r.Why = WrongAnswer, err.Error()
		}
	}
	return r, nil
}

// Shrink returns the smallest input that it finds on which the program fails as it
// did. A slow program is left as it is, since each try would take the whole limit.
func (j *Judge) Shrink(ctx context.Context, p *Program, failure Result) (Result, error) {
	if failure.Verdict == TimeLimit {
		return failure, nil
	}
	trying, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	j.suite.Shrink(failure.Input, func(input string) bool {
		if trying.Err() != nil {
			return false
		}
		r, err := j.Run(trying, p, input)
		if err != nil || r.Verdict != failure.Verdict {
			return false
		}
		failure = r
		return true
	})
	return failure, ctx.Err()
}

// inputFile saves an input, and opens it for reading.
func inputFile(path, input string) (*os.File, error) {
	if err := os.WriteFile(path, []byte(input), 0o600); err != nil {
		return nil, err
	}
	return os.Open(path)
}

// outputFile returns what a program wrote to a file, if it made one.
func outputFile(path string) (output string, ok bool) {
	file, err := os.Open(path)
	if err != nil {
		return "", false
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, mostOutput))
	return string(data), err == nil
}

// A capped writer keeps the first mostOutput bytes, and drops the rest.
type capped struct {
	kept   bytes.Buffer
	onFull func()
}

func (c *capped) Write(p []byte) (int, error) {
	room := mostOutput - c.kept.Len()
	if len(p) > room {
		c.onFull()
	}
	c.kept.Write(p[:min(len(p), room)])
	return len(p), nil
}
