package native

import (
	"cmp"
	"os/exec"
	"strings"
	"syscall"

	"gridbook/internal/host/toolchain"
)

// shellCommand returns the command that runs a "!" line: Git's bash if that is on
// PATH, or else cmd. The bash in Windows's own folders is another machine's.
func shellCommand(env []string, text string) (*exec.Cmd, error) {
	if cmd, err := posixShell(env, text); err == nil && !strings.Contains(strings.ToLower(cmd.Path), `\windows`) {
		return cmd, nil
	}
	cmd := exec.Command(cmp.Or(toolchain.Getenv(env, "ComSpec"), "cmd.exe"))
	// cmd has its own rules for quotes: after /s, it drops the outer pair and keeps the rest.
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + text + `"`}
	return cmd, nil
}
