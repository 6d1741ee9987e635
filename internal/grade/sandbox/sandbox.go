// Package sandbox builds and runs students' cells where they can do no harm.
//
// It is a host for the kernel's own [engine.Session]. A program is built for wasip1 and runs
// in wazero, which gives it no network, none of the environment, and no files but the
// lesson's and its own. Building and running happen in child processes, which are gridbook
// again calling [Serve]: the system then bounds the compiler, and a loop is stopped by ending
// the process, since a wazero that can be interrupted is six times slower.
//
// All limits count CPU time, and so does the program's own clock. Its random
// numbers are the same on every run. A busy machine thus changes no result.
package sandbox

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"gridbook/internal/engine"
	"gridbook/internal/engine/proc"
)

// The limits that no option changes.
const (
	MaxMemory      = 512 << 20 // of a program
	maxWritten     = 256 << 20 // to files, by one run of a program
	maxBuildTime   = time.Minute
	maxChildMemory = 3 << 30 // of a child process, and of each tool that it starts
)

// A Box runs cells for one lesson. It is safe for concurrent use.
type Box struct {
	command      []string
	library, dir string
	packages     engine.Compiler // which is asked only about packages
	guard        *proc.Guard
}

// New returns a Box whose programs can import the gridbook module in the folder
// library, and the module around dir. command starts a process that calls [Serve].
func New(command []string, library, dir string, packages engine.Compiler) (*Box, error) {
	guard, err := proc.NewGuard()
	return &Box{command, library, dir, packages, guard}, err
}

// Close ends the box's processes, and removes its files.
func (b *Box) Close() error { return b.guard.Close() }

// TempDir makes a folder that lasts until the box is closed.
func (b *Box) TempDir() (string, error) { return b.guard.TempDir() }

// A role is the first message to a child.
type role struct {
	Library, Dir string // for one that builds
	Module       string // the folder of the module that it is to run, or ""
}

// Serve does a child's work.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	var r role
	orders, replies := gob.NewDecoder(in), gob.NewEncoder(out)
	if err := orders.Decode(&r); err != nil {
		return fmt.Errorf("this command is for \"gridbook grade\" to run: %w", err)
	}
	if r.Module == "" {
		return serveBuilds(ctx, r, orders, replies)
	}
	return serveRuns(context.WithoutCancel(ctx), r.Module, orders, replies)
}

// A child is the parent's side of a process that calls [Serve]. It is started
// when it is needed, and again after it has been ended.
type child struct {
	box  *Box
	role role

	cmd     *exec.Cmd
	process *proc.Process
	orders  *gob.Encoder
	replies *gob.Decoder
	stderr  bytes.Buffer
}

// ask sends an order, and passes on the replies until take has had the last. It ends
// the child if ctx is done or take returns an error.
func ask[Reply any](ctx context.Context, c *child, order any, take func(Reply) (last bool, err error)) error {
	if err := c.start(); err != nil {
		return err
	}
	process := c.cmd.Process
	keep := context.AfterFunc(ctx, func() { _ = process.Kill() })
	var refusal error
	err := c.orders.Encode(order)
	for last := false; err == nil && refusal == nil && !last; {
		var reply Reply
		if err = c.replies.Decode(&reply); err == nil {
			last, refusal = take(reply)
		}
	}
	if alive := keep(); !alive || err != nil || refusal != nil {
		c.stop()
	}
	if err != nil && ctx.Err() == nil {
		cause, _, _ := strings.Cut(c.stderr.String(), "\n")
		return fmt.Errorf("the sandbox ended with %v: %s", c.cmd.ProcessState, cause)
	}
	return refusal
}

func (c *child) start() error {
	if c.process != nil {
		return nil
	}
	c.cmd = exec.Command(c.box.command[0], c.box.command[1:]...)
	c.stderr.Reset()
	c.cmd.Stderr = &c.stderr
	in, err := c.cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := c.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if c.process, err = c.box.guard.Start(c.cmd); err != nil {
		return err
	}
	c.orders, c.replies = gob.NewEncoder(in), gob.NewDecoder(out)
	return c.orders.Encode(c.role)
}

func (c *child) stop() {
	if c.process != nil {
		_ = c.cmd.Process.Kill()
		_ = c.process.Wait(context.Background()) // it says that it was killed
		c.process = nil
	}
}
