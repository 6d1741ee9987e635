package lab

import "os/exec"

// runServer runs Jupyter on gridbook's console, where Ctrl-C reaches both. It
// is killed only if it does not stop in time.
func runServer(cmd *exec.Cmd, _ string) error {
	cmd.Cancel = func() error { return nil }
	return cmd.Run()
}
