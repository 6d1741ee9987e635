//go:build unix

package native

import (
	"os/exec"
	"slices"

	"gridbook/internal/host/toolchain"
)

// shellCommand returns the command that runs a "!" line.
func shellCommand(env []string, text string) (*exec.Cmd, error) {
	return posixShell(append(slices.Clip(env), "PATH="+toolchain.Getenv(env, "PATH")+":/bin"), text)
}
