//go:build unix

package lab

import (
	"os/exec"
	"strconv"
	"syscall"
)

// runServer runs Jupyter in a process group of its own, so that Ctrl-C reaches
// only gridbook, which passes on the one signal that Jupyter obeys without
// asking. If gridbook is killed, a shell that waits on a pipe does the same,
// and removes the temporary folder.
func runServer(cmd *exec.Cmd, temporary string) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	if err := cmd.Start(); err != nil {
		return err
	}
	const script = `read line || { kill "$0"; rm -rf -- "$1"; }`
	guard := exec.Command("/bin/sh", "-c", script, strconv.Itoa(cmd.Process.Pid), temporary)
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if pipe, err := guard.StdinPipe(); err == nil && guard.Start() == nil {
		defer func() {
			_, _ = pipe.Write([]byte("\n"))
			_ = guard.Wait()
		}()
	}
	return cmd.Wait()
}
