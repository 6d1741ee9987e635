// Package sandbox builds and runs students' programs where they can do no harm.
//
// A program is built for wasip1 and runs in wazero, which gives it no network,
// none of the environment, and no files but one folder, read-only. Building and
// running each happen in a child process, which is gridbook again calling
// [Serve]: the system then bounds the compiler, and a loop is stopped by ending
// the process, since a wazero that can be interrupted is six times slower.
//
// All limits count CPU time, and so does the program's own clock. Its random
// numbers are the same on every run. A busy machine thus changes no result.
package sandbox

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"gridbook/internal/cell"
	"gridbook/internal/engine/proc"
)

// The limits that no option changes.
const (
	MaxMemory      = 512 << 20 // of a program
	maxBuildTime   = time.Minute
	maxChildMemory = 3 << 30 // of a child process, and of each tool that it starts
)

// A Box builds programs for one lesson. It is safe for concurrent use.
type Box struct {
	command      []string
	library, dir string
	guard        *proc.Guard
}

// New returns a Box whose programs can import the gridbook module in the folder
// library, and the module around dir. command starts a process that calls [Serve].
func New(command []string, library, dir string) (*Box, error) {
	guard, err := proc.NewGuard()
	return &Box{command, library, dir, guard}, err
}

// Close ends the box's processes, and removes its files.
func (b *Box) Close() error { return b.guard.Close() }

// TempDir makes a folder that lasts until the box is closed.
func (b *Box) TempDir() (string, error) { return b.guard.TempDir() }

// An order is the first message to a child.
type order struct {
	Build  *buildOrder // if nil, the child runs the module
	Module string      // its folder
}

// Serve does a child's work.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	var o order
	orders, replies := gob.NewDecoder(in), gob.NewEncoder(out)
	if err := orders.Decode(&o); err != nil {
		return fmt.Errorf("this command is for \"gridbook grade\" to run: %w", err)
	}
	if o.Build != nil {
		return replies.Encode(build(ctx, *o.Build, o.Module))
	}
	return serveRuns(context.WithoutCancel(ctx), o.Module, orders, replies)
}

func (b *Box) child() *exec.Cmd { return exec.Command(b.command[0], b.command[1:]...) }

// ErrTooCostly is the error of a program that passed the limits on building.
var ErrTooCostly = errors.New("the compiler ran out of time or memory")

// Check compiles a program without linking it. Its errors are those of [Box.Build].
func (b *Box) Check(ctx context.Context, p *cell.Program) error { return b.build(ctx, p, "") }

// Build returns a program ready to run. A [*cell.Failure] or [ErrTooCostly] is the
// program's fault, and any other error the machine's.
func (b *Box) Build(ctx context.Context, p *cell.Program) (*Module, error) {
	dir, err := b.TempDir()
	if err != nil {
		return nil, err
	}
	m := &Module{box: b, dir: dir}
	if err := b.build(ctx, p, dir); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

func (b *Box) build(ctx context.Context, p *cell.Program, module string) error {
	var in, out, stderr bytes.Buffer
	o := order{Module: module, Build: &buildOrder{b.library, b.dir, p.Files, p.Imports}}
	if err := gob.NewEncoder(&in).Encode(o); err != nil {
		return err
	}
	cmd := b.child()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = &in, &out, &stderr
	err := b.guard.Run(ctx, cmd)
	var reply buildReply
	if err == nil {
		err = gob.NewDecoder(&out).Decode(&reply)
	}
	if err != nil {
		reply.Error = strings.TrimSpace(err.Error() + "\n" + stderr.String())
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case exhausted(reply.Error):
		return ErrTooCostly
	case reply.Faults != "":
		return &cell.Failure{Output: reply.Faults}
	case reply.Error != "":
		return errors.New(reply.Error)
	}
	return nil
}

// exhausted reports whether a tool's last words are those of one that met a limit.
func exhausted(words string) bool {
	signs := []string{"signal: killed", "out of memory", "cannot allocate memory", "stack overflow", quotaExceeded}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(words, sign) })
}

// quotaExceeded is the status with which Windows ends a process that is out of time.
const quotaExceeded = "0xc0000044"

// A Module is a built program. It runs one job at a time.
type Module struct {
	box    *Box
	dir    string
	runner *runner // nil until it is needed, and after it has been ended
}

// Close ends the module's process, and removes its files.
func (m *Module) Close() {
	m.stopRunner()
	_ = os.RemoveAll(m.dir) // or else the box does
}
