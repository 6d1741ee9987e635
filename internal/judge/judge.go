// Package judge judges a whole program as an online judge would: it builds
// the source, runs it on each test of a [contest.Suite], and gives verdicts. It is
// no sandbox: the program has all the rights of whoever judges it.
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"gridbook/internal/engine/proc"
	"gridbook/kernel_ext/exercise/contest"
)

const (
	// leastRoom is how much any program may write. One whose right output is long may write twice that.
	leastRoom = 2 << 20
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

	test contest.Input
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

	validator *Program // the suite's own, once it is built
}

// New returns a judge that allows limit for each test. Close it after use.
func New(suite contest.Suite, limit time.Duration) (*Judge, error) {
	guard, err := proc.NewGuard()
	return &Judge{suite: suite, limit: limit, guard: guard}, err
}

// Close ends all that the judge started, and removes what it built.
func (j *Judge) Close() error { return j.guard.Close() }

var errTime = errors.New("time limit")

// Run runs a program on one of the suite's inputs. An error is no fault of the program's.
func (j *Judge) Run(ctx context.Context, p *Program, test contest.Input) (Result, error) {
	r := Result{Input: test.Text(), Expected: test.Answer(), test: test}
	dir, err := j.guard.TempDir()
	if err != nil {
		return r, err
	}
	defer os.RemoveAll(dir)
	stdin, err := inputFile(filepath.Join(dir, j.suite.Files+".in"), r.Input)
	if err != nil {
		return r, err
	}
	defer stdin.Close()

	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	room := max(leastRoom, 2*len(r.Expected))
	stdout, errOut := newCapture(room, func() { stop(fmt.Errorf("it wrote more than %d MB", room>>20)) })
	stderr, errErr := newCapture(leastRoom, func() {})
	cmd := exec.Command(p.command[0], p.command[1:]...)
	if p.apart {
		cmd.Dir = dir
	}
	var exit error
	if err = errors.Join(errOut, errErr); err == nil {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout.file, stderr.file
		cmd.Env = append(cmd.Environ(), "ONLINE_JUDGE=1")
		r.Time, exit, err = j.timed(running, cmd, func() { stop(errTime) })
	}
	r.Output, r.Stderr = stdout.finish(), stderr.finish()
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return r, err
	}
	if written, ok := outputFile(filepath.Join(dir, j.suite.Files+".out"), room); ok {
		r.Output = written
	}
	switch stopped := context.Cause(running); {
	case errors.Is(stopped, errTime):
		r.Verdict, r.Why, r.Time = TimeLimit, fmt.Sprintf("it was still running after %v", j.limit), j.limit
	case stopped != nil:
		r.Verdict, r.Why = WrongAnswer, stopped.Error()
	case exit != nil:
		r.Verdict, r.Why = Crash, "it ended with "+exit.Error()
	default:
		r.Verdict = Accepted
		if err := j.check(ctx, r); errors.As(err, &contest.RuleError{}) {
			return r, err
		} else if err != nil {
			r.Verdict, r.Why = WrongAnswer, err.Error()
		}
	}
	return r, nil
}

// timed runs a command, calls late when its time is up, and ends all that it leaves running.
func (j *Judge) timed(ctx context.Context, cmd *exec.Cmd, late func()) (took time.Duration, exit, err error) {
	adoptOrphans()
	process, err := j.guard.Start(cmd)
	if err != nil {
		return 0, nil, err
	}
	defer endOrphans(cmd.Process.Pid)
	start, timer := time.Now(), time.AfterFunc(j.limit, late)
	defer timer.Stop()
	exit = process.Wait(ctx)
	return time.Since(start), exit, nil
}

// check returns what is wrong with an output, or nil.
func (j *Judge) check(ctx context.Context, r Result) error {
	if j.suite.Validator != "" {
		return j.validate(ctx, r)
	}
	return j.suite.Judge(r.test, r.Output)
}

// Shrink returns the smallest input that it finds on which the program fails as it
// did. A slow program is left as it is, since each try would take the whole limit.
func (j *Judge) Shrink(ctx context.Context, p *Program, failure Result) (Result, error) {
	if failure.Verdict == TimeLimit {
		return failure, nil
	}
	trying, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	fails := func(test contest.Input) bool {
		if trying.Err() != nil {
			return false
		}
		r, err := j.Run(trying, p, test)
		if err != nil || r.Verdict != failure.Verdict {
			return false
		}
		failure = r
		return true
	}
	// A test that cannot be cut down may have the same fault as a small one.
	if failure.test.Smaller() == nil {
		for _, test := range j.suite.WarmUps {
			if len(test.Text()) < len(failure.Input) {
				fails(test)
			}
		}
	}
	contest.Shrink(failure.test, fails)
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
func outputFile(path string, room int) (output string, ok bool) {
	file, err := os.Open(path)
	if err != nil {
		return "", false
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(room)))
	return string(data), err == nil
}

// A capture keeps the start of what a program writes to a pipe. A child that the
// program leaves behind may hold the pipe open, so waiting for the program must not wait for it.
type capture struct {
	file, reader *os.File
	kept         strings.Builder
	done         chan struct{}
}

func newCapture(room int, onFull func()) (c *capture, err error) {
	c = &capture{done: make(chan struct{})}
	c.reader, c.file, err = os.Pipe()
	go func() {
		defer close(c.done)
		if n, _ := io.CopyN(&c.kept, c.reader, int64(room)+1); n > int64(room) {
			onFull()
			_, _ = io.Copy(io.Discard, c.reader)
		}
	}()
	return c, err
}

// finish returns what the program wrote, once it has ended.
func (c *capture) finish() string {
	c.file.Close()
	defer time.AfterFunc(time.Second, func() { c.reader.Close() }).Stop()
	<-c.done
	c.reader.Close()
	return c.kept.String()
}
