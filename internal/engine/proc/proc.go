// Package proc runs programs so that neither they, their children nor their
// temporary files outlive their owner, even if the owner is killed.
//
// On Unix a small shell waits on a pipe from the owner. When that closes, it kills
// the process group and removes the temporary folder; a process that calls setsid
// escapes. Windows uses a job object.
package proc

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const (
	dirPrefix = "gridbook-session-"
	lockName  = "in-use"
	// grace is how long an interrupted program has to end by itself.
	grace = 250 * time.Millisecond
)

// A Guard owns a temporary folder and the programs that it starts.
type Guard struct {
	dir  string
	lock *flock.Flock // tells sweep that the folder is in use

	mu      sync.Mutex
	groups  map[*group]bool // nil once closed
	janitor janitor
}

// NewGuard makes a Guard and its folder.
func NewGuard() (*Guard, error) {
	dir, err := os.MkdirTemp("", dirPrefix)
	if err != nil {
		return nil, fmt.Errorf("no temporary folder: %w", err)
	}
	// The go command compares folders by their real paths.
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	g := &Guard{dir: dir, lock: flock.New(filepath.Join(dir, lockName)), groups: map[*group]bool{}}
	_, _ = g.lock.TryLock() // where locks fail, so does sweep
	g.janitor.start(dir, "KILL")
	go sweep(filepath.Dir(dir))
	return g, nil
}

// sweep removes the folders that a crash of the machine, or a kill on Windows, left in parent.
func sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if ours, _ := filepath.Match(dirPrefix+"*", entry.Name()); !ours || !entry.IsDir() {
			continue
		}
		dir := filepath.Join(parent, entry.Name())
		if info, err := os.Stat(filepath.Join(dir, lockName)); err != nil || time.Since(info.ModTime()) < time.Minute {
			continue
		}
		lock := flock.New(filepath.Join(dir, lockName), flock.SetFlag(os.O_RDONLY))
		if free, _ := lock.TryLock(); free {
			_ = lock.Unlock()
			_ = os.RemoveAll(dir)
		}
	}
}

// Dir returns a folder in the guard's own, which it creates if need be.
func (g *Guard) Dir(name string) (string, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.groups == nil {
		return "", errClosed
	}
	dir := filepath.Join(g.dir, name)
	return dir, os.MkdirAll(dir, 0o700)
}

// TempDir makes a new folder in the guard's own. The caller removes it.
func (g *Guard) TempDir() (string, error) {
	parent, err := g.Dir("tmp")
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(parent, "")
}

var errClosed = errors.New("the session is closed")

// A Process is a running program, with all that it starts.
type Process struct {
	cmd   *exec.Cmd
	group *group
	guard *Guard
}

// Start starts a command. The caller must Wait for it.
func (g *Guard) Start(cmd *exec.Cmd) (*Process, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.groups == nil {
		return nil, errClosed
	}
	group, err := startGroup(cmd)
	if err != nil {
		return nil, err
	}
	g.groups[group] = true
	g.janitor.watch(g.groups)
	return &Process{cmd, group, g}, nil
}

// Wait waits for the program to end, and then kills what it left running. When
// ctx is done, the program is interrupted, and killed if it does not end promptly.
func (p *Process) Wait(ctx context.Context) error {
	ended := make(chan error, 1)
	go func() { ended <- p.cmd.Wait() }()
	var err error
	select {
	case err = <-ended:
	case <-ctx.Done():
		p.group.interrupt()
		select {
		case err = <-ended:
		case <-time.After(grace):
			p.group.kill()
			_ = p.cmd.Process.Kill() // in case it has left its group
			err = <-ended
		}
	}
	p.guard.mu.Lock()
	defer p.guard.mu.Unlock()
	p.group.kill()
	p.group.release()
	delete(p.guard.groups, p.group)
	p.guard.janitor.watch(p.guard.groups)
	return err
}

// Run starts a command and waits for it. If ctx is done, it returns ctx's error.
func (g *Guard) Run(ctx context.Context, cmd *exec.Cmd) error { return g.run(ctx, cmd, func(int) {}) }

// RunAtLowPriority is [Guard.Run] for a program that should give way to all others.
func (g *Guard) RunAtLowPriority(ctx context.Context, cmd *exec.Cmd) error {
	return g.run(ctx, cmd, lowerPriority)
}

func (g *Guard) run(ctx context.Context, cmd *exec.Cmd, started func(pid int)) error {
	p, err := g.Start(cmd)
	if err == nil {
		started(cmd.Process.Pid)
		err = p.Wait(ctx)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// Close kills the guard's programs and removes its folder.
func (g *Guard) Close() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.groups == nil {
		return nil
	}
	for group := range g.groups {
		group.kill()
	}
	g.groups = nil
	g.janitor.watch(nil)
	_ = g.lock.Unlock()
	g.janitor.stop()
	return os.RemoveAll(g.dir)
}
