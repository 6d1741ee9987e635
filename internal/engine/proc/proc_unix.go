//go:build unix

package proc

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
)

// A group is a process group.
type group struct{ id int }

func startGroup(cmd *exec.Cmd) (*group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &group{cmd.Process.Pid}, nil
}

// lowerPriority does so for all the threads of a group, which its first process names.
func lowerPriority(pid int) { _ = syscall.Setpriority(syscall.PRIO_PGRP, pid, 10) }

func (g *group) interrupt() { _ = syscall.Kill(-g.id, syscall.SIGINT) }
func (g *group) kill()      { _ = syscall.Kill(-g.id, syscall.SIGKILL) }
func (g *group) release()   {}

// A janitor is a shell that waits for this process to end, however it does, and
// then clears up. Each line of its input lists what it would then signal.
type janitor struct {
	cmd   *exec.Cmd
	input io.WriteCloser
}

const janitorScript = `trap '' HUP INT TERM
while read -r line; do targets=$line; done
for target in $targets; do kill -s "$2" -- "$target"; done
rm -rf -- "$1" || { chmod -R u+w "$1"; sleep 1; rm -rf -- "$1"; }`

// start starts the janitor. Without a shell there is none, and Close must do.
func (j *janitor) start(dir, signal string) {
	cmd := exec.Command("/bin/sh", "-c", janitorScript, "gridbook-janitor", dir, signal)
	cmd.Dir, cmd.Env = "/", []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	input, err := cmd.StdinPipe()
	if err != nil {
		return
	}
	// In a group of its own, it survives a signal to ours.
	if _, err := startGroup(cmd); err == nil {
		j.cmd, j.input = cmd, input
	}
}

func (j *janitor) watch(groups map[*group]bool) {
	var targets []any
	for g := range groups {
		targets = append(targets, -g.id)
	}
	j.tell(targets...)
}

// tell gives the janitor process ids, or the negated ids of groups.
func (j *janitor) tell(targets ...any) {
	if j.cmd != nil {
		_, _ = fmt.Fprintln(j.input, targets...)
	}
}

func (j *janitor) stop() {
	if j.cmd != nil {
		j.input.Close()
		_ = j.cmd.Wait()
		j.cmd = nil
	}
}

// RunServer runs a server that must end its own children, so it is asked to stop and never
// killed: when the command's context ends, or this process does. Its temporary folder goes too.
// It has a group of its own, so that Ctrl-C reaches only this process.
func RunServer(cmd *exec.Cmd, temporary string) error {
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	if _, err := startGroup(cmd); err != nil {
		return err
	}
	var j janitor
	j.start(temporary, "TERM")
	j.tell(cmd.Process.Pid)
	defer j.stop()
	defer j.tell()
	return cmd.Wait()
}
